package gridmark;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** One run of a program, in a class loader of its own so that static fields start afresh. */
final class Case implements Runnable {
    /** Unwinds a program whose case is over. */
    static final class Ended extends Error {
        private static final long serialVersionUID = 1;

        Ended() {
            super(null, null, false, false);
        }
    }

    static final String LOADER = "submission";
    /**
     * The usual 1 MB holds from 10,000 to 60,000 calls, depending on what the JIT has compiled by then. This holds over
     * 200,000 in any state, and endless recursion still fills it in a fraction of a second.
     */
    private static final long STACK_BYTES = 32L << 20;
    /** The stack is sampled only this close to the time limit, so that a run that ends in time pays nothing. */
    private static final double SAMPLING_SECONDS = 0.1;
    private static final long SAMPLE_GAP_NANOS = 100_000;
    private static final long POLL_MILLIS = 50;
    /** A thread that is stuck ends only if its loop prints or reads, and then it ends at once. */
    private static final long STUCK_EXIT_MILLIS = 5;
    private static final long MOST_SKIPPED_SLEEP_MILLIS = 600_000;

    /** Held back, so that there is room to report running out of memory. */
    private static byte[] reserve = new byte[1 << 19];

    private final Channel channel;
    private final Console console;
    private final Map<String, byte[]> classes;
    private final String main;
    private final long salt;
    private final ThreadGroup threads;
    private final Map<Thread, Long> cpuNanos = new HashMap<>();
    private volatile String kind;
    private String detail;
    private Trace trace = Trace.NONE;
    private long sleptMillis;

    Case(Channel channel, ThreadGroup threads, Map<String, byte[]> classes, String main, long mostBytes, long salt) {
        this.channel = channel;
        this.threads = threads;
        this.classes = classes;
        this.main = main;
        this.salt = salt;
        console = new Console(channel, this, mostBytes);
    }

    /** Runs the program to its end, and returns whether it left nothing running. */
    boolean play(double cpuSeconds, String loops) throws InterruptedException {
        Hooks.current = this;
        Chance.restart(salt);
        Hashed.restart();
        console.install();
        Thread first = new Thread(threads, this, "main", STACK_BYTES);
        first.start();
        for (Thread busy = first; busy != null && kind == null; busy = liveThread()) {
            busy.join(POLL_MILLIS);
            if (busy.isAlive() && !console.isWaiting() && cpuSeconds() > Math.max(0, cpuSeconds - SAMPLING_SECONDS)) {
                sampleUntil(cpuSeconds, busiestThread(busy), loops);
            }
            if (busy.isAlive()) {
                channel.send("alive"); // If the grader is gone, this fails and ends the host.
            }
        }
        settle("finished", null, trace);
        first.join(kind.equals("timeout") ? STUCK_EXIT_MILLIS : POLL_MILLIS);
        double used = cpuNanos.isEmpty() ? 0 : cpuSeconds();
        channel.queue("ending", "kind", kind, "detail", detail, "trace", trace.toJson(), "cpuSeconds", used,
                "usedChance", Chance.wasUsed());
        return threads.activeCount() == 0 && reserve != null;
    }

    /** Ends the case at its time limit, unless the program first ends or waits for something. */
    private void sampleUntil(double limit, Thread busiest, String loops) {
        StackSamples samples = new StackSamples();
        double before = 0;
        while (kind == null && !console.isWaiting()) {
            double used = cpuSeconds();
            boolean isRunning = busiest.getState() == Thread.State.RUNNABLE;
            // On a busy machine the program may not have moved since the last sample.
            if (used > before) {
                samples.take(busiest);
            }
            before = used;
            if (used > limit && (samples.areEnough() || !isRunning || used > limit + SAMPLING_SECONDS)) {
                settle("timeout", null, samples.explain(Loop.parse(loops)));
            } else if (!isRunning) {
                return;
            }
            LockSupport.parkNanos(SAMPLE_GAP_NANOS);
        }
    }

