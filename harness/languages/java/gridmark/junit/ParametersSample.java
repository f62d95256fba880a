package gridmark.junit;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Makes JUnit 5's parameterised tests load their classes. See {@code gridmark.WarmUp}. */
class ParametersSample {
    static Stream<Arguments> numbers() {
        return Stream.of(Arguments.of(1));
    }

    @ParameterizedTest
    @CsvSource("1")
    @ValueSource(ints = 1)
    @MethodSource("numbers")
    void takes(int number) {}
}
