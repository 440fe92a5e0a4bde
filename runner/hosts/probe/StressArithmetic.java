/**
 * Arithmetic that reports the first overflow on each line, in the words of GCC's sanitizer. A rewritten class calls it
 * with the number of the line.
 */
public final class StressArithmetic {
    private static final String FILE = System.getProperty("stress.file");
    /** Whether an overflow gives another value than Java's, to show if that value matters. */
    private static final boolean SATURATES = Boolean.getBoolean("stress.saturates");
    private static final boolean[] REPORTED = new boolean[1 << 16];

    private StressArithmetic() {
    }

    public static int add(int a, int b, int line) {
        return fit((long) a + b, a, " + ", b, line);
    }

    public static int subtract(int a, int b, int line) {
        return fit((long) a - b, a, " - ", b, line);
    }

    public static int multiply(int a, int b, int line) {
        return fit((long) a * b, a, " * ", b, line);
    }

    /** Bit tricks may shift into the sign, so only a count that Java would cut down is a mistake. */
    public static int shift(int a, int count, int line) {
        if (count < Integer.SIZE || a == 0) {
            return a << count;
        }
        if (isNew(line)) {
            report(a + " << " + count, "int", line);
        }
        return SATURATES ? Integer.MAX_VALUE : a << count;
    }

    public static long add(long a, long b, int line) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) >= 0 ? sum : overflow(sum, a < 0, a, " + ", b, line);
    }

    public static long subtract(long a, long b, int line) {
        long difference = a - b;
        return ((a ^ b) & (a ^ difference)) >= 0 ? difference : overflow(difference, a < 0, a, " - ", b, line);
    }

    public static long multiply(long a, long b, int line) {
        long product = a * b;
        // An overflow changes the product by a multiple of 2^64, which rounding never does.
        boolean fits = Math.abs((double) a * b - product) < 0x1p63;
        return fits ? product : overflow(product, (a ^ b) < 0, a, " * ", b, line);
    }

    public static int narrow(long value, int line) {
        if (value != (int) value && isNew(line)) {
            report(String.valueOf(value), "int", line);
        }
        return SATURATES ? saturate(value) : (int) value;
    }

    /** Java saturates this conversion itself, so here the other value is the wrapped one. */
    public static int narrow(double value, int line) {
        if ((long) value != (int) value && isNew(line)) {
            report(String.valueOf(value), "int", line);
        }
        return SATURATES ? (int) (long) value : (int) value;
    }

    private static int fit(long exact, int a, String operator, int b, int line) {
        if (exact != (int) exact && isNew(line)) {
            report(a + operator + b, "int", line);
        }
        return SATURATES ? saturate(exact) : (int) exact;
    }

    private static int saturate(long exact) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, exact));
    }

    private static long overflow(long wrapped, boolean isNegative, long a, String operator, long b, int line) {
        if (isNew(line)) {
            report(a + operator + b, "long", line);
        }
        return !SATURATES ? wrapped : isNegative ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private static boolean isNew(int line) {
        return !REPORTED[(char) line];
    }

    private static void report(String value, String type, int line) {
        REPORTED[(char) line] = true;
        System.err.println("(" + FILE + ":" + line + "): runtime error: signed integer overflow: " + value
                + " cannot be represented in type '" + type + "'");
    }
}
