package gridmark;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;

/** Loads the program, a case's own classes and the course's libraries for one run, so that static fields start afresh. See {@link #isStateless}. */
final class ProgramLoader extends ClassLoader {
    private final Map<String, byte[]> classes;
    private final Workspace workspace;

    ProgramLoader(Map<String, byte[]> classes, Workspace workspace) {
        super("submission", ProgramLoader.class.getClassLoader());
        this.classes = classes;
        this.workspace = workspace;
    }

    /**
     * Makes {@code ClassLoader.getSystemClassLoader()} return this one. The official way allows one loader for the JVM's
     * life, and turns off class-data sharing. The grader opens {@code java.lang} only to hosts that may need this.
     */
    void becomeSystemLoader() {
        if (!ClassLoader.class.getModule().isOpen("java.lang", ProgramLoader.class.getModule())) {
            return;
        }
        try {
            MethodHandles.privateLookupIn(ClassLoader.class, MethodHandles.lookup())
                    .findStaticVarHandle(ClassLoader.class, "scl", ClassLoader.class).setVolatile((ClassLoader) this);
        } catch (ReflectiveOperationException anotherJdk) {
            // Whatever needs the system's loader then fails here, and the plain run decides.
        }
    }

    /** Whether its classes can remember nothing of a run: none has a static initializer, or a static field that is no constant. */
    boolean isStateless() {
        try {
            for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                if (new String(each.getValue(), StandardCharsets.ISO_8859_1).contains("<clinit>")) {
                    return false;
                }
                for (Field field : loadClass(each.getKey()).getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                        return false;
                    }
                }
            }
            return true;
        } catch (ClassNotFoundException | LinkageError | SecurityException reportedByTheRun) {
            return false;
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try {
            byte[] code = classes.containsKey(name) ? classes.get(name) : Libraries.read(name);
            return code == null ? super.loadClass(name, resolve) : defineClass(name, code, 0, code.length);
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }

    /** JUnit asks for its settings before every test, and the usual search opens every module of the JDK. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.equals("junit-platform.properties") ? Collections.emptyEnumeration() : super.getResources(name);
    }

    /** A test may read a class's file, to load it anew. It gets what was just compiled, never one that was handed in. */
    @Override
    protected URL findResource(String name) {
        try {
            if (name.endsWith(".class")) {
                byte[] code = classes.get(name.substring(0, name.length() - ".class".length()).replace('/', '.'));
                return code == null ? null : new URL("memory", null, -1, "/" + name, new InMemory(code));
            }
            File file = workspace.resource(name);
            return file == null ? null : file.toURI().toURL();
        } catch (MalformedURLException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static final class InMemory extends URLStreamHandler {
        private final byte[] content;

        InMemory(byte[] content) {
            this.content = content;
        }

        @Override
        protected URLConnection openConnection(URL url) {
            return new URLConnection(url) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    return new ByteArrayInputStream(content);
                }
            };
        }
    }
}
