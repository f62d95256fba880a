package gridmark;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Explains a time-out from many looks at one thread's stack. A single look at {@code while (!find(word)) {}} nearly
 * always lands inside {@code find}, which is correct. The calls that all the samples share are those that never return.
 *
 * <p>It uses no streams or lambdas: linking them would add a tenth of a second to every time-out.
 */
final class StackSamples {
    /** A loop whose own line takes 5% of the time is missed by this many samples once in 30,000 runs. */
    private static final int ENOUGH = 200;

    private final Set<List<StackTraceElement>> stacks = new HashSet<>();
    private Trace runaway;
    private int count;

    void take(Thread thread) {
        @SuppressWarnings("deprecation") // Its replacement is not in JDK 17.
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId(), Trace.DEEPEST);
        StackTraceElement[] stack = info == null ? new StackTraceElement[0] : info.getStackTrace();
        List<StackTraceElement> frames = Trace.ownFrames(stack);
        if (stack.length >= Trace.DEEPEST) {
            runaway = runaway != null ? runaway : Trace.ofRecursion(stack);
        } else if (!frames.isEmpty()) {
            stacks.add(frames);
        }
        count++;
    }

    boolean areEnough() {
        return count >= ENOUGH || runaway != null;
    }

    Trace explain(List<Loop> loops) {
        if (stacks.isEmpty()) {
            return runaway != null ? runaway : Trace.NONE;
        }
        List<StackTraceElement> shared = sharedCalls();
        for (int depth = 0; depth < shared.size(); depth++) {
            StackTraceElement call = recursiveCall(shared.get(depth));
            if (call != null) {
                List<StackTraceElement> frames = new ArrayList<>(shared.subList(0, depth));
                frames.addAll(List.of(call, call));
                return new Trace(frames, null);
            }
        }
        return stuckLoop(shared, loops);
    }

    /** The methods that every sample is in, down to the first whose line varies. That one is given its lowest line. */
    private List<StackTraceElement> sharedCalls() {
        List<StackTraceElement> shared = new ArrayList<>();
        for (boolean lineVaries = false; !lineVaries; ) {
            StackTraceElement lowest = null;
            for (List<StackTraceElement> stack : stacks) {
                StackTraceElement frame = shared.size() < stack.size() ? stack.get(shared.size()) : null;
                if (frame == null || lowest != null && !sameMethod(frame, lowest)) {
                    return shared;
                }
                lineVaries |= lowest != null && frame.getLineNumber() != lowest.getLineNumber();
                lowest = Trace.earlier(lowest, frame);
            }
            shared.add(lowest);
        }
        return shared;
    }

    /** If the method is inside itself in every sample, at a depth that varies, its first recursive call. Else null. */
    private StackTraceElement recursiveCall(StackTraceElement method) {
        Set<Integer> depths = new HashSet<>();
        StackTraceElement call = null;
        for (List<StackTraceElement> stack : stacks) {
            List<StackTraceElement> own = new ArrayList<>();
            for (StackTraceElement frame : stack) {
                if (sameMethod(frame, method)) {
                    own.add(frame);
                }
            }
            if (own.size() < 2) {
                return null;
            }
            depths.add(own.size());
            for (StackTraceElement frame : own.subList(0, own.size() - 1)) {
                call = Trace.earlier(call, frame);
            }
        }
        return depths.size() > 1 ? call : null;
    }

    /**
     * The innermost loop that every sample is in. Samples cannot tell one long call from many short ones, so a counted
     * loop, which must end, gives way to a loop around it. If there is none but a dialogue, the program is only slow.
     */
    private Trace stuckLoop(List<StackTraceElement> shared, List<Loop> loops) {
        Trace counted = null;
        for (int depth = shared.size() - 1; depth >= 0; depth--) {
            for (int i = loops.size() - 1; i >= 0; i--) {
                Loop loop = loops.get(i);
                if (!isAlwaysIn(loop, depth)) {
                    continue;
                }
                Trace here = new Trace(shared.subList(0, depth + 1), loop);
                if (loop.kind() != Loop.Kind.COUNTED) {
                    return loop.kind() == Loop.Kind.DIALOGUE && counted != null ? counted : here;
                }
                counted = here;
            }
        }
        return counted != null ? counted : new Trace(shared, null);
    }

    private boolean isAlwaysIn(Loop loop, int depth) {
        for (List<StackTraceElement> stack : stacks) {
            if (!loop.contains(stack.get(depth))) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameMethod(StackTraceElement one, StackTraceElement other) {
        return one.getClassName().equals(other.getClassName()) && one.getMethodName().equals(other.getMethodName());
    }
}
