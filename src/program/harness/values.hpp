// Values from the judge and back. This follows the user's code, so it includes nothing that could clash
// with their names, and every word in it has been freed of their macros.

extern "C" {
const char* casejudge_take(unsigned long size);
void casejudge_put(const void* bytes, unsigned long size);
void casejudge_refuse(const char* why);
void* casejudge_allocate(unsigned long size);
}

namespace casejudge {
struct Place {
    void* address;
};
}

inline void* operator new(decltype(sizeof 0), casejudge::Place place) { return place.address; }

namespace casejudge {

struct Integer {};
struct Real {};
struct Character {};
struct Truth {};
struct Text {};
template <class Kind> struct Array {};
struct Nothing {};

// The answer is the argument at this position, once the method has changed it.
template <int position, class Kind> struct Changed {};

template <class...> struct List {};
template <class T> struct Plain { typedef T Type; };
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> struct Plain<T&> : Plain<T> {};
template <class T> struct Plain<T&&> : Plain<T> {};
template <bool> struct Only {};
template <> struct Only<true> { typedef int Type; };
template <class T> T&& some();
template <class T> constexpr bool is_text(typename T::traits_type*) { return true; }
template <class T> constexpr bool is_text(...) { return false; }

template <class T> T take() {
    T value;
    __builtin_memcpy(&value, casejudge_take(1 + sizeof value) + 1, sizeof value);
    return value;
}

// An argument is never narrowed either: the method would answer another question.
template <class T> void get(Integer, T& value) {
    long long given = take<long long>();
    value = static_cast<T>(given);
    if (static_cast<long long>(value) != given) casejudge_refuse("an argument does not fit in its parameter's type");
}

template <class T> void get(Real, T& value) {
    double given = take<double>();
    value = static_cast<T>(given);
    bool is_integral = static_cast<T>(0.5) == static_cast<T>(0);
    if (is_integral && static_cast<double>(value) != given) casejudge_refuse("an argument does not fit in its parameter's type");
}

template <class T> void get(Truth, T& value) { value = static_cast<T>(take<char>()); }

template <class T> void get(Character, T& value) {
    unsigned code = take<unsigned>();
    if (sizeof value == 1 && code > 255) casejudge_refuse("an argument does not fit in a char");
    value = static_cast<T>(code);
}

template <class T> void get(Text, T& value) {
    unsigned size = take<unsigned>();
    value = T(casejudge_take(size), size);
}

template <class Kind, class T> void get(Array<Kind>, T& items) {
    static_assert(!is_text<T>(0), "it takes a string for an array");
    unsigned size = take<unsigned>();
    items.reserve(size);
    while (size--) {
        typename T::value_type item;
        get(Kind(), item);
        items.push_back(static_cast<typename T::value_type&&>(item));
    }
}

template <class T> void send(char tag, T payload) {
    casejudge_put(&tag, 1);
    casejudge_put(&payload, sizeof payload);
}

inline void send(char tag, const char* text, unsigned size) {
    send(tag, size);
    casejudge_put(text, size);
}

// A result crosses as what it is, never narrowed into what was declared.
template <class T> void put(Integer, T value) {
    static const char wide[] = "an integer that does not fit in 64 bits";
    long long narrow = static_cast<long long>(value);
    if (static_cast<T>(narrow) == value && (narrow < 0) == (value < 0)) send('i', narrow);
    else send('x', wide, sizeof wide - 1);
}
inline void put(Integer, float value) { send<double>('d', value); }
inline void put(Integer, double value) { send('d', value); }
inline void put(Integer, long double value) { send<double>('d', value); }
inline void put(Real, double value) { send('d', value); }
inline void put(Truth, bool value) { send<char>('b', value); }
template <class T> void put(Truth, T value) { put(Integer(), value); }
inline void put(Character, char value) { send<unsigned>('c', static_cast<unsigned char>(value)); }

template <class T> void put(Character, T value) {
    if (value >= 0 && value <= 0x10ffff && static_cast<unsigned>(value) == value) send<unsigned>('c', value);
    else put(Integer(), value);
}

inline void put(Text, const char* text) {
    if (text) send('s', text, __builtin_strlen(text));
    else send('x', "null", 4);
}

template <class T> auto put(Text, const T& text) -> decltype(void(text.data())) {
    send('s', text.data(), text.size());
}

template <class Kind, class T> void put(Array<Kind>, const T& items) {
    static_assert(!is_text<T>(0), "it returns a string for an array");
    send<unsigned>('a', items.size());
    for (const typename T::value_type& item : items) put(Kind(), item);
}

template <class R, class... P> List<P...> parameters(R (*)(P...));
template <class R, class C, class... P> List<P...> parameters(R (C::*)(P...));
template <class R, class C, class... P> List<P...> parameters(R (C::*)(P...) const);

template <class... K, class... P, typename Only<sizeof...(K) == sizeof...(P)>::Type = 0>
List<P...> matching(List<K...>, List<P...>);

// Reads an argument of each kind into a variable of its parameter's type, and hands them all to `callee`.
template <class Callee, class... Read> void with_arguments(Callee callee, List<>, List<>, Read&&... arguments) {
    callee(static_cast<Read&&>(arguments)...);
}

template <class Callee, class Kind, class... OtherKinds, class P, class... OtherP, class... Read>
void with_arguments(Callee callee, List<Kind, OtherKinds...>, List<P, OtherP...>, Read&&... arguments) {
    typename Plain<P>::Type next;
    get(Kind(), next);
    casejudge::with_arguments(callee, List<OtherKinds...>(), List<OtherP...>(), static_cast<Read&&>(arguments)..., static_cast<P&&>(next));
}

template <class C> Place place_for() {
    unsigned long start = reinterpret_cast<unsigned long>(casejudge_allocate(sizeof(C) + alignof(C)));
    Place place = {reinterpret_cast<void*>((start + alignof(C) - 1) & -alignof(C))};
    return place;
}

template <class C> void call_once(void (*method)(C*)) {
    C* object = ::new (place_for<C>()) C;
    method(object);
    object->~C();
}

}
