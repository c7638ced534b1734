// Calls one method of the user's class. This stands once for each method, in a namespace of its own.
//
// The judge defines CASEJUDGE_METHOD, CASEJUDGE_ANSWER (a kind), CASEJUDGE_KINDS (one for each
// parameter) and CASEJUDGE_TYPES(I) (their types, with I for int).

typedef List<CASEJUDGE_KINDS> Kinds;

template <class C, class... P>
auto callable(List<P...>) -> decltype(void(some<C&>().CASEJUDGE_METHOD(some<P>()...)), List<P...>());

// The parameter types are the method's own. Where overloads hide them, they are the declared
// ones, with `int` as the user's macros spell it, and failing that as the language does.
template <class C> auto choose(int) -> decltype(matching(Kinds(), parameters(&C::CASEJUDGE_METHOD)));
template <class C> auto choose(long) -> decltype(callable<C>(List<CASEJUDGE_TYPES(casejudge_int)>()));
template <class C> List<CASEJUDGE_TYPES(int)> choose(...);

template <class C> struct Method {
    C* object;

    template <class... Read> void operator()(Read&&... arguments) {
        answer(CASEJUDGE_ANSWER(), static_cast<Read&&>(arguments)...);
    }

    template <class Kind, class... Read> void answer(Kind kind, Read&&... arguments) {
        casejudge::put(kind, object->CASEJUDGE_METHOD(static_cast<Read&&>(arguments)...));
    }

    template <class... Read> void answer(Nothing, Read&&... arguments) {
        object->CASEJUDGE_METHOD(static_cast<Read&&>(arguments)...);
        casejudge_put("n", 1);
    }

    // Nothing is moved from, so a method that takes a copy leaves the argument as it was.
    template <int position, class Kind, class... Read> void answer(Changed<position, Kind> changed, Read&&... arguments) {
        object->CASEJUDGE_METHOD(arguments...);
        put_changed(changed, arguments...);
    }
};

inline void call(Solution* object) {
    Method<Solution> method = {object};
    casejudge::with_arguments(method, Kinds(), decltype(choose<Solution>(0))());
}
