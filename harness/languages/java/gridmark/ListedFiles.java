package gridmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/** The classes of the JDK and the jars. Each of their packages is listed once, since that is a quarter of compiling a small program. */
final class ListedFiles extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, List<JavaFileObject>> listings = new HashMap<>();

    ListedFiles(JavaFileManager files) {
        super(files);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String wanted, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        String key = location.getName() + " " + wanted + " " + kinds + " " + recurse;
        List<JavaFileObject> listing = listings.get(key);
        if (listing == null) {
            listing = new ArrayList<>();
            super.list(location, wanted, kinds, recurse).forEach(listing::add);
            // Only what exists is kept, so that no program's own names stay here.
            if (!listing.isEmpty()) {
                listings.put(key, listing);
            }
        }
        return listing;
    }
}
