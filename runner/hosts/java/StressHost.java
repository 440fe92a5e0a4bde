import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The warm host for Java: {@code StressHost ON_EXIT CLASSES MAIN [ARGUMENT...]}. It runs each case in this JVM,
 * with its static state made anew. docs/architecture.md describes the protocol.
 *
 * <p>ON_EXIT says what {@code System.exit} does. With {@code unwind} it throws an error, and this JVM serves the
 * next case. With {@code stop}, for a program that could catch the error, the thread stops and this JVM is replaced.
 */
public final class StressHost {
    private static final long NO_SEED = -1;
    private static final long SPENT = 1;
    private static final long SHARED_PROCESS = 4;
    /** A larger input gets freshly loaded classes, so that it is as slow at first as on a judge. */
    private static final int LARGEST_FOR_KEPT_CLASSES = 16 << 10;
    private static final int RUNNING = -1;
    private static final int JOIN_MILLIS = 5;
    private static final int BUFFER_BYTES = 8192;

    private static final InputStream STDIN = new FileInputStream(FileDescriptor.in);
    private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final Properties PROPERTIES = System.getProperties();
    private static final AtomicLong ANSWERED_RUNS = new AtomicLong();
    private static final BlockingQueue<Long> EXITED_RUNS = new LinkedBlockingQueue<>();

    private static boolean unwindsOnExit;
    private static volatile int exitStatus;
    private static volatile long startNanos;
    private static OutputStream replies;

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (exitStatus == RUNNING) {
                super.uncaughtException(thread, error);
            }
        }
    };

    private StressHost() {
    }

    /** Stands in for {@code System.exit}. Nothing that other threads print after it counts. */
    public static synchronized void exit(int status) {
        if (exitStatus == RUNNING) {
            exitStatus = status & 0xFF;
            EXITED_RUNS.add(ANSWERED_RUNS.get());
        }
        while (!unwindsOnExit) {
            LockSupport.park();
        }
        throw new Error("System.exit");
    }

    /** Starts the thread that runs the cases, and answers for a run that has exited and yet does not end. */
    public static void main(String[] args) throws IOException, InterruptedException {
        unwindsOnExit = "unwind".equals(args[0]);
        replies = new FileOutputStream(channel("STRESS_REPLIES", "/dev/fd/201"));
        new Thread(THREADS, () -> {
            try {
                serve(args);
            } catch (IOException | InterruptedException | IllegalAccessException cannotServe) {
                Runtime.getRuntime().halt(0);
            }
        }, "main").start();
        while (true) {
            long run = EXITED_RUNS.take();
            if (run == ANSWERED_RUNS.get()) {
                Thread.sleep(unwindsOnExit ? 2 * JOIN_MILLIS : 0);
                answer(run, true);
            }
        }
    }

    private static void serve(String[] args) throws IOException, InterruptedException, IllegalAccessException {
        Map<String, byte[]> classes = StressLoader.readClasses(Paths.get(args[1], "fresh"));
        StressKeptClasses keptClasses = StressKeptClasses.in(Paths.get(args[1], "kept"));
        DataInputStream requests = new DataInputStream(new FileInputStream(channel("STRESS_REQUESTS", "/dev/fd/200")));
        ByteBuffer request = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());
        // No process id: the cases run in this process itself.
        reply(0, 0, 0);
        for (long run = 0;; run++) {
            requests.readFully(request.array());
            String[] arguments = Arrays.copyOfRange(args, 3, args.length);
            if (request.getLong(0) != NO_SEED) {
                arguments[arguments.length - 1] = Long.toString(request.getLong(0));
            }
            startNanos = System.nanoTime();
            if (keptClasses != null) {
                keptClasses.clear();
            }
            StressKeptClasses kept = STDIN.available() > LARGEST_FOR_KEPT_CLASSES ? null : keptClasses;
            ClassLoader loader = kept == null ? new StressLoader(classes) : kept.loader;
            beginRun(loader);
            awaitOtherThreads(invokeMain(loader, kept, args[2], arguments));
            answer(run, isSpent());
        }
    }

    /** On Windows, a variable names a pipe in place of the descriptor. */
    private static String channel(String variable, String descriptor) {
        return System.getenv().getOrDefault(variable, descriptor);
    }

    /** Replies for a run, unless the other thread has done so. */
    private static void answer(long run, boolean isSpent) throws IOException {
        if (ANSWERED_RUNS.compareAndSet(run, run + 1)) {
            long micros = (System.nanoTime() - startNanos) / 1000;
            reply(exitStatus << Byte.SIZE, micros, SHARED_PROCESS | (isSpent ? SPENT : 0));
        }
    }

    private static void reply(long status, long micros, long flags) throws IOException {
        ByteBuffer message = ByteBuffer.allocate(4 * Long.BYTES).order(ByteOrder.nativeOrder());
        replies.write(message.putLong(status).putLong(micros).putLong(0).putLong(flags).array());
    }

    /** Whether the last case left something that would reach the next one. */
    private static boolean isSpent() {
        return THREADS.activeCount() > 1 || !FileDescriptor.in.valid() || !FileDescriptor.out.valid();
    }

    private static void beginRun(ClassLoader loader) {
        exitStatus = RUNNING;
        System.setIn(new BufferedInputStream(new FilterInputStream(STDIN) {
            @Override
            public void close() {
                // The descriptor serves the next case too.
            }
        }));
        System.setProperties((Properties) PROPERTIES.clone());
        System.setOut(standardStream(STDOUT));
        System.setErr(standardStream(STDERR));
        Thread.currentThread().setContextClassLoader(loader);
    }

    private static void awaitOtherThreads(int mainStatus) throws InterruptedException {
        // The program may have interrupted this thread.
        Thread.interrupted();
        for (Thread thread = nextUserThread(); thread != null; thread = nextUserThread()) {
            thread.join(JOIN_MILLIS);
            if (exitStatus != RUNNING) {
                thread.join(JOIN_MILLIS);
                return;
            }
        }
        exitStatus = exitStatus == RUNNING ? mainStatus : exitStatus;
    }

    private static Thread nextUserThread() {
        Thread[] threads = new Thread[THREADS.activeCount() + 1];
        for (int index = THREADS.enumerate(threads) - 1; index >= 0; index--) {
            if (!threads[index].isDaemon() && threads[index] != Thread.currentThread()) {
                return threads[index];
            }
        }
        return null;
    }

    /** Returns the exit status, unless the program has called {@link #exit}. */
    private static int invokeMain(ClassLoader loader, StressKeptClasses kept, String mainClass, String[] arguments) {
        Throwable error;
        try {
            if (kept != null) {
                kept.initialize();
            }
            StressMain.invoke(loader.loadClass(mainClass), arguments);
            return 0;
        } catch (InvocationTargetException wrapper) {
            error = wrapper.getCause();
        } catch (ReflectiveOperationException | Error failure) {
            error = failure;
        }
        THREADS.uncaughtException(Thread.currentThread(), error);
        return 1;
    }

    /** A stream that buffers and flushes as {@code System.out} does, and never closes its descriptor. */
    private static PrintStream standardStream(OutputStream descriptor) {
        OutputStream untilExit = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (exitStatus == RUNNING) {
                    descriptor.write(bytes, offset, length);
                }
            }
        };
        return new PrintStream(new BufferedOutputStream(untilExit, BUFFER_BYTES), true);
    }
}
