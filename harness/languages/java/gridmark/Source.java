package gridmark;

import com.sun.source.tree.CompilationUnitTree;
import java.net.URI;
import java.net.URISyntaxException;
import javax.tools.SimpleJavaFileObject;

/** A student's file, held in memory. Its path never reaches the file system or the compiler's options. */
final class Source extends SimpleJavaFileObject {
    final int number;
    final String path;
    final String text;

    Source(int number, String path, String text) {
        super(uriOf(number), Kind.SOURCE);
        this.number = number;
        this.path = path;
        this.text = text;
    }

    /** Stack traces name a file by this number, since two folders may hold files of one name. */
    private static URI uriOf(int number) {
        try {
            return new URI("source", null, "/" + number + ".java", null);
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    static Source of(CompilationUnitTree unit, Iterable<Source> sources) {
        for (Source source : sources) {
            if (source.toUri().equals(unit.getSourceFile().toUri())) {
                return source;
            }
        }
        throw new IllegalStateException("Unknown source " + unit.getSourceFile());
    }

    String baseName() {
        return path.substring(path.lastIndexOf('/') + 1).replaceFirst("[^\\w$].*", "");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** Browsers and learning systems rename files, so a public class may be in a file of any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
        return wanted == Kind.SOURCE && !simpleName.endsWith("-info");
    }
}
