package gridmark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Gives one compilation the classes of an earlier one, and keeps those that it makes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
    /** In base64, by name. */
    final Map<String, String> made = new TreeMap<>();
    private final Map<String, byte[]> given;

    MemoryFiles(JavaFileManager files, Map<String, byte[]> given) {
        super(files);
        this.given = given;
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String wanted, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        Iterable<JavaFileObject> onDisk = super.list(location, wanted, kinds, recurse);
        if (location != StandardLocation.CLASS_PATH || !kinds.contains(JavaFileObject.Kind.CLASS)) {
            return onDisk;
        }
        List<JavaFileObject> all = new ArrayList<>();
        for (String name : given.keySet()) {
            if (name.substring(0, Math.max(0, name.lastIndexOf('.'))).equals(wanted)) {
                all.add(new ClassFile(name));
            }
        }
        onDisk.forEach(all::add);
        return all;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof ClassFile own ? own.name : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new ClassFile(name);
    }

    private final class ClassFile extends SimpleJavaFileObject {
        final String name;

        ClassFile(String name) {
            super(URI.create("class:///memory.class"), Kind.CLASS);
            this.name = name;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(given.get(name));
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    made.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                }
            };
        }
    }
}
