package judge_harness;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test method through the JUnit Platform, with all its parameters or repetitions. */
public final class JudgeTests implements TestExecutionListener {
    private static final int MOST_FRAMES = 8;
    private static final int MOST_CAUSES = 4;
    private static Path sources;
    private static Path classes;

    private Throwable failure;
    private String failedAs = "";
    private String skipped;
    private boolean hasPassed;
    private boolean hasRun;

    /** Running it loads JUnit before the snapshot is taken. */
    static final class Rehearsal {
        @BeforeEach
        void before() {}

        @Test
        void test() {
            Assertions.assertEquals(1, 1);
            Assertions.assertThrows(AssertionError.class, () -> Assertions.assertEquals("a", "b"));
        }
    }

    /** The arguments are the folders of the sources and of the classes, and then perhaps `--list` and the tests. */
    public static void main(String[] args) throws Exception {
        sources = Paths.get(args[0]);
        classes = Paths.get(args[1]);
        if (args.length > 2) {
            JudgeListing.list(sources, Arrays.copyOfRange(args, 3, args.length));
        }
        String names = JudgeStart.prepare(classes.toFile());
        Launcher launcher = LauncherFactory.create();
        new JudgeTests().run(launcher, Rehearsal.class.getName() + ".test");
        if (names.contains("org/assertj/")) {
            rehearseAssertj();
        }
        // The judge may stop the JVM here, and go on in a copy of it for each test.
        new File("/dev/null/judge-snapshot").mkdir();

        JudgeReport report = new JudgeReport();
        report.add(report.test, "", new JudgeTests().run(launcher, report.test));
        report.finish();
    }

    private static void rehearseAssertj() {
        try {
            Method assertThat = Class.forName("org.assertj.core.api.Assertions").getMethod("assertThat", String.class);
            Class.forName("org.assertj.core.api.Assert").getMethod("isEqualTo", Object.class).invoke(assertThat.invoke(null, ""), "");
        } catch (ReflectiveOperationException | LinkageError absent) {
            // It only saves time.
        }
    }

    /** Gives the XML of its result. */
    private String run(Launcher launcher, String test) throws IOException {
        launcher.execute(LauncherDiscoveryRequestBuilder.request().selectors(select(test)).build(), this);
        if (failure instanceof OutOfMemoryError) {
            throw (OutOfMemoryError) failure;
        }
        if (failure != null) {
            boolean isAssertion = failure instanceof AssertionError;
            String message = isAssertion && failure.getMessage() != null ? failure.getMessage() : failure.toString();
            return JudgeReport.result(isAssertion ? "failure" : "error", failedAs + message, trace(failure));
        }
        // An assumption may rule out some of its parameters.
        if (skipped != null && !hasPassed) {
            return skipped;
        }
        return hasRun ? "" : JudgeReport.result("skipped type=\"condition\"", "JUnit does not take it for a test", "");
    }

    /** `test` is a package, classes from the outermost in, and a method. */
    private static List<DiscoverySelector> select(String test) {
        String[] parts = test.split("\\.");
        List<Class<?>> around = new ArrayList<>();
        Class<?> owner = null;
        for (int end = 1; end < parts.length; end++) {
            String part = parts[end - 1];
            if (owner == null) {
                owner = ReflectionSupport.tryToLoadClass(String.join(".", Arrays.copyOf(parts, end))).toOptional().orElse(null);
                continue;
            }
            around.add(owner);
            owner = ReflectionSupport.findNestedClasses(owner, it -> it.getSimpleName().equals(part)).get(0);
            if (Modifier.isStatic(owner.getModifiers())) {
                around.clear();
            }
        }
        List<DiscoverySelector> selectors = new ArrayList<>();
        String name = parts[parts.length - 1];
        for (Method method : ReflectionSupport.findMethods(owner, it -> it.getName().equals(name), HierarchyTraversalMode.TOP_DOWN)) {
            selectors.add(around.isEmpty()
                ? DiscoverySelectors.selectMethod(owner, method)
                : DiscoverySelectors.selectNestedMethod(around, owner, method));
        }
        return selectors;
    }

    @Override
    public void executionSkipped(TestIdentifier identifier, String reason) {
        skipped = JudgeReport.result("skipped type=\"condition\"", reason, "");
    }

    @Override
    public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            hasPassed |= identifier.isTest();
            hasRun |= hasPassed || identifier.getSource().orElse(null) instanceof MethodSource;
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            skipped = JudgeReport.result("skipped", result.getThrowable().map(Throwable::getMessage).orElse(""), "");
        } else if (failure == null) {
            failure = result.getThrowable().orElseGet(AssertionError::new);
            failedAs = isRepeated(identifier) ? identifier.getDisplayName() + ": " : "";
        }
    }

    private static boolean isRepeated(TestIdentifier identifier) {
        return identifier.isTest() && identifier.getLegacyReportingName().endsWith("]");
    }

    /** The frames of the tests and of the student's code, each with its line of source. */
    private static String trace(Throwable error) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int depth = 0; error != null && depth < MOST_CAUSES; depth++, error = error.getCause()) {
            text.append(depth == 0 ? "" : "Caused by: ").append(error.toString().replace("org.opentest4j.", "").trim()).append('\n');
            List<StackTraceElement> frames = new ArrayList<>();
            for (StackTraceElement frame : error.getStackTrace()) {
                if (!frames.contains(frame) && frames.size() < MOST_FRAMES && isCompiledHere(frame.getClassName())) {
                    frames.add(frame);
                    text.append("  at " + frame.getClassName() + "." + frame.getMethodName());
                    text.append("(" + frame.getFileName() + ":" + frame.getLineNumber() + ")\n" + sourceLine(frame));
                }
            }
        }
        return text.toString();
    }

    private static boolean isCompiledHere(String name) {
        return !name.startsWith("judge_harness.") && new File(classes.toFile(), name.replace('.', '/') + ".class").exists();
    }

    private static String sourceLine(StackTraceElement frame) throws IOException {
        try (Stream<Path> all = Files.walk(sources)) {
            Path[] files = all.filter(it -> it.getFileName().toString().equals(frame.getFileName())).toArray(Path[]::new);
            List<String> lines = files.length == 1 ? Files.readAllLines(files[0]) : new ArrayList<>();
            int line = frame.getLineNumber();
            return line >= 1 && line <= lines.size() ? "      " + lines.get(line - 1).trim() + "\n" : "";
        }
    }
}
