package casejudge;

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Calls the user's class: {@code Call CLASS FORM NAME:ANSWER:PARAMETER:...}, as {@code program/class.rs} says.
 *
 * <p>No lambda is used here, and no other class unless there are nodes: each costs a JVM more than the call does.
 */
public final class Call {
    /** How well a parameter's own type suits the declared one. */
    private static final int UNFIT = 0;
    private static final int CONVERTED = 1;
    private static final int EXACT = 2;

    private final ByteArrayOutputStream reply = new ByteArrayOutputStream();
    private final ByteBuffer input;
    private final boolean isLeetCodes;

    private Call(byte[] bytes, String form) {
        input = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        isLeetCodes = !form.equals("topcoder");
    }

    public static void main(String[] wanted) throws Exception {
        byte[] arguments = System.in.readAllBytes();
        int status = 0;
        try (OutputStream channel = replyChannel()) {
            channel.write(answer(Call.class.getClassLoader(), wanted, arguments));
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            report(thrown.getCause());
            status = 1;
        }
        System.out.flush();
        System.err.flush();
        Runtime.getRuntime().halt(status);
    }

    static OutputStream replyChannel() throws IOException {
        return new FileOutputStream("/dev/fd/3", true);
    }

    static byte[] answer(ClassLoader loader, String[] wanted, byte[] bytes) throws ReflectiveOperationException {
        Class<?> type = Class.forName(wanted[0], true, loader);
        Call call = new Call(bytes, wanted[1]);
        if (wanted[1].equals("calls")) call.inTurn(type, wanted);
        else call.once(type, wanted[1], wanted[2].split(":"));
        return call.reply.toByteArray();
    }

