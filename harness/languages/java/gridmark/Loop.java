package gridmark;

import java.util.ArrayList;
import java.util.List;

/** A loop in the student's code. The compiler lists them, and a host reads the list only to explain a time-out. */
record Loop(String file, int firstLine, int lastLine, Kind kind) {
    enum Kind {
        /** It steps a counter towards a fixed bound, or goes through a collection, so it ends. */
        COUNTED,
        /** It prints or reads, so it is unlikely to be going round unseen. */
        DIALOGUE,
        OTHER
    }

    /** Reads one loop a line, as {@link #format} writes it. */
    static List<Loop> parse(String text) {
        List<Loop> loops = new ArrayList<>();
        for (String line : text.isEmpty() ? new String[0] : text.split("\n")) {
            String[] fields = line.split(" ");
            loops.add(new Loop(fields[0], Integer.parseInt(fields[1]), Integer.parseInt(fields[2]), Kind.valueOf(fields[3])));
        }
        return loops;
    }

    String format() {
        return file + " " + firstLine + " " + lastLine + " " + kind;
    }

    boolean contains(StackTraceElement frame) {
        return file.equals(frame.getFileName()) && firstLine <= frame.getLineNumber() && frame.getLineNumber() <= lastLine;
    }
}
