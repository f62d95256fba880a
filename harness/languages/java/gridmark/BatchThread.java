package gridmark;

import java.io.IOException;

/**
 * The program's main thread for a whole batch, which saves starting one for each run. Nothing here stops a run that
 * hangs: the grader ends the batch, and repeats that run alone.
 */
final class BatchThread extends Thread {
    private final Host host;
    private final Channel channel;
    private final Channel.Message[] batch;

    BatchThread(Host host, Channel channel, Channel.Message[] batch) {
        super(ProgramThreads.GROUP, null, "main", Case.STACK_BYTES);
        this.host = host;
        this.channel = channel;
        this.batch = batch;
    }

    void startAndWait() throws InterruptedException {
        start();
        for (join(Case.POLL_MILLIS); isAlive(); join(Case.POLL_MILLIS)) {
            channel.send("alive"); // If the grader is gone, this fails and ends the host.
        }
    }

    @Override
    public void run() {
        try {
            host.playEach(batch);
        } catch (IOException | InterruptedException | RuntimeException | Error error) {
            channel.send("failed", "text", error.toString());
        }
    }
}
