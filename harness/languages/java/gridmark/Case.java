package gridmark;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** One run of a program, a snippet or a test, within its limits. */
final class Case implements Runnable {
    /** Unwinds a program whose case is over. */
    static final class Ended extends Error {
        private static final long serialVersionUID = 1;

        Ended() {
            super(null, null, false, false);
        }
    }

    /**
     * The usual 1 MB holds from 10,000 to 60,000 calls, depending on what the JIT has compiled by then. This holds over
     * 200,000 in any state, and endless recursion still fills it in a fraction of a second.
     */
    static final long STACK_BYTES = 32L << 20;
    /** The stack is sampled only this close to the time limit, so that a run that ends in time pays nothing. */
    private static final double SAMPLING_SECONDS = 0.1;
    private static final long SAMPLE_GAP_NANOS = 100_000;
    static final long POLL_MILLIS = 50;
    /** A thread that is stuck ends only if its loop prints or reads, and then it ends at once. */
    private static final long STUCK_EXIT_MILLIS = 5;
    private static final long MAX_SKIPPED_SLEEP_MILLIS = 600_000;

    /** Held back, so that there is room to report running out of memory. */
    private static byte[] reserve = new byte[1 << 19];

    private final Channel channel;
    final Console console;
    private final ClassLoader loader;
    private final Request request;
    private final long maxBytes;
    final ProgramThreads threads = new ProgramThreads();
    /** The classes of the objects whose own {@code equals} the test has called. */
    final Set<Class<?>> compared = ConcurrentHashMap.newKeySet();
    private final StepCounter steps;
    private volatile double cpuLimit;
    /** Set once a test's own time limit has passed. */
    private volatile TestTimeout testTimeout;
    private volatile TestTask tests;
    private volatile String kind;
    private String detail;
    private Trace trace = Trace.NONE;
    /** The ending's other fields, as name, value, name, value. */
    private Object[] reported = {};
    private long sleptMillis;
    private boolean isOnLastLine;

    Case(Channel channel, ClassLoader loader, Request request) {
        this.channel = channel;
        this.loader = loader;
        this.request = request;
        maxBytes = Long.parseLong(request.setting("maxBytes"));
        console = new Console(channel, this, maxBytes);
        steps = request.isSet("stepLimit") ? new StepCounter(Long.parseLong(request.setting("stepLimit"))) : null;
    }

    /** Runs the program to its end, and returns whether it left nothing running. */
    boolean play() throws InterruptedException {
        cpuLimit = Double.parseDouble(request.setting("cpuSeconds"));
        DrawScript script = request.isSet("scripted") ? new DrawScript(request.texts("draw")) : null;
        Hooks.current = this;
        Chance.restart(Long.parseLong(request.setting("salt")), script);
        Hashed.restart();
        if (Thread.currentThread() instanceof BatchThread) {
            return playInThisThread(script);
        }
        Thread first = new Thread(ProgramThreads.GROUP, this, "main", STACK_BYTES);
        first.setContextClassLoader(loader);
        first.start();
        awaitEnd(first);
        queueEnding(script, threads.wereMeasured() ? threads.cpuSeconds() : 0);
        return ProgramThreads.GROUP.activeCount() == 0 && reserve != null;
    }

    /** The thread's processor time is the whole batch's, so the clock is used too. A run that is too long by it spoils the batch. */
    private boolean playInThisThread(DrawScript script) {
        Thread.currentThread().setContextClassLoader(loader);
        long start = System.nanoTime();
        run();
        boolean isAlone = ProgramThreads.GROUP.activeCount() == 1;
        double seconds = (System.nanoTime() - start) / 1e9;
        setEnding("finished", null, trace);
        queueEnding(script, seconds * 1000 < POLL_MILLIS ? 0 : Math.min(seconds, threads.cpuSeconds()));
        return seconds <= cpuLimit && isAlone && reserve != null;
    }

    /** Waits, as a real JVM would, for every thread that is no daemon, and watches the time limit meanwhile. */
    private void awaitEnd(Thread first) throws InterruptedException {
        for (Thread busy = first; busy != null && kind == null; busy = ProgramThreads.findNonDaemon()) {
            busy.join(POLL_MILLIS);
            if (busy.isAlive() && !console.isWaiting() && threads.cpuSeconds() > Math.max(0, cpuLimit - SAMPLING_SECONDS)) {
                sampleUntil(cpuLimit, threads.busiest(busy));
            }
            if (busy.isAlive()) {
                channel.send("alive"); // If the grader is gone, this fails and ends the host.
            }
        }
        setEnding("finished", null, trace);
        first.join(kind.equals("timeout") && steps == null ? STUCK_EXIT_MILLIS : POLL_MILLIS);
    }

