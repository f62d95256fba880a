import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterTest {
    private final Counter counter = new Counter();

    @Test
    void startsAtZero() {
        assertEquals(0, counter.value());
    }

    @ParameterizedTest
    @CsvSource({"0, 4, 4", "2, 3, 5"})
    void addsUp(int first, int second, int total) {
        counter.add(first);
        counter.add(second);
        assertEquals(total, counter.value());
    }

    @Test
    void refusesANegativeAmount() {
        assertThrows(IllegalArgumentException.class, () -> counter.add(-1));
    }
}
