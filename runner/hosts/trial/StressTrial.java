/**
 * Appended to a source with switched edits, which is why it imports nothing. It reads the order that
 * runner/src/api/trial.rs writes. With a static initializer here, the host could not keep the classes between runs.
 */
final class StressTrial {
    private static final int STEPS_BETWEEN_CHECKS = 1 << 14;
    private static final int MOST_VALUES = 2000;
    private static final int LONGEST_VALUE = 80;

    private static boolean hasOrder;
    private static int edit;
    private static long nanos;
    private static java.util.BitSet noted;
    private static int steps;
    private static int values;
    private static long start;

    private StressTrial() {
    }

    /** Ends a run without ending the JVM, which takes long to start again. */
    private static final class OutOfTime extends Error {
        private static final long serialVersionUID = 1;
    }

    /** The number of the edit that is switched on; 0 for none. */
    static int edit() {
        if (!hasOrder) {
            String[] order = readOrder();
            edit = Integer.parseInt(order[0]);
            nanos = Long.parseLong(order[1]) * 1000;
            noted = "1".equals(order[2]) ? new java.util.BitSet() : null;
            hasOrder = true;
        }
        return edit;
    }

    /** Notes that a line has been reached, and returns true. */
    static boolean reach(int line) {
        edit();
        if (noted != null && !noted.get(line)) {
            noted.set(line);
            note(Integer.toString(line));
        }
        if (++steps >= STEPS_BETWEEN_CHECKS) {
            checkTime();
        }
        return true;
    }

    /** Notes the value that a variable has at a line. */
    static void watch(int line, String name, Object value) {
        edit();
        if (noted == null || value == null || values++ >= MOST_VALUES) {
            return;
        }
        String text = null;
        if (value.getClass().isArray() && java.lang.reflect.Array.getLength(value) <= LONGEST_VALUE) {
            text = java.util.Arrays.deepToString(new Object[] {value});
            text = text.substring(1, text.length() - 1);
        } else if (value instanceof Number || value instanceof CharSequence || value instanceof Boolean
                || value instanceof Character || value instanceof java.util.Collection
                || value instanceof java.util.Map) {
            text = value.toString();
        }
        if (text != null && text.length() <= LONGEST_VALUE && !text.contains("@")) {
            note(line + " " + name + " " + text.replace('\n', ' '));
        }
    }

    /** Makes a statement of an expression. */
    static void discard(Object value) {
    }

    /** A branch that is never taken, and has whatever type is wanted. */
    static <T> T never() {
        return null;
    }

    private static void checkTime() {
        long now = java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        start = start == 0 ? now : start;
        if (now - start > nanos) {
            throw new OutOfTime();
        }
        steps = 0;
    }

    /** A line is written at once, so that a crash or a kill loses nothing. */
    private static void note(String line) {
        try {
            java.io.OutputStream notes = new java.io.FileOutputStream(".stress-lines", true);
            notes.write((line + "\n").getBytes("UTF-8"));
            notes.close();
        } catch (java.io.IOException cause) {
            throw new java.io.UncheckedIOException(cause);
        }
    }

    private static String[] readOrder() {
        try {
            byte[] order = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get(".stress-trial"));
            return new String(order, "UTF-8").split(" ");
        } catch (java.io.IOException noOrder) {
            return new String[] {"0", Long.toString(Integer.MAX_VALUE), "0"};
        }
    }
}
