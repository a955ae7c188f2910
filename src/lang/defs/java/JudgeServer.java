package judge_harness;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A warm runtime: one JVM that loads the submission's classes anew for each case. Its arguments are those
 * of a fresh run, from the main class on.
 */
public final class JudgeServer {
    private static final String HARNESS = "judge_harness.JudgeHarness";
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    public static void main(String[] args) throws Exception {
        InputStream start = new FileInputStream("/dev/fd/5");
        OutputStream finish = new FileOutputStream("/dev/fd/6");
        InputStream stdin = new FileInputStream(FileDescriptor.in);
        OutputStream stdout = new FileOutputStream(FileDescriptor.out);
        OutputStream stderr = new FileOutputStream(FileDescriptor.err);
        finish.write(new byte[] {'0', ' ', '0', '\n'});
        while (start.read() >= 0) {
            Output output = new Output(stdout);
            System.setIn(new Input(stdin));
            System.setOut(new PrintStream(output, true));
            System.setErr(new PrintStream(new Output(stderr), true));
            // How much a JVM loses of what was never flushed depends on its release, so a fresh one must decide.
            int status = succeeds(args[0], Arrays.copyOfRange(args, 1, args.length)) && output.isEmpty() ? 0 : 1;
            if (!FileDescriptor.in.valid() || !FileDescriptor.out.valid() || !FileDescriptor.err.valid()) {
                Runtime.getRuntime().halt(status);
            }
            finish.write(new byte[] {(byte) ('0' + status), ' ', '0', '\n'});
        }
    }

    private static boolean succeeds(String mainClass, String[] args) {
        ClassLoader loader = new CaseLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            if (mainClass.equals(HARNESS)) {
                return (Integer) Class.forName(HARNESS).getMethod("run", String[].class).invoke(null, (Object) args) == 0;
            }
            Method main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
                return false;
            }
            main.setAccessible(true);
            main.invoke(null, (Object) args);
            joinOtherThreads();
            return true;
        } catch (Throwable thrown) {
            return false;
        } finally {
            Thread.interrupted();
        }
    }

    /** As a JVM does before it ends. */
    private static void joinOtherThreads() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount() + 16];
        for (int left = Thread.enumerate(threads); left > 0; left--) {
            Thread thread = threads[left - 1];
            if (thread != Thread.currentThread() && !thread.isDaemon()) {
                thread.join();
                left = Thread.enumerate(threads) + 1;
            }
        }
    }

    /** Loads all of the class path itself, so that no static field outlives a case. */
    private static final class CaseLoader extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        CaseLoader() {
            super(getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classFile(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static synchronized byte[] classFile(String name) throws ClassNotFoundException {
        if (!CLASS_FILES.containsKey(name)) {
            try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/').concat(".class"))) {
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                byte[] buffer = new byte[8192];
                for (int length = file.read(buffer); length >= 0; length = file.read(buffer)) {
                    bytes.write(buffer, 0, length);
                }
                CLASS_FILES.put(name, bytes.toByteArray());
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
        return CLASS_FILES.get(name);
    }

    /** Closing it leaves the descriptor open for the next case. */
    private static final class Input extends BufferedInputStream {
        Input(InputStream shared) {
            super(shared);
        }

        @Override
        public void close() throws IOException {
            in = null;
            super.close();
        }
    }

    /** The same for output. The print stream around it refuses to write once it is closed. */
    private static final class Output extends BufferedOutputStream {
        Output(OutputStream shared) {
            super(shared, 8192);
        }

        boolean isEmpty() {
            return count == 0;
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
