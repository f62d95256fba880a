package gridmark;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lists the tests of one compiled test file, or runs one of them. */
final class TestTask {
    private static final Map<String, Framework> FRAMEWORKS = new HashMap<>();

    private final Case owner;
    private final Order order;
    private final List<Class<?>> classes = new ArrayList<>();

    TestTask(Case owner, Order order, ProgramLoader loader) throws ClassNotFoundException {
        this.owner = owner;
        this.order = order;
        loader.setDefaultAssertionStatus(true); // As Maven, Gradle and the usual editors do.
        for (String name : order.texts("test-class")) {
            classes.add(Class.forName(name, false, loader));
        }
    }

    /** Null if the assignment's jars lack it. Each is made once, as that is slow. */
    static Framework framework(String name) {
        try {
            if (!FRAMEWORKS.containsKey(name)) {
                FRAMEWORKS.put(name, (Framework) Class.forName("gridmark.junit." + name).getConstructor().newInstance());
            }
            return FRAMEWORKS.get(name);
        } catch (ReflectiveOperationException | LinkageError absent) {
            return null;
        }
    }

    void list() throws Throwable {
        List<Object> tests = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (String name : classes.isEmpty() ? List.<String>of() : order.texts("framework")) {
            for (Framework.Found test : framework(name).list(classes)) {
                int count = counts.merge(test.name(), 1, Integer::sum);
                tests.add(Json.object("id", test.id(), "name", count == 1 ? test.name() : test.name() + " (" + count + ")"));
            }
        }
        owner.finish("tests", tests);
    }

    void run(String id) {
        Framework.Verdict verdict;
        try {
            Framework framework = framework(id.startsWith("[") ? "Jupiter" : "Vintage");
            verdict = framework == null || classes.isEmpty() ? null : framework.run(classes, id);
        } catch (Throwable thrown) {
            verdict = new Framework.Verdict(false, thrown);
        }
        Throwable thrown = verdict == null ? null : unwrap(verdict.thrown());
        // A member that did not compile was cut out, and JUnit then misses the test, or the source of its arguments.
        if (order.isSet("cut") && (verdict == null || thrown != null && !verdict.isSkipped() && isFrameworks(thrown))) {
            throw owner.lack(Integer.parseInt(order.setting("cut")));
        } else if (verdict == null) {
            owner.fail(new IllegalStateException("this test was not among those that the file made for this program"));
        } else if (verdict.isSkipped()) {
            owner.finish("test", Json.object("status", "skipped", "message", thrown == null ? null : thrown.getMessage()));
        } else if (thrown == null) {
            owner.finish("test", Json.object("status", "passed"));
        } else if (thrown instanceof AssertionError || isWrongException(thrown)) {
            String message = thrown.getMessage() == null ? "an assertion did not hold" : Failures.clip(thrown.getMessage().strip());
            Map<String, Object> outcome = Json.object("status", "failed", "message", message,
                    "statement", statementOf(Failures.first(thrown), order));
            outcome.putAll(Failures.comparison(Failures.first(thrown)));
            owner.finish("test", outcome);
        } else {
            owner.fail(thrown);
        }
    }

    /** How JUnit 4 reports that {@code @Test(expected = ...)} met another exception. */
    private static boolean isWrongException(Throwable thrown) {
        return thrown.getClass() == Exception.class && String.valueOf(thrown.getMessage()).startsWith("Unexpected exception, expected<");
    }

    private static boolean isFrameworks(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (ProgramLoader.NAME.equals(frame.getClassLoaderName())) {
                return false;
            }
        }
        return !(thrown instanceof AssertionError || thrown instanceof VirtualMachineError || isWrongException(thrown));
    }

    private static Throwable unwrap(Throwable thrown) {
        boolean wraps = thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError;
        return wraps && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
    }

    /** The statement of the test itself, or of a lambda in it. That of a helper would show no arguments. */
    static Object statementOf(Throwable thrown, Order order) {
        StackTraceElement chosen = null;
        StackTraceElement[] stack = thrown.getStackTrace();
        for (int i = stack.length - 1; i >= 0; i--) {
            if (Source.FIRST_OF_STAFF.equals(stack[i].getFileName())) {
                if (chosen != null && !stack[i].getMethodName().startsWith("lambda$")) {
                    break;
                }
                chosen = stack[i];
            }
        }
        byte[] statement = chosen == null ? null : order.byName("statement").get(String.valueOf(chosen.getLineNumber()));
        return statement == null ? null : Json.raw(statement);
    }
}
