import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * ManyInputs CLASSES MAIN FILE...: runs the program on each file, with its classes loaded afresh, and
 * prints one line of output for each. It ends at the first run that fails or takes a second.
 */
public class ManyInputs {
    static volatile boolean returned;

    static void runMain(URL classes, String name) {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, ClassLoader.getPlatformClassLoader())) {
            Method main = loader.loadClass(name).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            int threads = Thread.activeCount();
            main.invoke(null, (Object) new String[0]);
            returned = Thread.activeCount() <= threads;
        } catch (Exception failure) {
            returned = false;
        }
    }

    public static void main(String[] arguments) throws Exception {
        URL classes = new File(arguments[0]).toURI().toURL();
        PrintStream lines = System.out;
        for (int i = 2; i < arguments.length; i++) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new FileInputStream(arguments[i]));
            System.setOut(new PrintStream(output));
            returned = false;
            Thread program = new Thread(() -> runMain(classes, arguments[1]));
            program.start();
            program.join(1000);
            if (!returned) {
                break;
            }
            lines.println("gridlab-output " + output.toString().replaceAll("\\s", " "));
        }
        Runtime.getRuntime().halt(0);
    }
}
