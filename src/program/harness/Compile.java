package casejudge;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    private static final class Source extends SimpleJavaFileObject {
        private final Path path;

        Source(Path path) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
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
        List<String> names = compile(options, sources);
        ClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()});
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) classes.add(Class.forName(name, false, loader));
        String file = sources.get(0).path.getFileName().toString();
        Class<?> entry = arguments[1].isEmpty() ? withMain(classes, file) : withMethod(classes, arguments[1].split(" "));
        Files.write(out.resolve("entry"), entry.getName().getBytes(StandardCharsets.UTF_8));
    }

    /** Returns the names of the classes that the sources themselves define. */
    private static List<String> compile(List<String> options, List<Source> sources) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        List<String> names = new ArrayList<>();
        JavaFileManager files = new ForwardingJavaFileManager<JavaFileManager>(javac.getStandardFileManager(null, null, null)) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) throws IOException {
                if (source instanceof Source) names.add(name);
                return super.getJavaFileForOutput(location, name, kind, source);
            }

            @Override
            public boolean isSameFile(FileObject a, FileObject b) {
                return a.toUri().equals(b.toUri());
            }
        };
        try {
            if (javac.getTask(null, files, null, options, null, sources).call()) return names;
        } catch (IllegalArgumentException badOption) {
            System.err.println(badOption.getMessage());
        }
        System.exit(DOES_NOT_COMPILE);
        return names;
    }

    /** Of several classes with a {@code main}: {@code Main}, else the file's namesake, else a public one. */
    private static Class<?> withMain(List<Class<?>> classes, String file) {
        Class<?> best = null;
        int bestRank = -1;
        for (Class<?> type : classes) {
            int rank = type.getSimpleName().equals("Main") ? 3
                : file.equals(type.getSimpleName() + ".java") ? 2
                : Modifier.isPublic(type.getModifiers()) && type.getEnclosingClass() == null ? 1 : 0;
            for (Method method : type.getDeclaredMethods()) {
                int methodRank = rank + (Modifier.isStatic(method.getModifiers()) ? 4 : 0);
                if (method.getName().equals("main") && methodRank > bestRank) {
                    best = type;
                    bestRank = methodRank;
                }
            }
        }
        return best != null ? best : refuse("no class has `public static void main(String[] args)`");
    }

    private static Class<?> withMethod(List<Class<?>> classes, String[] wanted) {
        String fault = "there is no class `" + wanted[0] + "`";
        for (Class<?> type : classes) {
            if (!type.getSimpleName().equals(wanted[0])) continue;
            Method method = Call.find(type, wanted);
            fault = "class `" + wanted[0] + "` has no method `" + wanted[1] + "` with the parameters wanted";
            if (method == null) continue;
            try {
                if (!Modifier.isStatic(method.getModifiers())) type.getDeclaredConstructor();
                return type;
            } catch (NoSuchMethodException missing) {
                fault = "class `" + wanted[0] + "` has no constructor without parameters";
            }
        }
        return refuse(fault);
    }

    private static Class<?> refuse(String fault) {
        System.out.println(fault);
        System.exit(WRONG_SHAPE);
        return null;
    }
}
