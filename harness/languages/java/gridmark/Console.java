package gridmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;

/** The standard streams of one case. They are made anew each time, as programs close and replace them. */
final class Console {
    private final Channel channel;
    private final Case owner;
    private long bytesLeft;
    private BufferedReader lines;
    private volatile boolean waiting;
    private volatile boolean muted;

    Console(Channel channel, Case owner, long maxBytes) {
        this.channel = channel;
        this.owner = owner;
        bytesLeft = maxBytes;
    }

    void install() {
        System.setIn(new BufferedInputStream(new Input()));
        System.setOut(new PrintStream(new Output(false), false, UTF_8));
        System.setErr(new PrintStream(new Output(true), false, UTF_8));
    }

    /** While it is muted, standard output is dropped. */
    void mute(boolean mutes) {
        muted = mutes;
    }

    /** As {@code IO.readln} does. Its own reader would keep the first case's keyboard for as long as the JVM lives. */
    String readLine() {
        try {
            return lines().readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    private synchronized BufferedReader lines() {
        if (lines == null) {
            lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        }
        return lines;
    }

    boolean isWaiting() {
        return waiting;
    }

    private final class Output extends OutputStream {
        private final boolean forErrors;

        Output(boolean forErrors) {
            this.forErrors = forErrors;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] data, int offset, int length) {
            owner.leaveIfEnded();
            if (muted && !forErrors) {
                return;
            }
            if (forErrors) {
                channel.queue("errors", "text", new String(data, offset, length, UTF_8));
            } else {
                channel.print(data, offset, length);
            }
            bytesLeft -= length;
            if (bytesLeft < 0) {
                throw owner.end("output-limit", null);
            }
        }
    }

    /** Hands over one line per read, as a terminal does, so that several Scanners can share it. A `stdin` comes whole. */
    private final class Input extends InputStream {
        private byte[] line = {};
        private int position;
        private boolean hasAsked;
        private boolean ended;
        private boolean closed;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public synchronized int read(byte[] buffer, int offset, int length) throws IOException {
            if (closed) {
                throw new IOException("Stream closed");
            }
            if (length > 0 && position == line.length && !nextLine()) {
                return -1;
            }
            int count = Math.min(length, line.length - position);
            System.arraycopy(line, position, buffer, offset, count);
            position += count;
            return count;
        }

        @Override
        public int available() {
            // A file is ready before the first read, which `while (reader.ready())` relies on.
            if (!hasAsked) {
                ask(true);
            }
            return line.length - position;
        }

        @Override
        public void close() {
            closed = true;
        }

        private boolean nextLine() {
            owner.leaveIfEnded();
            if (!ended) {
                ask(false);
            }
            return position < line.length;
        }

        private void ask(boolean isPeek) {
            owner.leaveIfEnded();
            hasAsked = true;
            waiting = true;
            Channel.Message reply = channel.askForInput(isPeek);
            waiting = false;
            switch (reply.name()) {
                case "stop" -> throw owner.end("stopped", null);
                case "line" -> hold((reply.text(0) + "\n").getBytes(UTF_8));
                case "stdin" -> hold(reply.fields()[0]);
                default -> hold(new byte[0]);
            }
            ended = !reply.name().equals("line") && !reply.name().equals("not-yet");
        }

        private void hold(byte[] bytes) {
            line = bytes;
            position = 0;
        }
    }
}
