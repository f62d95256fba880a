package gridmark;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;

/** Loads the program, and a case's own classes, for one run. Static fields therefore start afresh. */
final class ProgramLoader extends ClassLoader {
    static final String NAME = "submission";

    private final Map<String, byte[]> classes;
    private final Workspace workspace;

    ProgramLoader(Map<String, byte[]> classes, Workspace workspace) {
        super(NAME, ProgramLoader.class.getClassLoader());
        this.classes = classes;
        this.workspace = workspace;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    /** JUnit asks for its settings before every test, and the usual search opens every module of the JDK. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.equals("junit-platform.properties") ? Collections.emptyEnumeration() : super.getResources(name);
    }

    @Override
    protected URL findResource(String name) {
        File file = workspace.resource(name);
        try {
            return file == null ? null : file.toURI().toURL();
        } catch (MalformedURLException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
