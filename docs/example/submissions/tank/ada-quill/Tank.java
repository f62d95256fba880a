package farm;

class Tank {
    int size;
    int room;

    Tank(int size) {
        this.size = size;
        room = size;
    }

    void fill(int amount) {
        if (amount > room) throw new IllegalArgumentException("The tank would overflow.");
        room -= amount;
    }

    int level() {
        return size - room;
    }
}
