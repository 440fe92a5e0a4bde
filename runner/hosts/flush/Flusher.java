import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UnsupportedEncodingException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a program so that SIGTERM flushes its writers: {@code Flusher CLASSES MAIN [ARGUMENT...]}. What it then
 * prints is what it had left in a buffer.
 *
 * <p>Java keeps no list of writers, so the program's classes are loaded with the subclasses below in place of the
 * library's. "Flusher$" is as long as "java/io/", so nothing else in a class file has to move.
 */
public final class Flusher extends ClassLoader {
    private static final String BUFFERED = "java/io/(?=(Print|Buffered|OutputStream)Writer|BufferedOutputStream)";
    private static final long POLL_NANOS = 50_000_000;
    private static final Deque<Flushable> WRITERS = new ConcurrentLinkedDeque<>();

    private final Path classes;

    private Flusher(Path classes) {
        this.classes = classes;
    }

    /** Runs the program. */
    public static void main(String[] args) throws ReflectiveOperationException {
        WRITERS.push(System.out);
        Runtime.getRuntime().addShutdownHook(new Thread(Flusher::flushAll));
        if (System.getProperty("os.name").startsWith("Windows")) {
            Thread watcher = new Thread(Flusher::awaitFile);
            watcher.setDaemon(true);
            watcher.start();
        }
        StressMain.invoke(new Flusher(Paths.get(args[0])).loadClass(args[1]), Arrays.copyOfRange(args, 2, args.length));
    }

    /** Windows has no SIGTERM, so stress makes a file. */
    private static void awaitFile() {
        while (!Files.exists(Paths.get(".stress-flush"))) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        System.exit(0);
    }

    private static void flushAll() {
        for (Flushable writer : WRITERS) {
            try {
                writer.flush();
            } catch (IOException closed) {
                // Closing it flushed it.
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] file = Files.readAllBytes(classes.resolve(name.replace('.', '/') + ".class"));
            String patched = new String(file, StandardCharsets.ISO_8859_1).replaceAll(BUFFERED, "Flusher\\$");
            return defineClass(name, patched.getBytes(StandardCharsets.ISO_8859_1), 0, file.length);
        } catch (IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
    }

    public static class PrintWriter extends java.io.PrintWriter {
        {
            WRITERS.push(out);
        }

        public PrintWriter(Writer out) {
            super(out);
        }

        public PrintWriter(Writer out, boolean flushesLines) {
            super(out, flushesLines);
        }

        public PrintWriter(OutputStream out) {
            super(out);
        }

        public PrintWriter(OutputStream out, boolean flushesLines) {
            super(out, flushesLines);
        }

        public PrintWriter(String file) throws IOException {
            super(file);
        }
    }

    public static class BufferedWriter extends java.io.BufferedWriter {
        {
            WRITERS.push(super::flush);
        }

        public BufferedWriter(Writer out) {
            super(out);
        }

        public BufferedWriter(Writer out, int size) {
            super(out, size);
        }
    }

    public static class OutputStreamWriter extends java.io.OutputStreamWriter {
        {
            WRITERS.push(super::flush);
        }

        public OutputStreamWriter(OutputStream out) {
            super(out);
        }

        public OutputStreamWriter(OutputStream out, Charset charset) {
            super(out, charset);
        }

        public OutputStreamWriter(OutputStream out, String charset) throws UnsupportedEncodingException {
            super(out, charset);
        }
    }

    public static class BufferedOutputStream extends java.io.BufferedOutputStream {
        {
            WRITERS.push(super::flush);
        }

        public BufferedOutputStream(OutputStream out) {
            super(out);
        }

        public BufferedOutputStream(OutputStream out, int size) {
            super(out, size);
        }
    }
}
