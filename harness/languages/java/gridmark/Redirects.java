package gridmark;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Element;

/** Rewrites a file so that exits, sleeps and unseeded chance go to {@link Hooks}. Every line keeps its number. */
final class Redirects extends TreePathScanner<Void, Void> {
    private record Edit(int end, String text) {}

    private static final Map<String, String> HOOKS = Map.of(
            "java.lang.System.exit(int)", "exit",
            "java.lang.Runtime.exit(int)", "exit",
            "java.lang.Runtime.halt(int)", "exit",
            "java.lang.Thread.sleep(long)", "sleep",
            "java.lang.Math.random()", "random");

    private final Trees trees;
    private final CompilationUnitTree unit;
    private final TreeMap<Integer, Edit> edits = new TreeMap<>(Comparator.reverseOrder());

    Redirects(Trees trees, CompilationUnitTree unit) {
        this.trees = trees;
        this.unit = unit;
    }

    Source redirect(Source source) {
        scan(unit, null);
        return apply(source);
    }

    /** An editor adds imports of libraries that only it has. If nothing uses them, the program builds without. */
    Source dropImports(Source source, Set<Long> failedLines) {
        for (ImportTree tree : unit.getImports()) {
            if (failedLines.contains(unit.getLineMap().getLineNumber(start(tree)))) {
                edits.put(start(tree), new Edit(end(tree), ""));
            }
        }
        return apply(source);
    }

    private Source apply(Source source) {
        StringBuilder text = new StringBuilder(source.text);
        edits.forEach((start, edit) -> {
            String lineEnds = source.text.substring(start, edit.end()).replaceAll("[^\n]", "");
            text.replace(start, edit.end(), edit.text() + lineEnds);
        });
        return edits.isEmpty() ? source : new Source(source.number, source.path, text.toString());
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
        Tree select = tree.getMethodSelect();
        String hook = HOOKS.get(signature(new TreePath(getCurrentPath(), select)));
        if (hook == null) {
            return super.visitMethodInvocation(tree, unused);
        }
        edits.put(start(select), new Edit(end(select), "gridmark.Hooks." + hook));
        return scan(tree.getArguments(), unused);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
        String hook = HOOKS.get(signature(getCurrentPath()));
        if (hook == null) {
            return super.visitMemberReference(tree, unused);
        }
        edits.put(start(tree), new Edit(end(tree), "gridmark.Hooks::" + hook));
        return null;
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void unused) {
        if (signature(getCurrentPath()).equals("java.util.Random.Random()")) {
            edits.put(start(tree), new Edit(end(tree), "new java.util.Random(gridmark.Hooks.seed())"));
        }
        return super.visitNewClass(tree, unused);
    }

    private String signature(TreePath path) {
        Element element = trees.getElement(path);
        return element == null ? "" : element.getEnclosingElement() + "." + element;
    }

    private int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }
}
