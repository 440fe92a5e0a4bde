import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The edits that the host makes to a class file (JVM specification, chapter 4). */
final class StressClassFile {
    /** What the static initializer is renamed to, so that it can be called again. It is as long as the real name. */
    static final String INITIALIZER = "$clinit$";

    private static final int POOL_COUNT_OFFSET = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    /** The size of a constant after its tag, by tag. */
    private static final int[] CONSTANT_BYTES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final byte[] bytes;
    private final ByteBuffer file;
    /** Where each constant starts. */
    private final int[] starts;
    private final int poolEnd;

    StressClassFile(byte[] original) {
        bytes = original.clone();
        file = ByteBuffer.wrap(bytes);
        starts = new int[file.getChar(POOL_COUNT_OFFSET)];
        int end = POOL_COUNT_OFFSET + 2;
        int index = 1;
        while (index < starts.length) {
            int tag = bytes[end];
            starts[index] = end;
            end += 1 + CONSTANT_BYTES[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        poolEnd = end;
    }

    /** Adds the host to the constant pool, as the owner of every reference to {@code System.exit}. */
    byte[] withExitRedirected() throws IOException {
        for (int start : starts) {
            if (bytes[start] == METHOD
                    && "java/lang/System".equals(nameOf(file.getChar(start + 1)))
                    && "exit".equals(nameOf(file.getChar(start + 3)))) {
                file.putChar(start + 1, (char) (starts.length + 1));
            }
        }
        file.putChar(POOL_COUNT_OFFSET, (char) (starts.length + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(bytes, 0, poolEnd);
        out.writeByte(UTF8);
        out.writeUTF(StressHost.class.getName());
        out.writeByte(CLASS);
        out.writeShort(starts.length);
        out.write(bytes, poolEnd, bytes.length - poolEnd);
        return patched.toByteArray();
    }

    boolean hasInitializer() {
        return find("<clinit>") > 0;
    }

    /** The fields of an interface must be final, and an enum's constants are kept by the library too. */
    boolean isPlainClass() {
        return !Modifier.isInterface(file.getChar(poolEnd)) && find("java/lang/Enum") == 0;
    }

    /** Makes the static initializer an ordinary method, and lets it set the static fields that were final. */
    byte[] withCallableInitializer() {
        byte[] name = INITIALIZER.getBytes(StandardCharsets.UTF_8);
        System.arraycopy(name, 0, bytes, starts[find("<clinit>")] + 3, name.length);
        int constantValue = find("ConstantValue");
        // After the pool come the flags, this class, its parent, its interfaces and its fields.
        file.position(poolEnd + 8 + 2 * file.getChar(poolEnd + 6));
        for (int fields = file.getChar(); fields > 0; fields--) {
            int start = file.position();
            boolean isConstant = false;
            file.position(start + 6);
            for (int attributes = file.getChar(); attributes > 0; attributes--) {
                isConstant |= file.getChar() == constantValue;
                int length = file.getInt();
                file.position(file.position() + length);
            }
            if (Modifier.isStatic(file.getChar(start)) && !isConstant) {
                file.putChar(start, (char) (file.getChar(start) & ~Modifier.FINAL));
            }
        }
        return bytes;
    }

    /** The number of the constant with this text, or 0. */
    private int find(String text) {
        for (int index = 1; index < starts.length; index++) {
            if (bytes[starts[index]] == UTF8 && text.equals(textOf(index))) {
                return index;
            }
        }
        return 0;
    }

    /** The name in a class or name-and-type constant. */
    private String nameOf(int constant) {
        return textOf(file.getChar(starts[constant] + 1));
    }

    private String textOf(int constant) {
        return new String(bytes, starts[constant] + 3, file.getChar(starts[constant] + 1), StandardCharsets.UTF_8);
    }
}
