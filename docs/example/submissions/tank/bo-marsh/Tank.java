public class Tank {
    private final int capacity;
    private int level;

    public Tank(int capacity) {
        this.capacity = capacity;
    }

    public void fill(int litres) {
        if (level + litres >= capacity) throw new IllegalArgumentException("too much");
        level += litres;
    }

    public int level() {
        return level;
    }
}
