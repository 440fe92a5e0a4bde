import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;

/**
 * The harness for a Java method: {@code StressFunction CLASS METHOD PARAMETERS}. It reads one JSON value on a line
 * for each argument, and prints the result as JSON.
 */
public final class StressFunction {
    private StressFunction() {
    }

    /** Throws whatever the method throws. */
    public static void main(String[] args) throws Throwable {
        PrintStream answer = System.out;
        System.setOut(System.err);
        // The warm host gives each case a loader of its own.
        Class<?> owner = Thread.currentThread().getContextClassLoader().loadClass(args[0]);
        Method method = find(owner, args[1], Integer.parseInt(args[2]));
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (int place = 0; place < types.length; place++) {
            arguments[place] = new StressReader(lines.readLine()).read(types[place]);
        }

        StressWriter json = new StressWriter();
        Object result = invoke(owner, method, arguments);
        if (method.getReturnType() == void.class) {
            json.write(arguments[0], types[0]);
        } else {
            json.write(result, method.getGenericReturnType());
        }
        byte[] line = (json + "\n").getBytes(StandardCharsets.UTF_8);
        answer.write(line, 0, line.length);
        answer.flush();
    }

    private static Method find(Class<?> owner, String name, int parameters) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == parameters;
            if (fits && (found == null || Modifier.isPublic(method.getModifiers()))) {
                found = method;
            }
        }
        return found;
    }

    private static Object invoke(Class<?> owner, Method method, Object[] arguments) throws Throwable {
        try {
            Object instance = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            method.setAccessible(true);
            return method.invoke(instance, arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }
}
