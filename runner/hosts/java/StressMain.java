import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Finds and calls a class's {@code main} as this JVM's launcher would. */
final class StressMain {
    /** From this version on, {@code main} need not be public or static, or take arguments. */
    private static final double FLEXIBLE_SINCE = 25;
    private static final double VERSION = Double.parseDouble(System.getProperty("java.specification.version"));

    private StressMain() {
    }

    static void invoke(Class<?> program, String[] arguments) throws ReflectiveOperationException {
        Method main = find(program, String[].class);
        if (main == null && VERSION >= FLEXIBLE_SINCE) {
            main = find(program);
        }
        if (main == null) {
            throw new NoSuchMethodException("main");
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    private static Method find(Class<?> program, Class<?>... parameters) {
        if (program == null) {
            return null;
        }
        try {
            Method main = program.getDeclaredMethod("main", parameters);
            int modifiers = main.getModifiers();
            boolean isClassic = Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers);
            boolean canStart = VERSION >= FLEXIBLE_SINCE ? !Modifier.isPrivate(modifiers) : isClassic;
            return canStart ? main : null;
        } catch (NoSuchMethodException notDeclaredHere) {
            return find(program.getSuperclass(), parameters);
        }
    }
}
