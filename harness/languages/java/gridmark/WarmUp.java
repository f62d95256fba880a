package gridmark;

import java.lang.management.ManagementFactory;
import java.util.List;

/** Runs sample tests, so that loading a framework is not charged to a student's first test. */
public final class WarmUp {
    private WarmUp() {}

    /** Runs every sample, while the JVM records the classes for an archive that later JVMs start from. */
    public static void main(String[] args) throws Throwable {
        for (String[] sample : new String[][] {{"Jupiter", "Jupiter"}, {"Jupiter", "Parameters"}, {"Vintage", "Vintage"}}) {
            Framework framework = TestTask.framework(sample[0]);
            List<Class<?>> classes = sample(sample[1]);
            if (framework != null && !classes.isEmpty()) {
                for (Framework.Found test : framework.list(classes)) {
                    Throwable thrown = framework.run(classes, test.id()).thrown();
                    Json.write(thrown == null ? null : Failures.comparison(thrown));
                }
            }
        }
        ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (Class<?> type : List.of(Host.class, Case.class, Console.class, Channel.class, Workspace.class, Order.class)) {
            type.getNestMembers();
        }
    }

    /** Runs one empty test. */
    static void briefly(String name) {
        Framework framework = TestTask.framework(name);
        List<Class<?>> classes = sample(name);
        if (framework == null || classes.isEmpty()) {
            return;
        }
        try {
            framework.run(classes, name.equals("Jupiter") ? "[class:JupiterSample]/[method:first()]" : "VintageSample.first");
        } catch (Throwable brokenFramework) {
            // The real test will meet the same fault, and report it.
        }
    }

    private static List<Class<?>> sample(String name) {
        try {
            return List.of(Class.forName("gridmark.junit." + name + "Sample"));
        } catch (ClassNotFoundException lacksItsJar) {
            return List.of();
        }
    }
}
