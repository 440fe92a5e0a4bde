import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;

/** Loads a program's classes afresh, with their calls to {@code System.exit} sent to the host. */
final class StressLoader extends ClassLoader {
    private static final String SUFFIX = ".class";
    private static final int POOL_COUNT_OFFSET = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    /** The size of a constant after its tag, by tag (JVM specification, section 4.4). */
    private static final int[] CONSTANT_BYTES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final Map<String, byte[]> classes;

    StressLoader(Map<String, byte[]> classes) {
        this.classes = classes;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
    }

    /** The classes under a folder, by binary name. */
    static Map<String, byte[]> readClasses(Path folder) throws IOException {
        Map<String, byte[]> found = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Iterator<Path> paths = files.iterator(); paths.hasNext();) {
                Path path = paths.next();
                String name = folder.relativize(path).toString().replace('/', '.');
                if (name.endsWith(SUFFIX)) {
                    byte[] bytes = redirectExit(Files.readAllBytes(path));
                    found.put(name.substring(0, name.length() - SUFFIX.length()), bytes);
                }
            }
        }
        return found;
    }

    /** Adds the host to the constant pool, as the owner of every reference to {@code System.exit}. */
    private static byte[] redirectExit(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(POOL_COUNT_OFFSET);
        int[] starts = new int[count];
        int end = POOL_COUNT_OFFSET + 2;
        int index = 1;
        while (index < count) {
            int tag = bytes[end];
            starts[index] = end;
            end += 1 + CONSTANT_BYTES[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        for (int start : starts) {
            if (bytes[start] == METHOD
                    && "java/lang/System".equals(nameOf(file, starts, file.getChar(start + 1)))
                    && "exit".equals(nameOf(file, starts, file.getChar(start + 3)))) {
                file.putChar(start + 1, (char) (count + 1));
            }
        }
        file.putChar(POOL_COUNT_OFFSET, (char) (count + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(bytes, 0, end);
        out.writeByte(UTF8);
        out.writeUTF(StressHost.class.getName());
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }

    /** The name in a class or name-and-type constant. */
    private static String nameOf(ByteBuffer file, int[] starts, int constant) {
        int text = starts[file.getChar(starts[constant] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
