package gridmark;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/** Serves one compiled submission, case after case, until one leaves a thread or a file that cannot be removed. */
public final class Host extends Thread {
    static final Workspace WORKSPACE = new Workspace();

    private final Channel channel = new Channel();
    private final Map<String, byte[]> classes = new HashMap<>();
    /** Set if one loader may serve every run of the program alone. Its classes are then linked and compiled only once. */
    private ProgramLoader statelessLoader;

    private Host() {}

    public static void main(String[] args) {
        Host host = new Host();
        Runtime.getRuntime().addShutdownHook(host);
        try {
            while (true) {
                host.serve(host.channel.receive());
            }
        } catch (OutOfMemoryError causedByTheProgram) {
            Case.releaseReserve();
            host.channel.send("ending", "kind", "memory-limit");
        } catch (IOException | InterruptedException | RuntimeException error) {
            host.channel.send("failed", "text", error.toString());
        }
        Runtime.getRuntime().halt(1);
    }

    /** An exit that was not redirected must not lose what was printed before it. */
    @Override
    public void run() {
        channel.flush();
    }

    private void serve(Channel.Message message) throws IOException, InterruptedException {
        switch (message.name()) {
            case "file" -> WORKSPACE.add(message.text(0), message.fields()[1]);
            case "load" -> load(new Request(message));
            case "run" -> play(new Request(message));
            case "batch" -> playBatch(Integer.parseInt(message.text(0)));
            default -> { }
        }
    }

    /** All is read first, so that a program which reads past the host finds nothing. */
    private void playBatch(int count) throws IOException, InterruptedException {
        Channel.Message[] messages = new Channel.Message[2 * count];
        for (int i = 0; i < messages.length; i++) {
            messages[i] = channel.receive();
        }
        if (new Request(messages[1]).isSet("sharesThread")) {
            new BatchThread(this, channel, messages).startAndWait();
        } else {
            playEach(messages);
        }
        channel.typeAhead(null);
        channel.flush();
    }

    /** The messages come in pairs: a run's typing, and the run. */
    void playEach(Channel.Message[] batch) throws IOException, InterruptedException {
        for (int i = 0; i < batch.length; i += 2) {
            channel.typeAhead(batch[i]);
            serve(batch[i + 1]);
        }
    }

    private void load(Request request) {
        classes.clear();
        AlwaysTrueEquals.forget();
        classes.putAll(request.byName("class"));
        ProgramLoader loader = new ProgramLoader(classes, WORKSPACE);
        statelessLoader = !Libraries.exist() && loader.isStateless() ? loader : null;
        channel.send("loaded", "problems", List.of());
    }

    private void play(Request request) throws IOException, InterruptedException {
        if (request.texts("simple-test").isEmpty()) {
            WarmUp.loadFrameworks(request);
        }
        WORKSPACE.prepare(request.byName("file"), request.texts("absent"));
        // A program that changes these gets a new host, but a case's own code and a jar's may change them too.
        boolean isOnlyProgram = request.isSet("main") && !Libraries.exist();
        Properties properties = isOnlyProgram ? null : (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        ProgramLoader loader = chooseLoader(request, isOnlyProgram);
        loader.becomeSystemLoader();
        Case run = new Case(channel, loader, request);
        run.console.install();
        boolean isClean = run.play() && !hasSecurityManager();
        if (properties != null) {
            System.setProperties(properties);
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
        }
        List<Object> written = WORKSPACE.collect(request.isSet("detailed"), Long.parseLong(request.setting("maxBytes")));
        channel.sendDone(isClean && WORKSPACE.isReusable(), written);
    }

    private ProgramLoader chooseLoader(Request request, boolean isOnlyProgram) {
        Map<String, byte[]> own = request.byName("class");
        if (statelessLoader != null && isOnlyProgram && own.isEmpty()) {
            return statelessLoader;
        }
        Map<String, byte[]> all = new HashMap<>(classes);
        all.putAll(own);
        return new ProgramLoader(all, WORKSPACE);
    }

    @SuppressWarnings("removal")
    private static boolean hasSecurityManager() {
        return System.getSecurityManager() != null;
    }
}
