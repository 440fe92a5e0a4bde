import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/** {@code javac} as a program for the warm host. Each line of its input is an argument. */
public final class StressCompiler {
    private static final int NO_COMPILER = 9;

    private StressCompiler() {
    }

    public static void main(String[] args) {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        String[] arguments = input.lines().toArray(String[]::new);
        javax.tools.JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        int status = javac == null ? NO_COMPILER : javac.run(null, System.out, System.err, arguments);
        // On a busy machine an exit can end the host, and its folder with the new classes goes too.
        if (status != 0) {
            System.exit(status);
        }
    }
}
