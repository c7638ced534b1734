package casejudge;

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Calls the user's method: {@code Call CLASS METHOD RETURN_TYPE PARAMETER_TYPE...}.
 *
 * <p>No lambda is used here: the first one costs a JVM more than all the rest of this class.
 */
public final class Call {
    private final ByteArrayOutputStream reply = new ByteArrayOutputStream();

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
        Method method = find(type, wanted);
        method.setAccessible(true);
        ByteBuffer input = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Class<?>[] parameters = method.getParameterTypes();
        Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < arguments.length; i++) arguments[i] = get(input, parameters[i]);
        Object solution = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            solution = constructor.newInstance();
        }
        Call call = new Call();
        call.put(method.invoke(solution, arguments), wanted[2].startsWith("double"));
        return call.reply.toByteArray();
    }

    /** The method with the declared parameters, else one that takes {@code long} for {@code int}, else null. */
    static Method find(Class<?> type, String[] wanted) {
        Method wider = null;
        for (; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                Class<?>[] parameters = method.getParameterTypes();
                if (!method.getName().equals(wanted[1]) || parameters.length != wanted.length - 3) continue;
                boolean exact = true;
                boolean fits = method.getReturnType() != void.class;
                for (int i = 0; i < parameters.length; i++) {
                    String name = parameters[i].getTypeName().replace("java.lang.", "");
                    exact &= name.equals(wanted[3 + i]);
                    fits &= name.equals(wanted[3 + i]) || name.equals(wanted[3 + i].replace("int", "long"));
                }
                if (fits && exact) return method;
                if (fits && wider == null) wider = method;
            }
        }
        return wider;
    }

    private static Object get(ByteBuffer input, Class<?> type) {
        input.get(); // the tag, which the type already tells
        if (type == int.class) return (int) input.getLong();
        if (type == long.class) return input.getLong();
        if (type == double.class) return input.getDouble();
        if (type == boolean.class) return input.get() != 0;
        int count = input.getInt();
        if (type == char.class) {
            if (count > Character.MAX_VALUE) throw new IllegalArgumentException("an argument does not fit in a char");
            return (char) count;
        }
        if (type == String.class) {
            byte[] text = new byte[count];
            input.get(text);
            return new String(text, StandardCharsets.UTF_8);
        }
        Object items = Array.newInstance(type.getComponentType(), count);
        for (int i = 0; i < count; i++) Array.set(items, i, get(input, type.getComponentType()));
        return items;
    }

    /** A result crosses as what it is; only a declared {@code double} takes an integer too. */
    private void put(Object value, boolean real) {
        if (value instanceof List) value = ((List<?>) value).toArray();
        if (value instanceof Double || value instanceof Float || real && value instanceof Number) {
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
            send('a', count, 4);
            for (int i = 0; i < count; i++) put(Array.get(value, i), real);
        } else {
            send('x', value == null ? "null" : "a " + value.getClass().getName());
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