    private void once(Class<?> type, String form, String[] declared) throws ReflectiveOperationException {
        Method method = (Method) find(type, form, declared);
        method.setAccessible(true);
        Object[] arguments = arguments(method);
        Object solution = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            solution = constructor.newInstance();
        }
        Object result = method.invoke(solution, arguments);
        put(answersWithArgument(form) ? arguments[Integer.parseInt(form)] : result, declared[1]);
    }

    private void inTurn(Class<?> type, String[] wanted) throws ReflectiveOperationException {
        Executable[] callees = new Executable[wanted.length - 2];
        String[] results = new String[callees.length];
        for (int i = 0; i < callees.length; i++) {
            String[] declared = wanted[2 + i].split(":");
            callees[i] = find(type, wanted[1], declared);
            callees[i].setAccessible(true);
            results[i] = declared[1];
        }
        int count = (Integer) get(int.class);
        send('a', count, 4);
        Object solution = null;
        for (int i = 0; i < count; i++) {
            int position = (Integer) get(int.class);
            Object[] arguments = arguments(callees[position]);
            Object result = null;
            if (position == 0) solution = ((Constructor<?>) callees[0]).newInstance(arguments);
            else result = ((Method) callees[position]).invoke(solution, arguments);
            if (results[position].equals("void")) reply.write('n');
            else put(result, results[position]);
        }
    }

    private static boolean answersWithArgument(String form) {
        return Character.isDigit(form.charAt(0));
    }

    /** The method or the constructor whose parameters suit the declared ones best, or null. */
    static Executable find(Class<?> type, String form, String[] declared) {
        List<Executable> candidates = new ArrayList<>();
        if (form.equals("calls") && declared[0].equals(type.getSimpleName())) {
            candidates.addAll(Arrays.asList(type.getDeclaredConstructors()));
        }
        boolean needsResult = !answersWithArgument(form) && !declared[1].equals("void");
        for (; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                boolean lacksResult = needsResult && method.getReturnType() == void.class;
                if (method.getName().equals(declared[0]) && !lacksResult) candidates.add(method);
            }
        }
        boolean isLeetCodes = !form.equals("topcoder");
        Executable best = null;
        int bestRank = 0;
        for (Executable candidate : candidates) {
            Type[] parameters = isLeetCodes ? candidate.getGenericParameterTypes() : candidate.getParameterTypes();
            int fit = parameters.length == declared.length - 2 ? EXACT : UNFIT;
            for (int i = 0; i < parameters.length && fit != UNFIT; i++) {
                fit = Math.min(fit, fit(parameters[i], declared[2 + i], isLeetCodes));
            }
            // The site's own method is public, and a helper of the same name seldom is.
            int rank = fit + (isLeetCodes && Modifier.isPublic(candidate.getModifiers()) ? EXACT : 0);
            if (fit != UNFIT && rank > bestRank) {
                best = candidate;
                bestRank = rank;
            }
        }
        return best;
    }

    /** Any form may take {@code long} for {@code int}. LeetCode's also takes what a signature from Python cannot tell apart. */
    private static int fit(Type own, String declared, boolean isLeetCodes) {
        if (declared.endsWith("[]")) {
            Type item = itemOf(own);
            return item == null ? UNFIT : fit(item, declared.substring(0, declared.length() - 2), isLeetCodes);
        }
        String name = isLeetCodes ? unboxedName(own) : classOf(own).getSimpleName();
        if (name.equals(declared)) return EXACT;
        List<String> both = List.of(name, declared);
        boolean areAlike = both.containsAll(List.of("int", "long")) || both.containsAll(List.of("char", "String"));
        return areAlike && (isLeetCodes || name.equals("long")) ? CONVERTED : UNFIT;
    }

    private static Class<?> classOf(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return classOf(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(classOf(itemOf(type)), 0).getClass();
        return Object.class;
    }

    /** What an array or a list holds, or null if the type is neither. */
    private static Type itemOf(Type type) {
        if (type instanceof Class) return ((Class<?>) type).getComponentType();
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        boolean isList = type instanceof ParameterizedType && classOf(type).isAssignableFrom(ArrayList.class);
        return isList ? ((ParameterizedType) type).getActualTypeArguments()[0] : null;
    }

    private static String unboxedName(Type type) {
        if (type == Integer.class) return "int";
        if (type == Long.class) return "long";
        if (type == Double.class) return "double";
        if (type == Boolean.class) return "boolean";
        if (type == Character.class) return "char";
        return classOf(type).getSimpleName();
    }

    private Object[] arguments(Executable callee) throws ReflectiveOperationException {
        Type[] parameters = callee.getGenericParameterTypes();
        Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < arguments.length; i++) arguments[i] = get(parameters[i]);
        return arguments;
    }

    /** An argument is never narrowed: the method would answer another question. */
    private Object get(Type type) throws ReflectiveOperationException {
        byte tag = input.get();
        if (tag == 'n') return null;
        if (tag == 'd') return input.getDouble();
        if (tag == 'b') return input.get() != 0;
        if (tag == 'a') return getArray(type);
        if (tag == 'i') {
            long number = input.getLong();
            if (type == long.class || type == Long.class) return number;
            if (number != (int) number) throw new IllegalArgumentException("an argument does not fit in an int");
            return (int) number;
        }
        String text = tag == 'c' ? Character.toString(input.getInt()) : getText();
        if (type == String.class) return text;
        if (text.length() != 1) throw new IllegalArgumentException("an argument does not fit in a char");
        return text.charAt(0);
    }

    private String getText() {
        byte[] text = new byte[input.getInt()];
        input.get(text);
        return new String(text, StandardCharsets.UTF_8);
    }

    private Object getArray(Type type) throws ReflectiveOperationException {
        int count = input.getInt();
        Type item = itemOf(type);
        if (classOf(type).isArray()) {
            Object items = Array.newInstance(classOf(item), count);
            for (int i = 0; i < count; i++) Array.set(items, i, get(item));
            return items;
        }
        List<Object> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) items.add(get(item == null ? int.class : item));
        return item == null ? new Nodes(classOf(type)).build(items) : items;
    }

    /** A result crosses as what it is, but a declared {@code double} takes an integer too. */
    private void put(Object value, String declared) throws ReflectiveOperationException {
        if (value instanceof List) value = ((List<?>) value).toArray();
        if (isLeetCodes && value instanceof Character && declared.equals("String")) value = value.toString();
        if (isLeetCodes && value instanceof String && declared.equals("char") && ((String) value).length() == 1) {
            value = ((String) value).charAt(0);
        }
        if (declared.endsWith("Node")) {
            putNodes(value, declared);
        } else if (value instanceof Double || value instanceof Float || value instanceof Number && declared.equals("double")) {
            send('d', Double.doubleToRawLongBits(((Number) value).doubleValue()), 8);
        } else if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            send('i', ((Number) value).longValue(), 8);
        } else if (value instanceof Boolean) {
            send('b', (Boolean) value ? 1 : 0, 1);
        } else if (value instanceof Character) {
            send('c', (Character) value, 4);
        } else if (value instanceof String) {
            String text = (String) value;
            boolean whole = text.equals(new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8));
            send(whole ? 's' : 'x', whole ? text : "a String with half of a surrogate pair");
        } else if (value != null && value.getClass().isArray()) {
            int count = Array.getLength(value);
            String item = declared.endsWith("[]") ? declared.substring(0, declared.length() - 2) : declared;
            send('a', count, 4);
            for (int i = 0; i < count; i++) put(Array.get(value, i), item);
        } else {
            send('x', value == null ? "null" : "a " + value.getClass().getName());
        }
    }

    private void putNodes(Object first, String declared) throws ReflectiveOperationException {
        if (first == null) {
            send('a', 0, 4);
            return;
        }
        Class<?> type = first.getClass();
        while (type != null && !type.getSimpleName().equals(declared)) type = type.getSuperclass();
        Nodes nodes = type == null ? null : new Nodes(type);
        if (nodes == null) {
            send('x', "a " + first.getClass().getName());
        } else if (nodes.hasCycle(first)) {
            send('x', declared.equals("ListNode") ? "a list with a cycle" : "a tree with a cycle");
        } else {
            List<Object> values = nodes.values(first);
            send('a', values.size(), 4);
            for (Object value : values) {
                if (value == null) reply.write('n');
                else put(value, "int");
            }
        }
    }

    private void send(char tag, long payload, int size) {
        reply.write(tag);
        for (int i = 0; i < size; i++) reply.write((int) (payload >>> 8 * i));
    }

    private void send(char tag, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        send(tag, bytes.length, 4);
        reply.write(bytes, 0, bytes.length);
    }

    /** Prints a stack trace as the JVM would, down to the user's last frame. */
    private static void report(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int end = frames.length;
        while (end > 0 && (frames[end - 1].getModuleName() != null || frames[end - 1].getClassName().startsWith("casejudge."))) end--;
        thrown.setStackTrace(Arrays.copyOf(frames, end));
        System.err.print("Exception in thread \"main\" ");
        thrown.printStackTrace();
    }
}
