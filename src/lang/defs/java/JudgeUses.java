import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Lists the outside classes and members that some sources use, as the compiler resolves them. */
public final class JudgeUses extends TreePathScanner<Void, Void> {
    private final Map<JavaFileObject, String> submitted = new HashMap<>();
    private JavacTask task;
    private Trees trees;
    private PrintWriter out;

    /** The arguments are the list to write, the class path, the student's sources, `--`, and every source. */
    public static void main(String[] args) throws Exception {
        JudgeUses uses = new JudgeUses();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<String> all = Arrays.asList(args);
        int divide = all.indexOf("--");
        for (String name : all.subList(2, divide)) {
            uses.submitted.put(files.getJavaFileObjects(name).iterator().next(), name);
        }
        List<String> options = Arrays.asList("-proc:none", "-cp", args[1]);
        List<String> sources = all.subList(divide + 1, args.length);
        Iterable<? extends JavaFileObject> given = files.getJavaFileObjectsFromStrings(sources);
        uses.task = (JavacTask) compiler.getTask(null, files, ignored -> {}, options, null, given);
        uses.trees = Trees.instance(uses.task);
        Iterable<? extends CompilationUnitTree> units = uses.task.parse();
        uses.task.analyze();
        try (PrintWriter out = new PrintWriter(args[0], "UTF-8")) {
            uses.out = out;
            for (CompilationUnitTree unit : units) {
                if (uses.submitted.containsKey(unit.getSourceFile())) {
                    uses.scan(new TreePath(unit), null);
                }
            }
        }
    }

    @Override
    public Void scan(Tree tree, Void none) {
        Tree.Kind kind = tree == null ? Tree.Kind.OTHER : tree.getKind();
        if (kind == Tree.Kind.IDENTIFIER || kind == Tree.Kind.MEMBER_SELECT || kind == Tree.Kind.MEMBER_REFERENCE) {
            Element element = trees.getElement(new TreePath(getCurrentPath(), tree));
            if (element != null) {
                names(element).forEach(name -> print(tree, name));
            }
        }
        return super.scan(tree, none);
    }

    /** The compiler leaves a static import of a member unresolved. */
    @Override
    public Void visitImport(ImportTree tree, Void none) {
        MemberSelectTree name = (MemberSelectTree) tree.getQualifiedIdentifier();
        Element owner = trees.getElement(new TreePath(new TreePath(getCurrentPath(), name), name.getExpression()));
        if (tree.isStatic() && owner != null) {
            names(owner).forEach(type -> print(name, type + "." + name.getIdentifier()));
        }
        return super.visitImport(tree, none);
    }

    private void print(Tree tree, String name) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        // What the compiler made up, such as the type behind `var`, has no end.
        long end = trees.getSourcePositions().getEndPosition(unit, tree);
        if (end > 0) {
            out.println(submitted.get(unit.getSourceFile()) + ":" + unit.getLineMap().getLineNumber(end - 1) + ":" + name);
        }
    }

    /** None for the student's own. A method also goes by the name of each that it overrides. */
    private List<String> names(Element element) {
        List<String> names = new ArrayList<>();
        Element type = element instanceof TypeElement ? element : element.getEnclosingElement();
        if (!(type instanceof TypeElement) || element.getKind() == ElementKind.TYPE_PARAMETER) {
            return names;
        }
        TreePath declared = trees.getPath(type);
        // The class of an array's `length` has no package.
        boolean isArray = !(type.getEnclosingElement() instanceof QualifiedNameable);
        if (isArray || declared != null && submitted.containsKey(declared.getCompilationUnit().getSourceFile())) {
            return names;
        }
        String owner = ((TypeElement) type).getQualifiedName().toString();
        names.add(element == type ? owner : owner + "." + element.getSimpleName());
        if (element.getKind() == ElementKind.METHOD) {
            addOverridden((ExecutableElement) element, type.asType(), names);
        }
        return names;
    }

    private void addOverridden(ExecutableElement method, TypeMirror below, List<String> names) {
        for (TypeMirror above : task.getTypes().directSupertypes(below)) {
            TypeElement parent = (TypeElement) task.getTypes().asElement(above);
            if (parent.getEnclosedElements().stream().anyMatch(it -> it.getSimpleName().equals(method.getSimpleName()))) {
                names.add("?" + parent.getQualifiedName() + "." + method.getSimpleName());
            }
            addOverridden(method, above, names);
        }
    }
}
