import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Sampler CLASS: runs its main, and prints the line that each running thread is on every 10 ms. */
public class Sampler {
    static void printSample(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getModuleName() == null && !frame.getClassName().startsWith("kotlin.")) {
                if (!"Sampler.java".equals(frame.getFileName())) {
                    System.err.print("\ngridlab-sample " + frame.getLineNumber() + "\n");
                }
                return;
            }
        }
    }

    static void printSamples() {
        while (true) {
            Thread.getAllStackTraces().forEach((thread, stack) -> {
                if (thread.getState() == Thread.State.RUNNABLE) {
                    printSample(stack);
                }
            });
            java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
        }
    }

    /** From Java 25, main need not be static or take arguments. */
    static void runMain(Class<?> program) throws ReflectiveOperationException {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = program.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Thread sampler = new Thread(Sampler::printSamples);
        sampler.setDaemon(true);
        sampler.start();
        runMain(Class.forName(arguments[0]));
    }
}
