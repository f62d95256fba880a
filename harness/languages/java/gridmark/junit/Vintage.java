package gridmark.junit;

import gridmark.Framework;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import junit.framework.TestCase;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/**
 * JUnit 4, which runs JUnit 3 too. A test's id is its name. Invocations are numbered, since the titles that JUnit gives
 * them may come from a student's {@code toString}.
 */
public final class Vintage implements Framework {
    private record Leaf(String id, Request request, Description description) {}

    public Vintage() {}

    @Override
    public List<Found> list(List<Class<?>> classes) throws Throwable {
        List<Found> found = new ArrayList<>();
        for (Leaf leaf : leavesOf(classes)) {
            found.add(new Found(leaf.id(), leaf.id()));
        }
        return found;
    }

    @Override
    public Verdict run(List<Class<?>> classes, String id) throws Throwable {
        for (Leaf leaf : leavesOf(classes)) {
            if (leaf.id().equals(id)) {
                return execute(leaf.request().filterWith(leaf.description()), leaf.description());
            }
        }
        return null;
    }

    private static List<Leaf> leavesOf(List<Class<?>> classes) throws Throwable {
        List<Leaf> leaves = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (Class<?> type : classes) {
            boolean isEnclosed = type.isMemberClass()
                    && (type.getEnclosingClass().isAnnotationPresent(RunWith.class) || !Modifier.isStatic(type.getModifiers()));
            if (holdsTests(type) && !isEnclosed && !type.isAnnotationPresent(Ignore.class)) {
                Request request = Request.aClass(type);
                if (request.getRunner() instanceof ErrorReportingRunner) {
                    throw execute(request, null).thrown();
                }
                addLeaves(request.getRunner().getDescription(), request, counts, leaves);
            }
        }
        return leaves;
    }

    private static void addLeaves(Description node, Request request, Map<String, Integer> counts, List<Leaf> leaves)
            throws Throwable {
        for (Description child : node.getChildren()) {
            addLeaves(child, request, counts, leaves);
        }
        String method = node.getMethodName();
        if (!node.isTest() || method == null || node.getAnnotation(Ignore.class) != null) {
            return;
        }
        if (method.equals("initializationError")) {
            throw execute(request.filterWith(node), node).thrown();
        }
        int bracket = method.indexOf('[');
        String name = Framework.shortName(node.getClassName()) + "." + (bracket < 0 ? method : method.substring(0, bracket));
        int count = counts.getOrDefault(name, 0) + 1;
        counts.put(name, count);
        leaves.add(new Leaf(bracket < 0 && count == 1 ? name : name + "[" + count + "]", request, node));
    }

    private static boolean holdsTests(Class<?> type) {
        if (type.isAnnotationPresent(RunWith.class) && (!Modifier.isAbstract(type.getModifiers()) || type.getClasses().length > 0)) {
            return true;
        }
        boolean found = TestCase.class.isAssignableFrom(type);
        for (Class<?> owner = type; owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                found |= method.isAnnotationPresent(Test.class);
            }
        }
        return found && !Modifier.isAbstract(type.getModifiers());
    }

    private static Verdict execute(Request request, Description wanted) {
        Events events = new Events(wanted);
        JUnitCore core = new JUnitCore();
        core.addListener(events);
        core.run(request);
        return events.verdict;
    }

    /** Some runners cannot be filtered, so what other tests do is passed over. */
    private static final class Events extends RunListener {
        private final Description wanted;
        Verdict verdict;

        Events(Description wanted) {
            this.wanted = wanted;
        }

        @Override
        public void testFailure(Failure failure) {
            note(failure.getDescription(), new Verdict(false, failure.getException()));
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            note(failure.getDescription(), new Verdict(true, failure.getException()));
        }

        @Override
        public void testFinished(Description description) {
            note(description, new Verdict(false, null));
        }

        private void note(Description about, Verdict next) {
            boolean counts = wanted == null || about.equals(wanted) || about.isSuite() || about.getMethodName() == null;
            if (counts && (verdict == null || verdict.thrown() == null)) {
                verdict = next;
            }
        }
    }
}
