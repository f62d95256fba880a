package gridmark;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Each JVM picks its own order for {@code Set.of}, {@code Map.of} and their like. These views have only one. */
public final class FixedOrder {
    private FixedOrder() {}

    public static <E> Set<E> set(Set<E> set) {
        return Collections.unmodifiableSet(new SetView<>(set, false));
    }

    public static <K, V> Map<K, V> map(Map<K, V> map) {
        return Collections.unmodifiableMap(new MapView<>(map));
    }

    public static <T, E> Collector<T, ?, Set<E>> toSet(Collector<T, ?, Set<E>> collector) {
        return Collectors.collectingAndThen(collector, FixedOrder::set);
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Collector<T, ?, Map<K, V>> collector) {
        return Collectors.collectingAndThen(collector, FixedOrder::map);
    }

    public static <E> Set<E> setOf(E item) {
        return Set.of(item);
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <E> Set<E> setOf(E... items) {
        return set(Set.of(items));
    }

    public static <E> Set<E> setCopyOf(Collection<? extends E> items) {
        return set(Set.copyOf(items));
    }

    public static <K, V> Map<K, V> mapCopyOf(Map<? extends K, ? extends V> entries) {
        return map(Map.copyOf(entries));
    }

    /** It sorts only when it is first iterated, as most such sets are only asked what they contain. */
    private static final class SetView<E> extends AbstractSet<E> implements Comparator<E> {
        private final Set<E> set;
        private final boolean holdsEntries;
        private volatile List<E> sorted;

        SetView(Set<E> set, boolean holdsEntries) {
            this.set = set;
            this.holdsEntries = holdsEntries;
        }

        @Override
        public Iterator<E> iterator() {
            if (sorted == null) {
                List<E> items = new ArrayList<>(set);
                items.sort(this);
                sorted = items;
            }
            return sorted.iterator();
        }

        /** Enums all have the same hash code here, so their names decide. */
        @Override
        public int compare(E one, E other) {
            Object first = holdsEntries ? ((Map.Entry<?, ?>) one).getKey() : one;
            Object second = holdsEntries ? ((Map.Entry<?, ?>) other).getKey() : other;
            int byHash = Integer.compare(first.hashCode(), second.hashCode());
            return byHash != 0 ? byHash : first.toString().compareTo(second.toString());
        }

        @Override
        public boolean contains(Object item) {
            return set.contains(item);
        }

        @Override
        public int size() {
            return set.size();
        }
    }

    private static final class MapView<K, V> extends AbstractMap<K, V> {
        private final Map<K, V> map;

        MapView(Map<K, V> map) {
            this.map = map;
        }

        @Override
        public Set<Entry<K, V>> entrySet() {
            return new SetView<>(map.entrySet(), true);
        }

        @Override
        public V get(Object key) {
            return map.get(key);
        }

        @Override
        public boolean containsKey(Object key) {
            return map.containsKey(key);
        }
    }
}
