package gridmark;

import java.util.List;

/** A test framework. Those in {@code junit/} are compiled only against an assignment's own jars. */
public interface Framework {
    /** {@code name} is like {@code TankTest.fills[2]}. */
    record Found(String id, String name) {}

    /** {@code thrown} is null if the test passed or was skipped without a reason. */
    record Verdict(boolean isSkipped, Throwable thrown) {}

    /** The tests of a file's classes. It throws what kept them from being listed. */
    List<Found> list(List<Class<?>> classes) throws Throwable;

    /** Null if the classes have no such test. */
    Verdict run(List<Class<?>> classes, String id) throws Throwable;

    /** {@code lab.TankTest$WhenFull} is {@code TankTest.WhenFull}. */
    static String shortName(String className) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    }
}
