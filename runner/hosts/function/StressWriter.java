import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Writes a Java value as JSON. */
final class StressWriter {
    private static final int MOST_NODES = 2_000_000;

    private final StringBuilder json = new StringBuilder();

    void write(Object value, Type type) throws ReflectiveOperationException {
        if (StressTypes.isNode(type)) {
            items(nodeValues(value, StressTypes.raw(type)).toArray(), Integer.class);
        } else if (value instanceof String || value instanceof Character) {
            text(value.toString());
        } else if (value instanceof Collection) {
            items(((Collection<?>) value).toArray(), StressTypes.item(type));
        } else if (value != null && value.getClass().isArray()) {
            items(value, StressTypes.item(type));
        } else {
            json.append(value);
        }
    }

    @Override
    public String toString() {
        return json.toString();
    }

    private void items(Object array, Type type) throws ReflectiveOperationException {
        json.append('[');
        for (int place = 0; place < Array.getLength(array); place++) {
            json.append(place == 0 ? "" : ", ");
            write(Array.get(array, place), type);
        }
        json.append(']');
    }

    private void text(String text) {
        json.append('"');
        for (char character : text.toCharArray()) {
            if (character < ' ') {
                json.append(String.format("\\u%04x", (int) character));
            } else {
                json.append(character == '"' || character == '\\' ? "\\" : "").append(character);
            }
        }
        json.append('"');
    }

    private static List<Object> nodeValues(Object first, Class<?> type) throws ReflectiveOperationException {
        Field value = StressTypes.field(type, "val");
        Field[] links = StressTypes.links(type);
        List<Object> nodes = new ArrayList<>();
        nodes.add(first);
        for (int place = 0; place < nodes.size(); place++) {
            if (place > MOST_NODES) {
                throw new IllegalStateException("the returned nodes form a cycle");
            }
            Object node = nodes.get(place);
            if (node != null) {
                for (Field link : links) {
                    nodes.add(link.get(node));
                }
                nodes.set(place, value.get(node));
            }
        }
        while (!nodes.isEmpty() && nodes.get(nodes.size() - 1) == null) {
            nodes.remove(nodes.size() - 1);
        }
        return nodes;
    }
}
