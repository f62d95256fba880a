package gridmark;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One run of a program, in a class loader of its own so that static fields start afresh. */
final class Case implements Runnable {
    /** Unwinds a program whose case is over. */
    static final class Ended extends Error {
        private static final long serialVersionUID = 1;

        Ended() {
            super(null, null, false, false);
        }
    }

    private static final String LOADER = "submission";
    private static final int MOST_FRAMES = 30;
    private static final long POLL_MILLIS = 50;
    private static final long MOST_SKIPPED_SLEEP_MILLIS = 600_000;

    /** Held back, so that there is room to report running out of memory. */
    private static byte[] reserve = new byte[1 << 19];

    final Random chance;
    private final Channel channel;
    private final Console console;
    private final Map<String, byte[]> classes;
    private final String main;
    private final ThreadGroup threads;
    private final Map<Thread, Long> cpuNanos = new HashMap<>();
    private volatile String kind;
    private String detail;
    private StackTraceElement[] trace = {};
    private long sleptMillis;

    Case(Channel channel, ThreadGroup threads, Map<String, byte[]> classes, String main, long mostBytes, long salt) {
        this.channel = channel;
        this.threads = threads;
        this.classes = classes;
        this.main = main;
        console = new Console(channel, this, mostBytes);
        chance = new Random(salt);
    }

    /** Runs the program to its end, and returns whether it left nothing running. */
    boolean play(double cpuSeconds) throws InterruptedException {
        Hooks.current = this;
        console.install();
        Thread first = new Thread(threads, this, "main");
        first.start();
        for (Thread busy = first; busy != null && kind == null; busy = liveThread()) {
            busy.join(POLL_MILLIS);
            if (busy.isAlive() && !console.isWaiting() && cpuSeconds() > cpuSeconds) {
                settle("timeout", null, busy.getStackTrace());
            }
            if (busy.isAlive()) {
                channel.send("alive"); // If the grader is gone, this fails and ends the host.
            }
        }
        settle("finished", null, trace);
        first.join(POLL_MILLIS);
        double used = cpuNanos.isEmpty() ? 0 : cpuSeconds();
        channel.queue("ending", "kind", kind, "detail", detail, "trace", places(), "cpuSeconds", used);
        return threads.activeCount() == 0 && reserve != null;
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
        settle(outOfMemory ? "memory-limit" : "crash", outOfMemory ? null : text, error.getStackTrace());
    }

    /** Ends the case from the program's own thread, which must then throw what this returns. */
    Ended end(String why, String text) {
        boolean wentWell = why.equals("finished") || why.equals("stopped");
        settle(why, text, wentWell ? trace : new Throwable().getStackTrace());
        return new Ended();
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
    private synchronized void settle(String why, String text, StackTraceElement[] where) {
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

    private List<Object> places() {
        List<Object> places = new ArrayList<>();
        for (StackTraceElement frame : trace) {
            if (LOADER.equals(frame.getClassLoaderName()) && places.size() < MOST_FRAMES) {
                places.add(0, Json.object(
                        "file", frame.getFileName(), "line", frame.getLineNumber(), "function", frame.getMethodName()));
            }
        }
        return places;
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
