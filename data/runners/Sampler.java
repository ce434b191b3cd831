import java.lang.reflect.Method;

/** Sampler CLASS: runs its main, and prints the line that it is on every 10 ms. */
public class Sampler {
    static void printSamples(Thread program) {
        while (program.isAlive()) {
            for (StackTraceElement frame : program.getStackTrace()) {
                if (frame.getModuleName() == null && !frame.getClassName().startsWith("kotlin.")) {
                    if (!"Sampler.java".equals(frame.getFileName())) {
                        System.err.print("\ngridlab-sample " + frame.getLineNumber() + "\n");
                    }
                    break;
                }
            }
            java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
        }
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Method main = Class.forName(arguments[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        Thread program = Thread.currentThread();
        new Thread(() -> printSamples(program)).start();
        main.invoke(null, (Object) new String[0]);
    }
}
