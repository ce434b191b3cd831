import java.lang.reflect.Method;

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

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Method main = Class.forName(arguments[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        Thread sampler = new Thread(Sampler::printSamples);
        sampler.setDaemon(true);
        sampler.start();
        main.invoke(null, (Object) new String[0]);
    }
}
