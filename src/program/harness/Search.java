package casejudge;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Answers one input after another, with the arguments of {@link Call}.
 *
 * <p>Each message follows its length. The first is a greeting, and an empty reply means that the method threw.
 */
public final class Search {
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    /** Defines the user's classes anew, so that their static fields start afresh. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!CLASS_FILES.containsKey(name)) {
                try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                    if (file == null) throw new ClassNotFoundException(name);
                    CLASS_FILES.put(name, file.readAllBytes());
                } catch (IOException unreadable) {
                    throw new ClassNotFoundException(name, unreadable);
                }
            }
            byte[] bytes = CLASS_FILES.get(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] wanted) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        OutputStream replies = Call.replyChannel();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        int ownThreads = Thread.activeCount();
        requests.readInt();
        replies.write(new byte[4]);
        while (true) {
            byte[] arguments = new byte[requests.readInt()];
            requests.readFully(arguments);
            byte[] reply;
            try {
                reply = Call.answer(new Loader(), wanted, arguments);
            } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                reply = new byte[0];
            }
            // A thread that is left behind would disturb the next input.
            if (Thread.activeCount() > ownThreads) Runtime.getRuntime().halt(1);
            replies.write(ByteBuffer.allocate(4 + reply.length).putInt(reply.length).put(reply).array());
        }
    }
}
