package judge_harness;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Scanner;
import java.util.StringTokenizer;

/** Starts a main class, given its name and its arguments. */
public final class JudgeStart {
    private static final String[] KOTLIN_LIBRARY = {
        "jvm.internal.Intrinsics", "text.StringsKt", "collections.CollectionsKt", "collections.ArraysKt",
        "ranges.RangesKt", "ranges.IntRange", "io.ConsoleKt", "io.LineReader",
    };

    public static void main(String[] args) throws Throwable {
        prepare(new File(System.getProperty("java.class.path").split(File.pathSeparator)[0]));
        if (args[0].equals("judge_harness.JudgeHarness")) {
            link(args[0]);
            for (Class<?> part : Class.forName(args[0]).getDeclaredClasses()) {
                link(part.getName());
            }
        }
        // The judge may stop the JVM here, and go on in a copy of it for each case.
        new File("/dev/null/judge-snapshot").mkdir();
        if (args.length == 2 && args[1].equals("--judge-generator")) {
            args = withArgumentsFromStdin(args[0]);
        }

        try {
            start(Class.forName(args[0]), Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    /** Readies the JVM for a snapshot. Gives the text in which to look for the names that these classes use. */
    static String prepare(File classes) throws IOException {
        fixSalt();
        String names = classFiles(classes);
        // This package tells when the JVM started, and the ids that its threads had then.
        if (names.contains("java/lang/management")) {
            new File("/dev/null/judge-no-snapshot").mkdir();
        }
        rehearse(names);
        return names;
    }

    /** As the launcher of Java 25 does, where `main` need not be static or have a parameter. */
    private static void start(Class<?> owner, String[] args) throws ReflectiveOperationException {
        Method main = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean takesArgs = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
            boolean isBetter = main == null || Modifier.isPrivate(main.getModifiers())
                || takesArgs && !Modifier.isPrivate(method.getModifiers());
            if (method.getName().equals("main") && (takesArgs || method.getParameterCount() == 0) && isBetter) {
                main = method;
            }
        }
        Object receiver = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            receiver = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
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

    /** A generator's arguments change with every run, so they come after the snapshot. Stdin is a file. */
    private static String[] withArgumentsFromStdin(String mainClass) throws IOException {
        byte[] bytes = new byte[System.in.available()];
        new DataInputStream(System.in).readFully(bytes);
        return mainClass.concat("\0").concat(new String(bytes, StandardCharsets.UTF_8)).split("\0");
    }

    /** The bytes of the submission's classes, as text in which to look for the names that they use. */
    private static String classFiles(File file) throws IOException {
        if (file.isFile()) {
            try (DataInputStream stream = new DataInputStream(new FileInputStream(file))) {
                byte[] bytes = new byte[(int) file.length()];
                stream.readFully(bytes);
                return new String(bytes, StandardCharsets.ISO_8859_1);
            }
        }
        StringBuilder all = new StringBuilder();
        for (File inner : file.getName().equals("judge_harness") ? new File[0] : file.listFiles()) {
            all.append(classFiles(inner));
        }
        return all.toString();
    }

    /** Loads and checks a class, and runs none of its code. */
    private static void link(String name) {
        try {
            Class.forName(name, false, JudgeStart.class.getClassLoader()).getDeclaredMethods();
        } catch (ClassNotFoundException | LinkageError absent) {
            // It only saves time.
        }
    }

    /** The first use of each of these takes longer than a small case does. */
    private static void rehearse(String names) throws IOException {
        byte[] input = {'1', ' ', '2', '\n'};
        new StringTokenizer(new BufferedReader(new InputStreamReader(new ByteArrayInputStream(input))).readLine());
        new PrintWriter(new BufferedWriter(new OutputStreamWriter(new ByteArrayOutputStream())), true).println(1);
        new PrintStream(new ByteArrayOutputStream()).println(1);
        link("java.lang.Shutdown");
        link("judge_harness.Absent");
        if (names.contains("java/util/Scanner")) {
            new Scanner(new ByteArrayInputStream(input)).nextInt();
        }
        if (names.contains("java/util/Random")) {
            new java.util.Random(Long.parseLong("1")).nextInt(2);
        }
        if (names.contains("StringConcatFactory")) {
            new StringTokenizer(input.length + " " + names.length() + " " + names.substring(0, 1));
        }
        if (names.contains("LambdaMetafactory")) {
            Arrays.stream(new int[] {2, 1}).boxed().sorted((a, b) -> a - b + input[0]).mapToInt(Integer::intValue).sum();
        }
        if (names.contains("kotlin/Metadata")) {
            for (String name : KOTLIN_LIBRARY) {
                link("kotlin.".concat(name));
            }
        }
    }
}
