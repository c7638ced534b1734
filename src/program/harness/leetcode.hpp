// What only LeetCode's form needs: lists, trees, a changed argument and a sequence of calls.
//
// A list or a tree may be a path of 100,000 nodes, so nothing here recurses into one.

namespace casejudge {

struct Chain {};
struct Tree {};

// A signature that was read from Python cannot tell a character from a string of one.
inline void get(Text, char& letter) {
    if (take<unsigned>() != 1) casejudge_refuse("an argument does not fit in a char");
    letter = *casejudge_take(1);
}

inline void get(Character, ::std::string& text) {
    char letter;
    get(Character(), letter);
    text.assign(1, letter);
}

inline void put(Text, char letter) { send('s', &letter, 1); }

inline void put(Character, const ::std::string& text) {
    if (text.size() == 1) put(Character(), text[0]);
    else put(Text(), text);
}

// The next node, or null for a gap.
template <class Node> Node* take_node() {
    if (*casejudge_take(1) == 'n') return nullptr;
    long long value;
    __builtin_memcpy(&value, casejudge_take(sizeof value), sizeof value);
    return new Node(static_cast<int>(value));
}

template <class Node> void get(Chain, Node*& head) {
    Node** end = &head;
    for (unsigned size = take<unsigned>(); size > 0; size--) {
        *end = take_node<Node>();
        end = &(*end)->next;
    }
    *end = nullptr;
}

template <class Node> void get(Tree, Node*& root) {
    root = nullptr;
    ::std::vector<Node**> slots(1, &root);
    for (unsigned size = take<unsigned>(), at = 0; at < size; at++) {
        Node* node = *slots[at] = take_node<Node>();
        if (!node) continue;
        node->left = node->right = nullptr;
        slots.push_back(&node->left);
        slots.push_back(&node->right);
    }
}

inline void put_unfit(const char* what) { send('x', what, __builtin_strlen(what)); }

template <class Node> void put_nodes(const ::std::vector<const Node*>& nodes) {
    send<unsigned>('a', nodes.size());
    for (const Node* node : nodes) {
        if (node) put(Integer(), node->val);
        else casejudge_put("n", 1);
    }
}

// Whether a path has come back to its own middle, as one that runs into a cycle soon does.
template <class Node> bool has_looped(const ::std::vector<const Node*>& path) {
    return path.size() > 1 && path.back() == path[(path.size() - 1) / 2];
}

template <class Node> void put(Chain, const Node* head) {
    ::std::vector<const Node*> nodes;
    for (; head; head = head->next) {
        nodes.push_back(head);
        if (casejudge::has_looped(nodes)) return put_unfit("a list with a cycle");
    }
    casejudge::put_nodes(nodes);
}

// A subtree that two parents share is no cycle.
template <class Node> bool has_cycle(const Node* root) {
    ::std::vector<const Node*> path;
    ::std::vector<::std::pair<const Node*, unsigned long>> waiting(1, {root, 0});
    while (!waiting.empty()) {
        const Node* node = waiting.back().first;
        unsigned long depth = waiting.back().second;
        waiting.pop_back();
        if (!node) continue;
        path.resize(depth);
        path.push_back(node);
        if (casejudge::has_looped(path)) return true;
        waiting.push_back({node->left, depth + 1});
        waiting.push_back({node->right, depth + 1});
    }
    return false;
}

template <class Node> void put(Tree, const Node* root) {
    if (casejudge::has_cycle(root)) return put_unfit("a tree with a cycle");
    ::std::vector<const Node*> slots(1, root);
    for (unsigned long at = 0; at < slots.size(); at++) {
        if (!slots[at]) continue;
        slots.push_back(slots[at]->left);
        slots.push_back(slots[at]->right);
    }
    while (!slots.empty() && !slots.back()) slots.pop_back();
    casejudge::put_nodes(slots);
}

template <int position, class Kind, class... Read> void put_changed(Changed<position, Kind>, Read&... arguments) {
    put(Kind(), ::std::get<position>(::std::tie(arguments...)));
}

template <class C> struct Constructor {
    C*& object;

    template <class... Read> void operator()(Read&&... arguments) {
        object = ::new (place_for<C>()) C(static_cast<Read&&>(arguments)...);
        casejudge_put("n", 1);
    }
};

template <class C, class Kinds, class Types>
void call_in_turn(Kinds kinds, Types types, ::std::vector<void (*)(C*)> methods) {
    long long count = take<long long>();
    send<unsigned>('a', count);
    C* object = nullptr;
    while (count--) {
        long long position = take<long long>();
        if (position == 0) casejudge::with_arguments(Constructor<C>{object}, kinds, types);
        else methods[position - 1](object);
    }
    object->~C();
}

}
