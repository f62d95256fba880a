package gridmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The host's end of the protocol, which harness/sandbox/protocol.ts describes. */
final class Channel {
    record Message(String name, byte[][] fields) {
        String text(int index) {
            return new String(fields[index], UTF_8);
        }
    }

    /** The grader's watchdog counts the time of all held runs as one run's, so they are sent well within that limit. */
    private static final long MAX_HELD_NANOS = 50_000_000;

    private static final byte[] WAITING = encode("waiting");
    private static final byte[] PEEKING = encode("waiting", "isPeek", true);

    private final BufferedReader in =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8));
    private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 15);
    private final byte[] mark = ("\0" + nextLine()).getBytes(UTF_8);
    /** In a batch: the reply to come after the last line, and the lines. */
    private Message typedAhead;
    private int linesTyped;
    private long printedBytes;
    private long lastFlush;

    Message receive() {
        String[] words = nextLine().split(" ", -1);
        byte[][] fields = new byte[words.length - 1][];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = Base64.getDecoder().decode(words[i + 1]);
        }
        return new Message(words[0], fields);
    }

    /** Sets the typing of the next run of a batch. Null ends the batch. */
    synchronized void typeAhead(Message typing) {
        typedAhead = typing;
        linesTyped = 0;
    }

    /** A peek only asks whether all of standard input is ready. */
    Message askForInput(boolean isPeek) {
        queue(isPeek ? PEEKING : WAITING);
        if (typedAhead == null) {
            flush();
            return receive();
        }
        if (typedAhead.name().equals("stdin")) {
            return typedAhead;
        } else if (isPeek) {
            return new Message("not-yet", null);
        }
        byte[][] lines = typedAhead.fields();
        return linesTyped < lines.length ? new Message("line", new byte[][] {lines[linesTyped++]}) : typedAhead;
    }

    /** Ends a run. In a batch, the ends of several may wake the grader together. */
    synchronized void sendDone(boolean isReusable, List<Object> written) {
        queue("done", "status", 0, "reusable", isReusable, "written", written, "printedBytes", printedBytes);
        printedBytes = 0;
        if (typedAhead == null || !isReusable || System.nanoTime() - lastFlush > MAX_HELD_NANOS) {
            flush();
        }
    }

    /** Passes on what the program printed. */
    synchronized void print(byte[] data, int offset, int length) {
        printedBytes += length;
        write(data, offset, length);
    }

    /** Sends a message whose fields are given as name, value, name, value. */
    synchronized void send(String type, Object... fields) {
        queue(type, fields);
        flush();
    }

    /** The same, but it leaves with the next message, which spares the grader a wake-up. */
    void queue(String type, Object... fields) {
        queue(encode(type, fields));
    }

    private synchronized void queue(byte[] message) {
        write(mark, 0, mark.length);
        write(message, 0, message.length);
    }

    private static byte[] encode(String type, Object... fields) {
        Map<String, Object> message = Json.object(fields);
        message.put("type", type);
        return (Json.write(message) + "\n").getBytes(UTF_8);
    }

    private void write(byte[] data, int offset, int length) {
        try {
            out.write(data, offset, length);
        } catch (IOException graderIsGone) {
            leave();
        }
    }

    synchronized void flush() {
        try {
            out.flush();
            lastFlush = System.nanoTime();
        } catch (IOException graderIsGone) {
            leave();
        }
    }

    /** Outside a sandbox, nothing else would end what the program started. */
    private static void leave() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(0);
    }

    private String nextLine() {
        String line;
        try {
            line = in.readLine();
        } catch (IOException graderIsGone) {
            line = null;
        }
        if (line == null) {
            leave();
        }
        return line;
    }
}
