package gridmark.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/** Makes JUnit 5 load its classes. See {@code gridmark.WarmUp}. */
class JupiterSample {
    @BeforeEach
    void prepare() {}

    @Test
    void first() {}

    @Nested
    @DisplayName("Other kinds")
    class Others {
        @RepeatedTest(1)
        @Timeout(60)
        void fails() {
            assertThrows(NumberFormatException.class, () -> Integer.parseInt(""));
            assertEquals(1, 2);
        }

        @TestFactory
        Stream<DynamicTest> dynamic() {
            return Stream.of(DynamicTest.dynamicTest("one", () -> {}));
        }
    }
}
