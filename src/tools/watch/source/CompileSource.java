import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles a source file by the rules of `java FILE.java`, which javac's own command line does not have: the
 * file may have any name, and may start with #!. It is one class, so that minijvm can carry it as one file.
 *
 * <p>Usage: CompileSource FILE RESULT [OPTION OF JAVAC]... RESULT gets a line with the folder where the file's
 * packages begin, and then a line for each of its classes, the one to run first.
 */
public final class CompileSource extends SimpleJavaFileObject implements TaskListener {
    private final Path path;
    private final String text;
    private final List<String> classes = new ArrayList<>();
    private StandardJavaFileManager files;
    private JavacTask task;
    private CompilationUnitTree unit;
    private String mainClass;

    private CompileSource(Path path) throws IOException {
        super(path.toUri(), Kind.SOURCE);
        this.path = path;
        String read = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        if (read.startsWith("\ufeff"))
            read = read.substring(1);
        text = read.startsWith("#!") ? "//".concat(read.substring(2)) : read;
    }

    @Override
    public String getName() {
        return path.toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    private String packageName() {
        return unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    }

    // src, for src/a/b/Main.java in the package a.b. If the folders are not the package's, the file's own.
    private Path root() {
        Path folder = path.toAbsolutePath().normalize().getParent();
        Path packages = Path.of(packageName().replace('.', '/'));
        int levels = folder.endsWith(packages) ? packages.getNameCount() : 0;
        for (; levels > 0; levels--)
            folder = folder.getParent();
        return folder;
    }

    // The first class that has a method called main.
    private String findMainClass() {
        String prefix = packageName().isEmpty() ? "" : packageName().concat(".");
        for (Tree type : unit.getTypeDecls()) {
            for (Tree member : type instanceof ClassTree tree ? tree.getMembers() : List.<Tree>of()) {
                if (member instanceof MethodTree method && method.getName().contentEquals("main"))
                    return prefix.concat(((ClassTree) type).getSimpleName().toString());
            }
        }
        return null;
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE && unit == null) {
            unit = event.getCompilationUnit();
            mainClass = findMainClass();
            findOtherSourcesIn(root());
        } else if (event.getKind() == TaskEvent.Kind.GENERATE && event.getCompilationUnit() == unit) {
            classes.add(task.getElements().getBinaryName(event.getTypeElement()).toString());
        }
    }

    private void findOtherSourcesIn(Path folder) {
        try {
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(folder));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private boolean compile(JavaCompiler compiler, List<String> options) {
        files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        PrintWriter messages = new PrintWriter(System.err, true);
        task = (JavacTask) compiler.getTask(messages, files, null, options, null, List.of(this));
        task.addTaskListener(this);
        return task.call();
    }

    public static void main(String[] args) {
        try {
            CompileSource source = new CompileSource(Path.of(args[0]));
            if (!source.compile(ToolProvider.getSystemJavaCompiler(), List.of(args).subList(2, args.length)))
                System.exit(1);
            source.classes.sort(null);
            if (source.classes.remove(source.mainClass))
                source.classes.add(0, source.mainClass);
            source.classes.add(0, source.root().toString());
            Files.write(Path.of(args[1]), source.classes);
        } catch (IOException | IllegalArgumentException failure) {
            System.err.println(failure instanceof IOException ? "error: " + failure : failure.getMessage());
            System.exit(1);
        }
    }
}
