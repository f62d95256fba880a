package gridmark;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.util.TreeScanner;

/** Puts a call of {@link Hooks#step} before each statement of the student's blocks. */
final class StepMarks {
    private StepMarks() {}

    static Source add(CompilationUnitTree unit, Source source, Edits edits) {
        if (source.number < 0) {
            return source;
        }
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitBlock(BlockTree block, Void unused) {
                for (StatementTree statement : block.getStatements()) {
                    int start = edits.start(statement);
                    // `int a, b;` is two statements that start at one place, and a second mark there does no harm.
                    if (start >= 0 && !mustComeFirst(statement)) {
                        edits.insert(start, "gridmark.Hooks.step(" + source.number + "," + unit.getLineMap().getLineNumber(start) + ");");
                    }
                }
                return super.visitBlock(block, unused);
            }
        }.scan(unit, null);
        return edits.apply();
    }

    private static boolean mustComeFirst(StatementTree statement) {
        return statement instanceof ExpressionStatementTree each
                && each.getExpression() instanceof MethodInvocationTree call
                && call.getMethodSelect().toString().matches("this|(.*\\.)?super");
    }
}
