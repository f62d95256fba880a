package gridmark;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Serves one compiled submission, case after case, for as long as none leaves a trace. */
public final class Host extends Thread {
    private static final File SCRATCH = new File("").getAbsoluteFile();

    private final Channel channel = new Channel();
    private final Map<String, byte[]> classes = new HashMap<>();
    private final ThreadGroup threads = new ThreadGroup("submission") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            Hooks.current.fail(thrown);
        }
    };
    private String loops = "";
    private String main;
    private String cleanFiles;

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

    private void serve(Channel.Request request) throws IOException, InterruptedException {
        switch (request.name()) {
            case "class" -> classes.put(request.text(0), request.fields()[1]);
            case "loops" -> loops = request.text(0);
            case "file" -> write(new File(SCRATCH, request.text(0)), request.fields()[1]);
            case "load" -> {
                main = request.text(0);
                cleanFiles = survey(SCRATCH);
                channel.send("loaded", "problems", List.of());
            }
            case "run" -> {
                long mostBytes = Long.parseLong(request.text(1));
                Case next = new Case(channel, threads, classes, main, mostBytes, Long.parseLong(request.text(2)));
                boolean tidy = next.play(Double.parseDouble(request.text(0)), loops);
                channel.send("done", "status", 0, "reusable", tidy && survey(SCRATCH).equals(cleanFiles));
            }
            default -> { }
        }
    }

    private static void write(File file, byte[] data) throws IOException {
        file.getParentFile().mkdirs();
        try (OutputStream out = new FileOutputStream(file)) {
            out.write(data);
        }
        file.setLastModified(0); // Any write then shows, however coarse the clock.
    }

    private static String survey(File folder) {
        StringBuilder text = new StringBuilder();
        File[] files = folder.listFiles();
        for (File file : files == null ? new File[0] : files) {
            text.append(file).append(file.isDirectory() ? survey(file) : file.lastModified()).append('\n');
        }
        return text.toString();
    }
}
