package gridmark;

/** What compiled student code calls in place of exits and sleeps. See {@link Redirects}. */
public final class Hooks {
    static volatile Case current;

    private Hooks() {}

    public static void exit(int status) {
        throw status == 0 ? current.end("finished", null) : current.end("crash", "exit status " + status);
    }

    public static void sleep(long millis) throws InterruptedException {
        current.sleep(millis);
    }
}
