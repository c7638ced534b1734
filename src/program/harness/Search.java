package casejudge;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Answers one input after another, with the arguments of {@link Call}.
 *
 * <p>Each message follows its length. The first holds the output limit. An empty reply means that the method threw
 * or printed too much.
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

    /** Stands in for standard output, of which only the size matters. */
    private static final class Counter extends OutputStream {
        long bytes;

        @Override
        public void write(int ignored) {
            bytes++;
        }

        @Override
        public void write(byte[] ignored, int offset, int length) {
            bytes += length;
        }
    }

    public static void main(String[] wanted) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        OutputStream replies = Call.replyChannel();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        int ownThreads = Thread.activeCount();
        requests.readInt();
        long outputLimit = requests.readLong();
        Counter printed = new Counter();
        System.setOut(new PrintStream(printed));
        replies.write(new byte[4]);
        while (true) {
            byte[] arguments = new byte[requests.readInt()];
            requests.readFully(arguments);
            printed.bytes = 0;
            byte[] reply;
            try {
                reply = Call.answer(new Loader(), wanted, arguments);
            } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                reply = new byte[0];
            }
            if (printed.bytes > outputLimit) reply = new byte[0];
            // A thread that is left behind would disturb the next input.
            if (Thread.activeCount() > ownThreads) Runtime.getRuntime().halt(1);
            replies.write(ByteBuffer.allocate(4 + reply.length).putInt(reply.length).put(reply).array());
        }
    }
}
