package judge_harness;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Lists the test methods in some sources. They are only parsed, since they cannot compile without a solution. */
final class JudgeListing {
    private static final List<String> TESTS =
        Arrays.asList("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory");
    private static final List<String> DISABLED = Arrays.asList("Disabled", "Ignore");

    private final Map<ClassTree, CompilationUnitTree> units = new HashMap<>();
    private final Map<String, List<ClassTree>> bySimpleName = new HashMap<>();
    private final JudgeReport report = new JudgeReport();
    private SourcePositions positions;

    private JudgeListing() throws IOException {}

    static void list(Path sources, String[] tests) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) compiler.getTask(null, files, said, Arrays.asList("-proc:none"), null, files.getJavaFileObjects(tests));
        List<CompilationUnitTree> parsed = new ArrayList<>();
        task.parse().forEach(parsed::add);
        said.getDiagnostics().stream().filter(it -> it.getKind() == Diagnostic.Kind.ERROR).forEach(JudgeListing::fail);
        checkImports(parsed, sources);

        JudgeListing listing = new JudgeListing();
        listing.positions = Trees.instance(task).getSourcePositions();
        parsed.forEach(unit -> unit.getTypeDecls().forEach(type -> listing.index(type, unit)));
        for (CompilationUnitTree unit : parsed) {
            for (Tree type : unit.getTypeDecls()) {
                listing.addClass(type, unit.getPackageName() == null ? "" : unit.getPackageName() + ".", false, 0);
            }
        }
        listing.report.finish();
    }

    private static void fail(Object cause) {
        System.err.println(cause);
        System.exit(1);
    }

    /** A library that is absent would pass for the student's compile error. Stdin names the student's files, if known. */
    private static void checkImports(List<CompilationUnitTree> parsed, Path sources) throws IOException {
        String work = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        Set<String> ours = new HashSet<>(Arrays.asList(work.split("[/\n]")));
        try (Stream<Path> all = Files.walk(sources)) {
            all.forEach(file -> ours.add(file.getFileName().toString()));
        }
        for (CompilationUnitTree unit : parsed) {
            for (ImportTree line : unit.getImports()) {
                String[] parts = line.getQualifiedIdentifier().toString().split("\\.");
                boolean isPackage = !line.isStatic() && parts[parts.length - 1].equals("*");
                // Of unknown work, only its own package can have a name such as a library's.
                String domain = String.join(".", Arrays.copyOf(parts, 2));
                boolean isOwn = String.valueOf(unit.getPackageName()).startsWith(domain);
                boolean isLibrary = domain.matches("(org|com|io|net|junit)\\..*") && !isOwn;
                boolean isFound = isPackage || work.isEmpty() && !isLibrary;
                for (int end = 1; end <= parts.length; end++) {
                    String path = String.join("/", Arrays.copyOf(parts, end)) + ".class";
                    isFound |= ours.contains(parts[end - 1] + ".java") || ClassLoader.getSystemResource(path) != null;
                }
                if (!isFound) {
                    fail("the tests import " + line.getQualifiedIdentifier() + ", which is not on the class path");
                }
            }
        }
    }

    private void index(Tree tree, CompilationUnitTree unit) {
        if (tree instanceof ClassTree) {
            ClassTree type = (ClassTree) tree;
            units.put(type, unit);
            bySimpleName.computeIfAbsent(type.getSimpleName().toString(), name -> new ArrayList<>()).add(type);
            type.getMembers().forEach(member -> index(member, unit));
        }
    }

    private static String simpleName(Tree type) {
        String name = type.toString().split("<")[0];
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Whether it has one of these annotations, or one of the tests' own that has. */
    private boolean has(ModifiersTree modifiers, List<String> wanted, int depth) {
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            String name = simpleName(annotation.getAnnotationType());
            List<ClassTree> own = depth < 8 ? bySimpleName.getOrDefault(name, new ArrayList<>()) : new ArrayList<>();
            if (wanted.contains(name) || own.stream().anyMatch(it -> has(it.getModifiers(), wanted, depth + 1))) {
                return true;
            }
        }
        return false;
    }

    /** The class, and then those among the tests that it inherits from. Of two with one name, the nearer is meant. */
    private List<ClassTree> lineage(ClassTree type) {
        List<ClassTree> all = new ArrayList<>(Arrays.asList(type));
        for (int next = 0; next < all.size(); next++) {
            ClassTree child = all.get(next);
            Stream.concat(Stream.ofNullable(child.getExtendsClause()), child.getImplementsClause().stream()).forEach(parent ->
                bySimpleName.getOrDefault(simpleName(parent), new ArrayList<>()).stream()
                    .filter(it -> !all.contains(it))
                    .min((a, b) -> Integer.compare(distance(child, a), distance(child, b)))
                    .ifPresent(all::add));
        }
        return all;
    }

    private int distance(ClassTree one, ClassTree other) {
        String[] packages = {String.valueOf(units.get(one).getPackageName()), String.valueOf(units.get(other).getPackageName())};
        return units.get(one) == units.get(other) ? 0 : packages[0].equals(packages[1]) ? 1 : 2;
    }

    private void addClass(Tree tree, String prefix, boolean isInDisabled, int depth) throws IOException {
        if (tree.getKind() != Tree.Kind.CLASS || depth > 16) {
            return;
        }
        ClassTree type = (ClassTree) tree;
        Set<Modifier> flags = type.getModifiers().getFlags();
        String name = prefix + type.getSimpleName() + ".";
        boolean isDisabled = isInDisabled || has(type.getModifiers(), DISABLED, 0);
        List<ClassTree> lineage = lineage(type);
        boolean isJUnit3 = lineage.stream().anyMatch(it -> it.getExtendsClause() != null && simpleName(it.getExtendsClause()).equals("TestCase"));
        boolean isConcrete = !flags.contains(Modifier.ABSTRACT) && !flags.contains(Modifier.PRIVATE);
        Set<String> seen = new HashSet<>();
        for (ClassTree owner : lineage) {
            for (Tree member : owner.getMembers()) {
                if (member instanceof ClassTree) {
                    ModifiersTree inner = ((ClassTree) member).getModifiers();
                    boolean isStatic = inner.getFlags().contains(Modifier.STATIC);
                    if (isStatic ? owner == type : isConcrete && has(inner, Arrays.asList("Nested"), 0)) {
                        addClass(member, name, isDisabled && !isStatic, depth + 1);
                    }
                } else if (member instanceof MethodTree && isConcrete) {
                    MethodTree method = (MethodTree) member;
                    if (seen.add(method.getName() + "(" + method.getParameters()) && isTest(method, isJUnit3)) {
                        boolean isOff = isDisabled || has(method.getModifiers(), DISABLED, 0);
                        report.add(name + method.getName(), place(method, units.get(owner)), isOff ? "<skipped/>" : "");
                    }
                }
            }
        }
    }

    private boolean isTest(MethodTree method, boolean isJUnit3) {
        Set<Modifier> flags = method.getModifiers().getFlags();
        boolean isByName = isJUnit3 && method.getName().toString().startsWith("test") && method.getParameters().isEmpty();
        boolean isCallable = !flags.contains(Modifier.PRIVATE) && !flags.contains(Modifier.STATIC);
        return isCallable && (has(method.getModifiers(), TESTS, 0) || isByName && flags.contains(Modifier.PUBLIC));
    }

    /** Its file, and where it lies there in bytes. */
    private String place(Tree method, CompilationUnitTree unit) throws IOException {
        String text = unit.getSourceFile().getCharContent(true).toString();
        int[] span = {(int) positions.getStartPosition(unit, method), (int) positions.getEndPosition(unit, method)};
        Arrays.setAll(span, end -> text.substring(0, span[end]).getBytes(StandardCharsets.UTF_8).length);
        return "file=\"" + JudgeReport.escape(unit.getSourceFile().getName()) + "\" span=\"" + span[0] + "-" + span[1] + "\"";
    }
}
