import java.util.Arrays;

/** {@code StressSampler CLASS [ARGUMENT...]} runs a class, and prints its busy threads' stacks many times a second. */
public final class StressSampler {
    private static final int INTERVAL_MILLIS = 20;

    private StressSampler() {
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Thread sampler = new Thread(StressSampler::sample);
        sampler.setDaemon(true);
        sampler.start();
        StressMain.invoke(Class.forName(args[0]), Arrays.copyOfRange(args, 1, args.length));
    }

    private static void sample() {
        try {
            while (true) {
                Thread.sleep(INTERVAL_MILLIS);
                Thread[] threads = new Thread[Thread.activeCount()];
                for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
                    if (thread != Thread.currentThread() && thread.getState() == Thread.State.RUNNABLE) {
                        print(thread.getStackTrace());
                    }
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private static void print(StackTraceElement[] frames) {
        StringBuilder stack = new StringBuilder("Stack (most recent call first):");
        for (StackTraceElement frame : frames) {
            stack.append("\n\tat ").append(frame);
        }
        System.err.println(stack);
    }
}
