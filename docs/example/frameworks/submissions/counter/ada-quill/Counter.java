public class Counter {
    private int total;

    public void add(int amount) {
        if (amount < 0) throw new IllegalArgumentException("cannot go down");
        total += amount;
    }

    public int value() {
        return total;
    }
}
