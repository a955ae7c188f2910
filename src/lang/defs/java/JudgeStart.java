package judge_harness;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Scanner;
import java.util.StringTokenizer;

/** Starts a main class, given its name and its arguments. */
public final class JudgeStart {
    public static void main(String[] args) throws Throwable {
        fixSalt();
        if (args[0].equals("judge_harness.JudgeHarness")) {
            Class.forName(args[0]).getDeclaredMethods();
        } else {
            rehearseInputAndOutput();
        }
        // Every copy would otherwise load this as it ends.
        Class.forName("java.lang.Shutdown");
        // The judge may stop the JVM here, and go on in a copy of it for each case.
        new File("/dev/null/judge-snapshot").mkdir();

        Method main = Class.forName(args[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    /** The order of `Map.of` and `Set.of` goes by a number that the JVM takes from the clock. */
    private static void fixSalt() {
        try {
            Class<?> owner = Class.forName("java.util.ImmutableCollections");
            // By reflection, since naming the class gets a warning that cannot be turned off.
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field field = unsafe.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            Object instance = field.get(null);
            Method offset = unsafe.getMethod("staticFieldOffset", Field.class);
            unsafe.getMethod("putLong", Object.class, long.class, long.class)
                .invoke(instance, owner, offset.invoke(instance, owner.getDeclaredField("SALT32L")), 0x243F6A88L);
            unsafe.getMethod("putBoolean", Object.class, long.class, boolean.class)
                .invoke(instance, owner, offset.invoke(instance, owner.getDeclaredField("REVERSE")), false);
        } catch (ReflectiveOperationException | RuntimeException unknown) {
            // Another release keeps it elsewhere, or has none.
        }
    }

    /** Loads what most programs use, which takes longer than a small case does. */
    private static void rehearseInputAndOutput() throws Exception {
        byte[] input = {'1', ' ', '2', '\n'};
        new StringTokenizer(new BufferedReader(new InputStreamReader(new ByteArrayInputStream(input))).readLine());
        new Scanner(new ByteArrayInputStream(input)).nextInt();
        new PrintWriter(new BufferedWriter(new OutputStreamWriter(new ByteArrayOutputStream())), true).println(1);
        new PrintStream(new ByteArrayOutputStream()).println(1);
    }
}
