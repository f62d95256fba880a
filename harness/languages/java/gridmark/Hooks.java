package gridmark;

/** What compiled student code calls in place of exits, sleeps and {@code IO.readln}. See {@link Redirects}. */
public final class Hooks {
    static volatile Case current;

    private Hooks() {}

    public static void exit(int status) {
        throw current.exit(status);
    }

    /** A snippet calls this before its last line. */
    public static void lastLine() {
        current.startLastLine();
    }

    /** Stands for the body of a test that does not compile against the program. */
    public static Error lack(int gap) {
        return current.lack(gap);
    }

    /** See {@link StepMarks}. */
    public static void step(int file, int line) {
        current.step(file, line);
    }

    public static String readln() {
        return current.console.readLine();
    }

    public static String readln(String prompt) {
        System.out.print(prompt);
        System.out.flush();
        return readln();
    }

    public static void sleep(long millis) throws InterruptedException {
        current.sleep(millis);
    }
}
