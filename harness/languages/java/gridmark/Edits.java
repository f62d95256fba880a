package gridmark;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a file's text, after which every line keeps its number. */
final class Edits {
    private record Edit(int start, int end, String text) {}

    private final Trees trees;
    private final CompilationUnitTree unit;
    private final Source source;
    private final List<Edit> edits = new ArrayList<>();

    Edits(Trees trees, CompilationUnitTree unit, Source source) {
        this.trees = trees;
        this.unit = unit;
        this.source = source;
    }

    void replace(int start, int end, String text) {
        edits.add(new Edit(start, end, text));
    }

    void replace(Tree tree, String text) {
        replace(start(tree), end(tree), text);
    }

    void insert(int position, String text) {
        replace(position, position, text);
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    /** The same source if nothing changed. An edit that begins inside another is dropped. */
    Source apply() {
        edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            if (edit.start() >= copied && edit.end() >= edit.start()) {
                String lineEnds = source.text.substring(edit.start(), edit.end()).replaceAll("[^\n]", "");
                text.append(source.text, copied, edit.start()).append(edit.text()).append(lineEnds);
                copied = edit.end();
            }
        }
        return edits.isEmpty() ? source : new Source(source.number, source.path, text + source.text.substring(copied));
    }
}
