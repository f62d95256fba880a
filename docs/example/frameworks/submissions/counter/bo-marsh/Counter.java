public class Counter {
    private int count;

    public void add(int amount) {
        if (amount < 0) throw new IllegalArgumentException("negative amount");
        count = amount;
    }

    public int value() {
        return count;
    }
}