    static void releaseReserve() {
        reserve = null;
    }

    @Override
    public void run() {
        try {
            invokeMain(Class.forName(main, true, new Loader()));
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    /** Takes what any of the program's threads threw. Once the case is over, that is only its unwinding. */
    void fail(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
            releaseReserve();
        }
        Throwable error = thrown;
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        String name = error.getClass().getSimpleName();
        boolean outOfMemory = error instanceof OutOfMemoryError;
        String text = error.getMessage() == null ? name : name + ": " + error.getMessage();
        settle(outOfMemory ? "memory-limit" : "crash", outOfMemory ? null : text, traceOf(error, error instanceof VirtualMachineError));
    }

    /** Ends the case from the program's own thread, which must then throw what this returns. */
    Ended end(String why, String text) {
        boolean wentWell = why.equals("finished") || why.equals("stopped");
        settle(why, text, wentWell ? trace : traceOf(new Throwable(), !why.equals("crash")));
        return new Ended();
    }

    /** An exception deep in right recursion keeps its own line. Running out of room there has no one line. */
    private static Trace traceOf(Throwable thrown, boolean ranOut) {
        StackTraceElement[] stack = thrown.getStackTrace();
        return ranOut && stack.length >= Trace.DEEPEST ? Trace.ofRecursion(stack) : Trace.of(stack);
    }

    void leaveIfEnded() {
        if (kind != null) {
            throw new Ended();
        }
    }

    /** A pause for effect costs no time. With other threads about, it may be waiting for them. */
    void sleep(long millis) throws InterruptedException {
        boolean alone = threads.activeCount() == 1;
        sleptMillis += alone ? Math.min(millis, MOST_SKIPPED_SLEEP_MILLIS + 1) : 0;
        if (sleptMillis > MOST_SKIPPED_SLEEP_MILLIS) {
            throw end("timeout", "it slept for more than ten minutes");
        }
        Thread.sleep(alone ? Math.min(millis, 1) : millis);
    }

    /** The first cause wins. */
    private synchronized void settle(String why, String text, Trace where) {
        if (kind == null) {
            detail = text == null || text.length() < 500 ? text : text.substring(0, 500);
            trace = where;
            kind = why;
        }
    }

    private static void invokeMain(Class<?> type) throws ReflectiveOperationException {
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
        method.invoke(instance, method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    private List<Thread> running() {
        Thread[] all = new Thread[threads.activeCount() + 8];
        return Arrays.asList(all).subList(0, threads.enumerate(all));
    }

    /** A thread that would keep a real JVM from exiting. */
    private Thread liveThread() {
        for (Thread thread : running()) {
            if (!thread.isDaemon()) {
                return thread;
            }
        }
        return null;
    }

    /** The main thread may only be waiting for the one that is stuck. */
    private Thread busiestThread(Thread otherwise) {
        Thread busiest = otherwise;
        long most = 0;
        for (Map.Entry<Thread, Long> used : cpuNanos.entrySet()) {
            if (used.getKey().getState() == Thread.State.RUNNABLE && used.getValue() > most) {
                busiest = used.getKey();
                most = used.getValue();
            }
        }
        return busiest;
    }

    /** The program's own threads only: the JIT compiler's work is not the student's. */
    private double cpuSeconds() {
        for (Thread thread : running()) {
            @SuppressWarnings("deprecation") // Its replacement is not in JDK 17.
            long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
            cpuNanos.put(thread, Math.max(used, cpuNanos.getOrDefault(thread, 0L)));
        }
        long total = 0;
        for (long used : cpuNanos.values()) {
            total += used;
        }
        return total / 1e9;
    }

    private final class Loader extends ClassLoader {
        Loader() {
            super(LOADER, Case.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                return super.loadClass(name, resolve);
            }
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, code, 0, code.length);
            }
        }
    }
}
