package gridmark.junit;

import gridmark.Framework;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5. A test's id is JUnit's own, less the package, which depends on the submission. */
public final class Jupiter implements Framework {
    private static final String ENGINE = "[engine:junit-jupiter]/";
    /** Where an id names a class: as a test's own, as a parameter's, or as that of an array's items. */
    private static final String BEFORE_CLASS = "(?<=\\[class:|\\(|, |%5BL)";
    private static final Pattern BARE_CLASS = Pattern.compile(BEFORE_CLASS + "[\\p{javaJavaIdentifierPart}]++(?!\\.)");

    private final Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    public Jupiter() {}

    /** Only running a file shows its parameterised and dynamic tests. {@code SkipBodies} keeps that short. */
    @Override
    public List<Found> list(List<Class<?>> classes) throws Throwable {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : classes) {
            if (!type.isMemberClass() || Modifier.isStatic(type.getModifiers())) {
                selectors.add(DiscoverySelectors.selectClass(type));
            }
        }
        Events events = execute(selectors, true);
        if (events.containerFailure != null) {
            throw events.containerFailure;
        }
        List<Found> found = new ArrayList<>();
        String ownPackage = BEFORE_CLASS + Pattern.quote(prefixOf(classes));
        for (TestIdentifier root : events.plan.getRoots()) {
            for (TestIdentifier test : events.plan.getDescendants(root)) {
                if (test.isTest() && !events.disabled.contains(test)) {
                    String id = test.getUniqueId().substring(ENGINE.length()).replaceAll(ownPackage, "");
                    found.add(new Found(id, nameOf(id)));
                }
            }
        }
        return found;
    }

    @Override
    public Verdict run(List<Class<?>> classes, String id) {
        String prefix = prefixOf(classes);
        String full = prefix.isEmpty() ? id : BARE_CLASS.matcher(id).replaceAll(name -> Matcher.quoteReplacement(
                exists(prefix + name.group(), classes.get(0)) ? prefix + name.group() : name.group()));
        Events events = execute(List.of(DiscoverySelectors.selectUniqueId(ENGINE + full)), false);
        return events.verdict == null && !events.disabled.isEmpty() ? new Verdict(true, null) : events.verdict;
    }

    private Events execute(List<DiscoverySelector> selectors, boolean onlyLists) {
        Events events = new Events();
        launcher.execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("junit.jupiter.extensions.autodetection.enabled", String.valueOf(onlyLists))
                .build(), events);
        return events;
    }

    private static String prefixOf(List<Class<?>> classes) {
        String name = classes.get(0).getPackageName();
        return name.isEmpty() ? "" : name + ".";
    }

    private static boolean exists(String name, Class<?> neighbour) {
        try {
            Class.forName(name, false, neighbour.getClassLoader());
            return true;
        } catch (ClassNotFoundException primitive) {
            return false;
        }
    }

    /** {@code [class:A]/[test-template:adds(int)]/[test-template-invocation:#2]} is {@code A.adds[2]}. */
    private static String nameOf(String id) {
        StringBuilder name = new StringBuilder();
        for (String segment : id.split("/")) {
            String value = segment.substring(segment.indexOf(':') + 1, segment.length() - 1).replaceFirst("\\(.*", "");
            name.append(value.startsWith("#") ? "[" + value.substring(1) + "]" : "." + Framework.shortName(value));
        }
        return name.substring(1);
    }

    private static final class Events implements TestExecutionListener {
        final Set<TestIdentifier> disabled = new HashSet<>();
        TestPlan plan;
        Verdict verdict;
        Throwable containerFailure;

        @Override
        public void testPlanExecutionStarted(TestPlan started) {
            plan = started;
        }

        @Override
        public void executionSkipped(TestIdentifier skipped, String reason) {
            disabled.add(skipped);
            disabled.addAll(plan.getDescendants(skipped));
        }

        /** A failure of {@code BeforeAll} or {@code AfterAll} is the test's, unless it has its own. */
        @Override
        public void executionFinished(TestIdentifier finished, TestExecutionResult result) {
            Throwable thrown = result.getThrowable().orElse(null);
            if (!finished.isTest() && result.getStatus() == TestExecutionResult.Status.FAILED) {
                containerFailure = containerFailure == null ? thrown : containerFailure;
            }
            if ((verdict == null || verdict.thrown() == null) && (finished.isTest() || thrown != null)) {
                verdict = new Verdict(result.getStatus() == TestExecutionResult.Status.ABORTED, thrown);
            }
        }
    }
}
