package gridmark.junit;

import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Test;

/** Makes JUnit 4 load its classes. See {@code gridmark.WarmUp}. */
public class VintageSample {
    public VintageSample() {}

    @Before
    public void prepare() {}

    @Test
    public void first() {}

    @Test(timeout = 60_000)
    public void fails() {
        assertEquals("a", "b");
    }
}
