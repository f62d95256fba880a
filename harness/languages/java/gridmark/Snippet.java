package gridmark;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A case's own code, split at its last statement or expression. If it does not parse, {@code error} says why. */
record Snippet(String imports, String earlier, String last, boolean isExpression, String error) {
    /** A class of the student's own package comes before all of these. */
    private static final String USUAL_IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*;"
            + " import java.io.*; import java.math.*; import java.nio.file.*; import java.time.*;";
    private static final Pattern TEXT_OR_COMMENT = Pattern.compile(
            "\"\"\"(?:[^\\\\\"]++|\\\\.|\"(?!\"\"))*+\"\"\"|\"(?:[^\\\\\"\n]++|\\\\.)*+\"|'(?:[^\\\\'\n]++|\\\\.)*+'|//[^\n]*+|/\\*.*?\\*/",
            Pattern.DOTALL);
    private static final Pattern IMPORTS = Pattern.compile("(?:\\s*+import\\s[^;\n]*+;)*+");

    static Snippet parse(Build.Setup setup, String text) throws IOException {
        String code = blanked(text);
        Matcher heading = IMPORTS.matcher(code);
        int start = heading.lookingAt() ? heading.end() : 0;
        String imports = text.substring(0, start);
        int end = code.length();
        while (end > start && (code.charAt(end - 1) == ';' || Character.isWhitespace(code.charAt(end - 1)))) {
            end--;
        }
        for (int split : splits(code, start, end)) {
            Snippet snippet = new Snippet(imports, text.substring(start, split), text.substring(split, end), true, null);
            if (new Build(setup, List.of(snippet.source(0, true, setup.order()))).errors().isEmpty()) {
                return snippet;
            }
        }
        String body = text.substring(start, end) + ";";
        String opening = imports + "class Statements { void run() { ";
        Build build = new Build(setup, List.of(new Source(-1, "", opening + body + "\n} }")));
        if (!build.errors().isEmpty()) {
            return new Snippet(imports, "", body, false, build.errors().get(0).getMessage(Locale.ROOT));
        }
        CompilationUnitTree unit = build.units.iterator().next();
        ClassTree type = (ClassTree) unit.getTypeDecls().get(0);
        int split = 0;
        for (StatementTree statement : ((MethodTree) type.getMembers().get(0)).getBody().getStatements()) {
            if (statement.getKind() != StatementTree.Kind.EMPTY_STATEMENT) {
                split = build.editsOf(unit).start(statement) - opening.length();
            }
        }
        return new Snippet(imports, body.substring(0, split), body.substring(split), false, null);
    }

    static String className(int index) {
        return "GridmarkCase" + index;
    }

    /** Only the compiler can tell whether a call has a value, so the last line has two forms. See ../case-scope.ts. */
    Source source(int index, boolean hasValue, Order order) {
        String ending = hasValue ? "java.lang.Object gridmarkValue = (" + last + "\n); return gridmarkValue;" : last + "\n;";
        String name = className(index);
        String members = order.isSet("importsFrom") ? "import static " + order.setting("importsFrom") + ".*;" : "";
        String method = "java.lang.Object gridmarkRun() throws java.lang.Throwable {";
        String opening = !order.isSet("inside") ? " { static " + method
                : " extends " + order.setting("inside") + " { " + name + "() throws java.lang.Throwable {} static " + method
                        + " return new " + name + "().gridmarkBody(); } java.lang.Object gridmarkBody() throws java.lang.Throwable {";
        return new Source(Source.staffNumber(index), "", USUAL_IMPORTS + members + imports + " class " + name
                + opening + " if (true) { " + earlier
                + "\ngridmark.Hooks.lastLine(); " + ending + " } return null; } }");
    }

    /** The same text, with comments as spaces and what is in quotes as underscores. */
    private static String blanked(String text) {
        return TEXT_OR_COMMENT.matcher(text).replaceAll(
                found -> (found.group().startsWith("/") ? " " : "_").repeat(found.group().length()));
    }

    /** Where the last expression may start: after the last semicolon outside all brackets, or a block after that. */
    private static List<Integer> splits(String code, int start, int end) {
        List<Integer> splits = new ArrayList<>(List.of(start));
        int depth = 0;
        for (int i = start; i < end - 1; i++) {
            char c = code.charAt(i);
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            if (depth == 0 && c == ';') {
                splits.clear();
            }
            if (depth == 0 && (c == ';' || c == '}')) {
                splits.add(i + 1);
            }
        }
        return splits;
    }
}