    private void queueEnding(DrawScript script, double used) {
        List<Object> ending = new ArrayList<>(Arrays.asList("kind", kind, "detail", detail, "trace", trace.toJson(),
                "cpuSeconds", used, "usedChance", Chance.wasUsed(), "seeding", Chance.seeding(),
                "unscriptedDraw", script == null ? null : script.unscripted()));
        ending.addAll(Arrays.asList("coverage", steps == null ? null : steps.toJson()));
        ending.addAll(Arrays.asList(reported));
        channel.queue("ending", ending.toArray());
    }

    /** Ends the case at its time limit, unless the program first ends or waits for something. */
    private void sampleUntil(double limit, Thread busiest) {
        StackSamples samples = new StackSamples();
        double before = 0;
        while (kind == null && !console.isWaiting()) {
            double used = threads.cpuSeconds();
            boolean isRunning = busiest.getState() == Thread.State.RUNNABLE;
            // On a busy machine the program may not have moved since the last sample.
            if (used > before) {
                samples.take(busiest);
            }
            before = used;
            if (used > limit && (samples.areEnough() || !isRunning || used > limit + SAMPLING_SECONDS)) {
                setEnding("timeout", testTimeout == null ? null : testTimeout.detail(), Trace.NONE, "samples", samples.toJson());
            } else if (!isRunning) {
                return;
            }
            LockSupport.parkNanos(SAMPLE_GAP_NANOS);
        }
    }

    /**
     * Ends a test that JUnit gave up on. A thread that is still at work goes on until it has had that much processor
     * time, which shows where it is stuck, and that a busy machine was not the cause.
     */
    void timeOut(TestTimeout timeout) {
        testTimeout = timeout;
        cpuLimit = Math.min(cpuLimit, timeout.seconds());
        double used = threads.cpuSeconds();
        while (kind == null && threads.busiest(null) != null) {
            LockSupport.parkNanos(POLL_MILLIS * 1_000_000);
            used = threads.cpuSeconds();
        }
        boolean isSure = used >= timeout.seconds() || timeout.wasWaiting();
        setEnding("timeout", timeout.detail(), Trace.of(timeout.stack()),
                "doubt", isSure ? null : "It used less processor time than that, so the marking machine may have been busy.");
    }

    static void releaseReserve() {
        reserve = null;
    }

    @Override
    public void run() {
        try {
            if (request.isSet("main")) {
                invokeMain(Class.forName(request.setting("main"), true, loader), request.texts("argument").toArray(new String[0]));
            } else if (request.isSet("snippet")) {
                evaluate(request.setting("snippet"));
            } else {
                tests = new TestTask(this, request, loader);
                tests.perform();
            }
        } catch (Throwable thrown) {
            fail(thrown, isOnLastLine);
        }
    }

    private void evaluate(String snippet) throws ReflectiveOperationException {
        console.mute(!request.isSet("showsAll"));
        loader.setClassAssertionStatus(snippet, true);
        Method method = Class.forName(snippet, true, loader).getDeclaredMethod("gridmarkRun");
        method.setAccessible(true);
        Object result = method.invoke(null);
        console.mute(true);
        try {
            finish("value", Values.of(result, maxBytes));
        } catch (Values.TooLarge tooLarge) {
            setEnding("output-limit", "it returned more than " + maxBytes / 1024 + " KB", Trace.NONE);
        }
    }

    void startLastLine() {
        isOnLastLine = true;
        console.mute(false);
    }

    void finish(Object... fields) {
        setEnding("finished", null, Trace.NONE, fields);
    }

    /** The list of a file that compiled only in part tells how its tests ended, but may lack some. */
    void listed(List<Object> found) {
        List<String> errors = request.texts("compile-error");
        if (errors.isEmpty()) {
            finish("tests", found);
        } else {
            setEnding("crash", errors.get(0), Trace.NONE, "tests", found);
        }
    }

