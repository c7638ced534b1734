package casejudge;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists and trees to and from their arrays, whichever class their nodes are of.
 *
 * <p>A list is taken for a tree whose nodes have one child. Either may be a path of 100,000 nodes, so nothing
 * here recurses.
 */
final class Nodes {
    private final Class<?> type;
    private final Field value;
    private final Field[] links;

    /** The class is named {@code ListNode} or {@code TreeNode}. */
    Nodes(Class<?> type) throws NoSuchFieldException {
        this.type = type;
        value = field("val");
        boolean isList = type.getSimpleName().equals("ListNode");
        links = isList ? new Field[] {field("next")} : new Field[] {field("left"), field("right")};
    }

    private Field field(String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** The first node, from the values in level order with null for a gap. */
    Object build(List<Object> values) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor(value.getType());
        constructor.setAccessible(true);
        List<Object> nodes = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) == null) continue;
            Object node = constructor.newInstance(values.get(i));
            if (i > 0) links[(i - 1) % links.length].set(nodes.get((i - 1) / links.length), node);
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /** The values in level order with null for a gap. There must be no cycle. */
    List<Object> values(Object first) throws IllegalAccessException {
        List<Object> slots = new ArrayList<>();
        slots.add(first);
        for (int i = 0; i < slots.size(); i++) {
            Object node = slots.get(i);
            if (node == null) continue;
            for (Field link : links) slots.add(link.get(node));
            slots.set(i, value.get(node));
        }
        while (slots.size() > 1 && slots.get(slots.size() - 1) == null) slots.remove(slots.size() - 1);
        return slots;
    }

    /** A path that runs into a cycle soon comes back to its own middle. A subtree that two parents share is no cycle. */
    boolean hasCycle(Object first) throws IllegalAccessException {
        List<Object> path = new ArrayList<>();
        ArrayDeque<Object> waiting = new ArrayDeque<>(List.of(first));
        ArrayDeque<Integer> depths = new ArrayDeque<>(List.of(0));
        while (!waiting.isEmpty()) {
            Object node = waiting.pop();
            int depth = depths.pop();
            while (path.size() > depth) path.remove(path.size() - 1);
            if (depth > 0 && path.get(depth / 2) == node) return true;
            path.add(node);
            for (Field link : links) {
                Object child = link.get(node);
                if (child == null) continue;
                waiting.push(child);
                depths.push(depth + 1);
            }
        }
        return false;
    }
}
