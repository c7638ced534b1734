package casejudge;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.SourceVersion;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Runs javac on files that need not be named after their class, then writes the name of the class
 * to start to {@code OUT/entry}: {@code Compile OUT CALL JAVAC_ARGUMENT...}.
 *
 * <p>CALL is empty for standard input and output, else the arguments of {@link Call} joined by spaces.
 */
public final class Compile {
    private static final int DOES_NOT_COMPILE = 1;
    private static final int WRONG_SHAPE = 3;

    /** Spares a program the tens of milliseconds that a JVM takes to link its first {@code +} of strings. */
    private static final String INLINE_CONCATENATION = "-XDstringConcat=inline";

    /** The first source is then the problem's grader, and no {@code main} of the solution may start in its place. */
    private static final boolean HAS_GRADER = Boolean.getBoolean("casejudge.hasGrader");

    /** The names of the classes that the program may start from, and the files of all that were compiled. */
    private final List<String> ownClasses = new ArrayList<>();
    private final List<Path> classFiles = new ArrayList<>();

    private static final class Source extends SimpleJavaFileObject {
        private final Path path;

        Source(Path path) {
            super(path.resolveSibling(className(path) + ".java").toUri(), Kind.SOURCE);
            this.path = path;
        }

        /** A compact source file's class is named after the file, which a name like 1000A cannot be. */
        private static String className(Path path) {
            String name = stem(path);
            if (SourceVersion.isIdentifier(name) && !SourceVersion.isKeyword(name)) return name;
            return "_" + name.replaceAll("[^A-Za-z0-9]", "_");
        }

        @Override
        public String getName() {
            return path.toString();
        }

        @Override
        public CharSequence getCharContent(boolean lenient) throws IOException {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    public static void main(String[] arguments) throws Exception {
        Path out = Paths.get(arguments[0]);
        List<String> options = new ArrayList<>();
        List<Source> sources = new ArrayList<>();
        for (String argument : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            if (argument.toLowerCase().endsWith(".java")) sources.add(new Source(Paths.get(argument)));
            else options.add(argument);
        }
        List<String> inlining = new ArrayList<>(options);
        inlining.add(0, INLINE_CONCATENATION);
        Compile compiled = new Compile(inlining, sources, null);
        if (compiled.inliningMayShow()) compiled = new Compile(options, sources, new StringWriter());

        List<Class<?>> classes = compiled.load(out, options);
        try {
            Class<?> entry = arguments[1].isEmpty()
                ? EntryPoint.withMain(classes, stem(sources.get(0).path), sources.size() > 1)
                : EntryPoint.withMethod(classes, arguments[1].split(" "));
            Files.write(out.resolve("entry"), entry.getName().getBytes(StandardCharsets.UTF_8));
        } catch (EntryPoint.Missing missing) {
            System.out.println(missing.getMessage());
            System.exit(WRONG_SHAPE);
        }
    }

    /** Compiles the sources or exits. Messages go to standard error if no writer is given. */
    private Compile(List<String> options, List<Source> sources, Writer messages) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        JavaFileManager files = new ForwardingJavaFileManager<JavaFileManager>(javac.getStandardFileManager(null, null, null)) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) throws IOException {
                JavaFileObject file = super.getJavaFileForOutput(location, name, kind, source);
                if (HAS_GRADER ? source == sources.get(0) : source instanceof Source) ownClasses.add(name);
                classFiles.add(Paths.get(file.toUri()));
                return file;
            }

            @Override
            public boolean isSameFile(FileObject a, FileObject b) {
                return a.toUri().equals(b.toUri());
            }
        };
        try {
            if (javac.getTask(messages, files, null, options, null, sources).call()) return;
        } catch (IllegalArgumentException badOption) {
            System.err.println(badOption.getMessage());
        }
        System.exit(DOES_NOT_COMPILE);
    }

    /**
     * Before JDK 19, plain javac turns an object into text only after it has evaluated every operand, so
     * {@code list + " " + list.remove(0)} differs when inlined. Only code that appends an object can tell.
     */
    private boolean inliningMayShow() throws IOException {
        if (Runtime.version().feature() >= 19) return false;
        for (Path file : classFiles) {
            String bytes = new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
            if (bytes.contains("(Ljava/lang/Object;)Ljava/lang/StringBuilder;")) return true;
        }
        return false;
    }

    /** Runs none of their code. Their methods may name classes of the user's class path. */
    private List<Class<?>> load(Path out, List<String> options) throws IOException, ClassNotFoundException {
        List<URL> classPath = new ArrayList<>(List.of(out.toUri().toURL()));
        int flag = options.lastIndexOf("-cp");
        if (flag >= 0) {
            for (String entry : options.get(flag + 1).split(File.pathSeparator)) classPath.add(Paths.get(entry).toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(classPath.toArray(new URL[0]));
        List<Class<?>> classes = new ArrayList<>();
        for (String name : ownClasses) classes.add(Class.forName(name, false, loader));
        return classes;
    }

    private static String stem(Path path) {
        String name = path.getFileName().toString();
        return name.substring(0, name.length() - ".java".length());
    }
}
