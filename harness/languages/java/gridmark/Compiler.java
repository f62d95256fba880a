package gridmark;

import com.sun.source.tree.CompilationUnitTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One warm compiler for a whole class. No student code runs in it. */
public final class Compiler {
    private Compiler() {}

    public static void main(String[] args) throws IOException {
        Channel channel = new Channel();
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager onDisk = javac.getStandardFileManager(null, null, null);
        onDisk.setLocation(StandardLocation.SOURCE_PATH, List.of());
        ListedFiles files = new ListedFiles(onDisk);
        while (true) {
            Channel.Message message = channel.receive();
            Request request = new Request(message);
            Build.Setup setup = new Build.Setup(javac, files, request, request.byName("class"));
            List<Source> sources = Source.allIn(request);
            switch (message.name()) {
                case "summarise" -> channel.send("summarised", "files", summarise(new Build(setup, sources)));
                case "snippets" -> channel.send("compiled", "result", SnippetBuild.compile(setup));
                case "tests" -> channel.send("compiled", "result", TestBuild.compile(setup, sources));
                default -> channel.send("compiled", "result", Build.compile(setup, sources));
            }
        }
    }

    private static List<Object> summarise(Build build) {
        List<Object> summaries = new ArrayList<>();
        for (CompilationUnitTree unit : build.units) {
            summaries.add(SourceSummary.of(unit, Source.of(unit, build.sources)));
        }
        return summaries;
    }
}
