package gridmark;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** One compilation, from memory to memory. */
final class Build {
    // Inline concatenation spares each case the linking of string-concatenation call sites.
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-nowarn", "-Xlint:none", "-implicit:none", "-XDstringConcat=inline");

    final JavacTask task;
    private final List<Source> sources;
    private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    private final Map<String, String> classes = new TreeMap<>();
    private Iterable<? extends CompilationUnitTree> units;

    Build(JavaCompiler javac, JavaFileManager files, List<Source> sources) {
        this.sources = sources;
        task = (JavacTask) javac.getTask(Writer.nullWriter(), new Output(files), diagnostics, OPTIONS, null, sources);
    }

    /** Either the problems, or the classes and their outline. */
    static Map<String, Object> compile(JavaCompiler javac, JavaFileManager files, List<Source> sources)
            throws IOException {
        Build build = new Build(javac, files, sources).analyse();
        if (!build.errors().isEmpty()) {
            List<Source> trimmed = build.withoutMissingImports();
            Build retry = trimmed.equals(sources) ? build : new Build(javac, files, trimmed).analyse();
            if (!retry.errors().isEmpty()) {
                return build.result(List.of(), "");
            }
            build = retry;
        }
        List<Object> outline = build.outline();
        String loops = build.loops();
        List<Source> redirected = build.redirected();
        if (!redirected.equals(build.sources)) {
            // If a student's own name hides the hooks, the original runs: a real exit is only slower.
            Build retry = new Build(javac, files, redirected).analyse();
            build = retry.errors().isEmpty() ? retry : build;
        }
        build.task.generate();
        return build.result(outline, loops);
    }

    private Build analyse() throws IOException {
        units = task.parse();
        if (errors().isEmpty()) {
            task.analyze();
        }
        return this;
    }

    private List<Object> outline() {
        Outline outline = new Outline(task);
        for (CompilationUnitTree unit : units) {
            outline.add(unit, Source.of(unit, sources));
        }
        return outline.finish();
    }

    /** One loop a line. */
    private String loops() {
        StringBuilder text = new StringBuilder();
        for (CompilationUnitTree unit : units) {
            for (Loop loop : LoopFinder.in(unit, Source.of(unit, sources), Trees.instance(task).getSourcePositions())) {
                text.append(loop.format()).append('\n');
            }
        }
        return text.toString();
    }

    private List<Source> redirected() {
        Set<Tree> clockSeeds = ClockSeeds.in(units, Trees.instance(task));
        boolean usesHashes = HashUse.in(units, Trees.instance(task));
        return rewrite((redirects, source) -> redirects.redirect(clockSeeds, usesHashes));
    }

    private List<Source> withoutMissingImports() {
        return rewrite((redirects, source) -> redirects.dropImports(unresolvedLines(source)));
    }

    private List<Source> rewrite(BiFunction<Redirects, Source, Source> change) {
        List<Source> rewritten = new ArrayList<>();
        for (CompilationUnitTree unit : units) {
            Source source = Source.of(unit, sources);
            rewritten.add(change.apply(new Redirects(Trees.instance(task), unit, source), source));
        }
        return rewritten;
    }

    private Set<Long> unresolvedLines(Source source) {
        Set<Long> lines = new HashSet<>();
        for (Diagnostic<? extends JavaFileObject> error : errors()) {
            if (error.getSource() == source && !error.getCode().contains("expected")) {
                lines.add(error.getLineNumber());
            }
        }
        return lines;
    }

    private List<Diagnostic<? extends JavaFileObject>> errors() {
        return diagnostics.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
    }

    private Map<String, Object> result(List<Object> outline, String loops) {
        List<Object> problems = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : errors()) {
            String file = error.getSource() instanceof Source source ? source.path : sources.get(0).path;
            problems.add(Json.object(
                    "file", file, "line", Math.max(1, error.getLineNumber()), "message", error.getMessage(Locale.ROOT)));
        }
        return Json.object("problems", problems, "classes", classes, "outline", outline, "loops", loops);
    }

    private final class Output extends ForwardingJavaFileManager<JavaFileManager> {
        Output(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("class:///output.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                        }
                    };
                }
            };
        }
    }
}
