import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** What the harness needs to know about a type in a signature. */
final class StressTypes {
    private StressTypes() {
    }

    static Class<?> raw(Type type) {
        if (type instanceof GenericArrayType) {
            return java.lang.reflect.Array.newInstance(raw(item(type)), 0).getClass();
        }
        return (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
    }

    /** The type of an array's or a list's items. */
    static Type item(Type type) {
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        return type instanceof Class ? raw(type).getComponentType()
                : ((ParameterizedType) type).getActualTypeArguments()[0];
    }

    static boolean isNode(Type type) {
        return raw(type).getName().endsWith("Node");
    }

    /** The fields that lead from a node to the next ones. */
    static Field[] links(Class<?> node) throws NoSuchFieldException {
        return node.getName().endsWith("ListNode") ? new Field[] {field(node, "next")}
                : new Field[] {field(node, "left"), field(node, "right")};
    }

    static Field field(Class<?> node, String name) throws NoSuchFieldException {
        Field field = node.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
