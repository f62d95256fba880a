package gridmark;

import java.util.Random;

/** What compiled student code calls in place of exits, sleeps and unseeded chance. See {@link Redirects}. */
public final class Hooks {
    static volatile Case current;

    private Hooks() {}

    public static void exit(int status) {
        throw status == 0 ? current.end("finished", null) : current.end("crash", "exit status " + status);
    }

    public static void sleep(long millis) throws InterruptedException {
        current.sleep(millis);
    }

    public static double random() {
        return chance().nextDouble();
    }

    public static long seed() {
        return chance().nextLong();
    }

    private static Random chance() {
        return current.chance;
    }
}
