package casejudge;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Chooses the class that a program starts from, which its author never has to name. */
final class EntryPoint {
    /** No class will do; the message says why. */
    static final class Missing extends Exception {
        Missing(String message) {
            super(message);
        }
    }

    /**
     * The class that its author would give to {@code java}. A file can have one public class, and that is
     * the one; a left-over {@code Main} is not. Among several files, {@code Main} comes first.
     */
    static Class<?> withMain(List<Class<?>> classes, String fileStem, boolean hasSeveralFiles) throws Missing {
        Comparator<Class<?>> preference = Comparator.<Class<?>, Boolean>comparing(EntryPoint::canBeLaunched)
            .thenComparing(type -> type.getEnclosingClass() == null)
            .thenComparing(type -> hasSeveralFiles && type.getSimpleName().equals("Main"))
            .thenComparing(type -> Modifier.isPublic(type.getModifiers()))
            .thenComparing(type -> type.getSimpleName().equals(fileStem))
            .thenComparing(type -> type.getSimpleName().equals("Main"))
            .thenComparing(EntryPoint::hasClassicMain);
        Class<?> best = null;
        for (Class<?> type : classes) {
            // A `main` that cannot be launched is started all the same, so that the JVM says what is wrong with it.
            boolean hasMain = canBeLaunched(type) || Arrays.stream(type.getDeclaredMethods()).anyMatch(EntryPoint::isNamedMain);
            if (hasMain && (best == null || preference.compare(type, best) > 0)) best = type;
        }
        if (best == null) throw new Missing("no class has `public static void main(String[] args)`");
        return best;
    }

    private static boolean canBeLaunched(Class<?> type) {
        // JDK 25 also takes a `main` that is not static, is not public, or has no parameters.
        return hasClassicMain(type) || Runtime.version().feature() >= 25 && hasInstanceOrShortMain(type);
    }

    private static boolean hasClassicMain(Class<?> type) {
        try {
            Method main = type.getMethod("main", String[].class);
            return Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class;
        } catch (NoSuchMethodException absent) {
            return false;
        }
    }

    private static boolean hasInstanceOrShortMain(Class<?> type) {
        boolean isAbstract = Modifier.isAbstract(type.getModifiers());
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (!isNamedMain(method) || method.getReturnType() != void.class) continue;
                if (Modifier.isPrivate(method.getModifiers())) continue;
                if (isAbstract && !Modifier.isStatic(method.getModifiers())) continue;
                Class<?>[] parameters = method.getParameterTypes();
                if (parameters.length == 0 || Arrays.equals(parameters, new Class<?>[] {String[].class})) return true;
            }
        }
        return false;
    }

    private static boolean isNamedMain(Method method) {
        return method.getName().equals("main");
    }

    /** The class whose methods {@link Call} can call with these arguments. */
    static Class<?> withMethod(List<Class<?>> classes, String[] wanted) throws Missing {
        String cause = "there is no class `" + wanted[0] + "`";
        for (Class<?> type : classes) {
            if (!type.getSimpleName().equals(wanted[0])) continue;
            String lack = lack(type, wanted);
            if (lack == null) return type;
            cause = "class `" + wanted[0] + "` has no " + lack;
        }
        throw new Missing(cause);
    }

    /** What the class lacks, or null. */
    private static String lack(Class<?> type, String[] wanted) {
        boolean isSequence = wanted[1].equals("calls");
        for (int i = 2; i < wanted.length; i++) {
            String[] declared = wanted[i].split(":");
            Executable callee = Call.find(type, wanted[1], declared);
            if (callee == null) {
                return (isSequence && i == 2 ? "constructor" : "method `" + declared[0] + "`") + " with the parameters wanted";
            }
            try {
                if (!isSequence && !Modifier.isStatic(callee.getModifiers())) type.getDeclaredConstructor();
            } catch (NoSuchMethodException absent) {
                return "constructor without parameters";
            }
        }
        return null;
    }
}
