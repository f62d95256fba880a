package gridmark;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Lists a file's loops, each before those inside it. */
final class LoopFinder {
    private static final Pattern PRINTS_OR_READS = Pattern.compile("print(ln|f)?|next(Line|Int|Double)|readLine|readln");
    private static final Pattern ADDS = Pattern.compile("add.*|put.*|push|offer.*|append|insert");

    private LoopFinder() {}

    static List<Loop> in(CompilationUnitTree unit, Source source, SourcePositions positions) {
        List<Loop> loops = new ArrayList<>();
        for (Tree tree : within(unit)) {
            if (tree.getKind().name().endsWith("_LOOP")) {
                int first = (int) unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
                int last = (int) unit.getLineMap().getLineNumber(positions.getEndPosition(unit, tree) - 1);
                loops.add(new Loop(source.number + ".java", first, last, kindOf(tree)));
            }
        }
        return loops;
    }

    private static Loop.Kind kindOf(Tree loop) {
        List<Tree> inside = within(loop);
        boolean isCounted = loop instanceof EnhancedForLoopTree
                || loop instanceof ForLoopTree each && counts(each.getCondition(), each.getUpdate(), inside)
                || loop instanceof WhileLoopTree each && counts(each.getCondition(), alwaysRun(each.getStatement()), inside)
                || loop instanceof DoWhileLoopTree each && counts(each.getCondition(), alwaysRun(each.getStatement()), inside);
        if (isCounted) {
            return Loop.Kind.COUNTED;
        }
        return inside.stream().anyMatch(tree -> receiverOf(tree, PRINTS_OR_READS) != null) ? Loop.Kind.DIALOGUE : Loop.Kind.OTHER;
    }

    /** The statements that run on every round, unless the loop is left. */
    private static List<? extends StatementTree> alwaysRun(StatementTree body) {
        if (within(body).stream().anyMatch(tree -> tree.getKind() == Tree.Kind.CONTINUE)) {
            return List.of();
        }
        return body instanceof BlockTree block ? block.getStatements() : List.of(body);
    }

    /** True of {@code i < n} with the step {@code i++}, if nothing else in the loop changes {@code i} or {@code n}. */
    private static boolean counts(Tree condition, List<? extends StatementTree> steps, List<Tree> inside) {
        if (condition instanceof ParenthesizedTree parenthesized) {
            return counts(parenthesized.getExpression(), steps, inside);
        }
        if (!(condition instanceof BinaryTree test)) {
            return false;
        }
        if (test.getKind() == Tree.Kind.CONDITIONAL_AND) {
            return counts(test.getLeftOperand(), steps, inside) || counts(test.getRightOperand(), steps, inside);
        }
        int direction = switch (test.getKind()) {
            case LESS_THAN, LESS_THAN_EQUAL -> 1;
            case GREATER_THAN, GREATER_THAN_EQUAL -> -1;
            default -> 0;
        };
        String counter = test.getLeftOperand().toString();
        // The start of a `for` may assign the counter too, and is not among the steps.
        List<String> changed = inside.stream().filter(tree -> !isStart(tree, inside.get(0))).map(LoopFinder::changedBy).toList();
        return direction != 0
                && Collections.frequency(changed, counter) == 1
                && steps.stream().anyMatch(step -> step instanceof ExpressionStatementTree statement
                        && changedBy(statement.getExpression()).equals(counter)
                        && directionOf(statement.getExpression()) == direction)
                && within(test.getRightOperand()).stream().noneMatch(part -> changed.contains(part.toString()));
    }

    private static boolean isStart(Tree tree, Tree loop) {
        return loop instanceof ForLoopTree each && each.getInitializer().stream()
                .anyMatch(start -> start instanceof ExpressionStatementTree statement && statement.getExpression() == tree);
    }

    private static int directionOf(ExpressionTree step) {
        boolean byConstant = step instanceof CompoundAssignmentTree compound
                && compound.getExpression() instanceof LiteralTree literal
                && literal.getValue() instanceof Integer amount && amount > 0;
        return switch (step.getKind()) {
            case POSTFIX_INCREMENT, PREFIX_INCREMENT -> 1;
            case POSTFIX_DECREMENT, PREFIX_DECREMENT -> -1;
            case PLUS_ASSIGNMENT -> byConstant ? 1 : 0;
            case MINUS_ASSIGNMENT -> byConstant ? -1 : 0;
            default -> 0;
        };
    }

    /** The variable that this assigns, or the collection that it adds to. Empty if there is none. */
    private static String changedBy(Tree tree) {
        Tree target = tree instanceof AssignmentTree assignment ? assignment.getVariable()
                : tree instanceof CompoundAssignmentTree compound ? compound.getVariable()
                : tree instanceof UnaryTree unary && directionOf(unary) != 0 ? unary.getExpression()
                : receiverOf(tree, ADDS);
        return target instanceof IdentifierTree || target instanceof MemberSelectTree ? target.toString() : "";
    }

    private static Tree receiverOf(Tree tree, Pattern method) {
        return tree instanceof MethodInvocationTree call
                        && call.getMethodSelect() instanceof MemberSelectTree select
                        && method.matcher(select.getIdentifier()).matches()
                ? select.getExpression()
                : null;
    }

    /** The tree itself, and then everything in it. */
    private static List<Tree> within(Tree root) {
        List<Tree> all = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree != null) {
                    all.add(tree);
                }
                return super.scan(tree, unused);
            }
        }.scan(root, null);
        return all;
    }
}
