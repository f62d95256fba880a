package gridmark;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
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
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        while (true) {
            Channel.Request request = channel.receive();
            List<Source> sources = new ArrayList<>();
            for (int i = 0; i < request.fields().length; i += 2) {
                sources.add(new Source(i / 2, request.text(i), request.text(i + 1)));
            }
            if (request.name().equals("survey")) {
                channel.send("surveyed", "files", survey(new Build(javac, files, sources).task, sources));
            } else {
                channel.send("compiled", "result", Build.compile(javac, files, sources));
            }
        }
    }

    private static List<Object> survey(JavacTask task, List<Source> sources) throws IOException {
        List<Object> surveys = new ArrayList<>();
        for (CompilationUnitTree unit : task.parse()) {
            surveys.add(Survey.of(unit, Source.of(unit, sources)));
        }
        return surveys;
    }
}