    /** Ends a test that has come to code which did not compile against the program. */
    Ended endAtCompileError(int compileError) {
        if (tests != null && tests.isInAnotherTest()) {
            return new Ended();
        }
        String text = request.texts("compile-error").get(compileError);
        byte[] missing = request.byName("missing-name").get(String.valueOf(compileError));
        setEnding("crash", text, Trace.NONE, "missing", missing == null ? null : Json.raw(missing), "test", testError(text, null));
        return new Ended();
    }

    Error exit(int status) {
        if (tests != null && (status == 0 && Exit.isInsideMain() || tests.isInAnotherTest())) {
            return new Exit();
        }
        boolean wentWell = status == 0 && tests == null;
        String text = status == 0 ? "it called System.exit(0) before the test had finished" : "exit status " + status;
        Throwable here = new Throwable();
        if (wentWell) {
            finish();
        } else {
            setEnding("crash", text, readTrace(here, false), "exitStatus", status == 0 ? null : status & 0xff, "test", testError(text, here));
        }
        return new Ended();
    }

    /** JUnit passes over what other threads throw. */
    void failInBackground(Throwable thrown) {
        if (tests == null || thrown instanceof OutOfMemoryError) {
            fail(thrown);
        }
    }

    void fail(Throwable thrown) {
        fail(thrown, false);
    }

    /** Takes what any of the program's threads threw. Once the case is over, that is only its unwinding. */
    private void fail(Throwable thrown, boolean isAnswer) {
        if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
            releaseReserve();
        }
        Throwable error = thrown;
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        String name = error.getClass().getSimpleName();
        String text = error.getMessage() == null ? name : name + ": " + error.getMessage();
        boolean ranOut = error instanceof VirtualMachineError;
        if (error instanceof OutOfMemoryError) {
            setEnding("memory-limit", null, readTrace(error, true));
        } else {
            setEnding("crash", text, readTrace(error, ranOut),
                    "raised", isAnswer && !ranOut ? raised(error) : null, "test", testError(text, error));
        }
    }

    private static Object raised(Throwable error) {
        List<String> types = new ArrayList<>();
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
            if (!type.isAnonymousClass()) {
                types.add(type.getSimpleName());
            }
        }
        return Json.object("types", types, "message", error.getMessage() == null ? "" : error.getMessage());
    }

    private Object testError(String text, Throwable where) {
        return !request.isSet("test") ? null : Json.object("status", "error", "message", Failures.clip(text),
                "statement", where == null ? null : TestTask.findStatement(where, request));
    }

    /** Ends the case from the program's own thread, which must then throw what this returns. */
    Ended end(String why, String text) {
        boolean wentWell = why.equals("stopped");
        setEnding(why, text, wentWell ? trace : readTrace(new Throwable(), true));
        return new Ended();
    }

    /** An exception deep in right recursion keeps its own line. Running out of room there has no one line. */
    private static Trace readTrace(Throwable thrown, boolean ranOut) {
        StackTraceElement[] stack = thrown.getStackTrace();
        return ranOut && stack.length >= Trace.MAX_STACK_TRACE_DEPTH ? Trace.ofRecursion(stack) : Trace.of(stack);
    }

    void step(int file, int line) {
        if (steps != null && !steps.take(file, line)) {
            setEnding("timeout", "it ran too many statements", Trace.NONE);
            throw new Ended();
        }
    }

    void leaveIfEnded() {
        if (kind != null) {
            throw new Ended();
        }
    }

    /** A pause for effect costs no time. With other threads about, it may be waiting for them. */
    void sleep(long millis) throws InterruptedException {
        boolean alone = ProgramThreads.GROUP.activeCount() == 1;
        sleptMillis += alone ? Math.min(millis, MAX_SKIPPED_SLEEP_MILLIS + 1) : 0;
        if (sleptMillis > MAX_SKIPPED_SLEEP_MILLIS) {
            throw end("timeout", "it slept for more than ten minutes");
        }
        Thread.sleep(alone ? Math.min(millis, 1) : millis);
    }

    /** Records how the case ended. Only the first call counts. */
    private synchronized void setEnding(String why, String text, Trace where, Object... fields) {
        if (kind == null) {
            detail = text == null || text.length() < 500 ? text : text.substring(0, 500);
            trace = where;
            reported = fields;
            kind = why;
        }
    }

    private static void invokeMain(Class<?> type, String[] arguments) throws ReflectiveOperationException {
        Method method;
        try {
            method = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException takesNoArguments) {
            method = type.getDeclaredMethod("main");
        }
        Object instance = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        method.setAccessible(true);
        method.invoke(instance, method.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }
}
