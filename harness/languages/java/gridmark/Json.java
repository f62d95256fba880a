package gridmark;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes JSON. The JDK has no library for it, and the hosts can depend on nothing else. */
final class Json {
    private record Raw(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    /** A null that is not left out. */
    static final Object NULL = new Raw("null");

    private Json() {}

    /** What is JSON already. */
    static Object raw(byte[] json) {
        return new Raw(new String(json, StandardCharsets.UTF_8));
    }

    /** An object from name, value, name, value. Null values are left out. */
    static Map<String, Object> object(Object... fields) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < fields.length; i += 2) {
            if (fields[i + 1] != null) {
                object.put((String) fields[i], fields[i + 1]);
            }
        }
        return object;
    }

    static String write(Object value) {
        StringBuilder text = new StringBuilder();
        append(text, value);
        return text.toString();
    }

    private static void append(StringBuilder text, Object value) {
        String comma = "";
        if (value instanceof Map<?, ?> object) {
            text.append('{');
            for (Map.Entry<?, ?> entry : object.entrySet()) {
                append(text.append(comma), entry.getKey());
                append(text.append(':'), entry.getValue());
                comma = ",";
            }
            text.append('}');
        } else if (value instanceof Iterable<?> items) {
            text.append('[');
            for (Object item : items) {
                append(text.append(comma), item);
                comma = ",";
            }
            text.append(']');
        } else if (value instanceof CharSequence string) {
            appendString(text, string.toString());
        } else {
            text.append(value);
        }
    }

    private static void appendString(StringBuilder text, String string) {
        text.append('"');
        for (char c : string.toCharArray()) {
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                text.append("\\u").append(Integer.toHexString(0x10000 + c), 1, 5);
            } else {
                text.append(c);
            }
        }
        text.append('"');
    }
}
