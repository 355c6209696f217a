// Describes C++ types and functions to the harness: see api.h. It follows the submission's own code, where a
// standard header could clash with any name. So it includes none, and knows a container by its members. It is C++11.
namespace verdict_harness {

template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool> struct If {};
template <> struct If<true> {
  typedef void Then;
};
template <class T> struct Bare {
  typedef T Type;
  enum { is_const, is_reference = 0 };
};
template <class T> struct Bare<const T> {
  typedef T Type;
  enum { is_const = 1, is_reference = 0 };
};
template <class T> struct Bare<T &> {
  typedef typename Bare<T>::Type Type;
  enum { is_reference = !Bare<T>::is_const };
};
template <class T> struct Bare<T &&> : Bare<T> {};
template <class T> struct Is {
  static const bool an_enum = __is_enum(T), a_class = __is_class(T);
};
template <int... I> struct Indexes {};
template <int N, int... I> struct Count : Count<N - 1, N - 1, I...> {};
template <int... I> struct Count<0, I...> {
  typedef Indexes<I...> Type;
};
template <class T> T &&any();
// Lets get<I>(tuple) parse before <tuple> is known.
template <int> void get();

template <class T> const char *name_of() { return __PRETTY_FUNCTION__; }
template <class T> verdict_type *type_of();
template <class T> const char *address(const T &value) { return &reinterpret_cast<const char &>(value); }
template <class T> void drop(void *value) { delete (T *)value; }

// `whole` points to no object: only the distance is used.
template <class F> void field(verdict_type *type, const char *name, const void *whole, const F &part) {
  verdict_field(type, name, type_of<F>(), address(part) - (const char *)whole);
}

// A node's constructor takes its value, and null for each link.
template <class T, class F> F &passed(void *value, If<true>) { return *(F *)value; }
template <class T, class F> T *passed(void *, If<false>) { return 0; }
template <class T, class F, bool... IsValue> void *construct(void *value) {
  return new T(passed<T, F>(value, If<IsValue>())...);
}
template <class T, class F, bool... IsValue>
auto constructor(verdict_type *type, Rank<1>) -> decltype(void(new T(passed<T, F>(0, If<IsValue>())...))) {
  verdict_constructor(type, construct<T, F, IsValue...>);
}
template <class T, class F, bool...> void constructor(verdict_type *, Rank<0>) {}
template <class T, class F> void node_field(verdict_type *type, const char *name, T *whole, const F &part) {
  field(type, name, whole, part);
  constructor<T, F, true>(type, Rank<1>());
  constructor<T, F, true, false>(type, Rank<1>());
  constructor<T, F, false, true>(type, Rank<1>());
  constructor<T, F, true, false, false>(type, Rank<1>());
  constructor<T, F, false, true, false>(type, Rank<1>());
  constructor<T, F, false, false, true>(type, Rank<1>());
  constructor<T, F, true, false, false, false>(type, Rank<1>());
}

template <class T> auto add_make(verdict_type *type, Rank<1>) -> decltype(void(new T())) {
  type->make = [](long count) -> void * { return count < 0 ? new T() : new T[count](); };
  type->drop = drop<T>;
}
template <class T> void add_make(verdict_type *, Rank<0>) {}

template <class T, class Item> auto add(T &whole, Item &item, Rank<2>) -> decltype(void(whole.push_back(any<Item>()))) {
  whole.push_back((Item &&)item);
}
template <class T, class Item> auto add(T &whole, Item &item, Rank<1>) -> decltype(void(whole.insert(any<Item>()))) {
  whole.insert((Item &&)item);
}
template <class T, class Item> void add(T &whole, Item &item, Rank<0>) {
  auto last = whole.before_begin();
  for (auto at = whole.begin(); at != whole.end(); ++at) ++last;
  whole.insert_after(last, (Item &&)item);
}

template <class T, class Item> void collection(verdict_type *type, int kind) {
  type->kind = kind;
  type->item = type_of<Item>();
  type->add = [](void *whole, void *item, verdict_size) { add(*(T *)whole, *(Item *)item, Rank<2>()); };
  type->each = [](const void *whole, verdict_visit *visit, void *state) {
    for (const typename T::value_type &item : *(const T *)whole) visit(address(item), state);
  };
}

template <class T> void optional(verdict_type *type) {
  type->kind = VERDICT_OPTIONAL;
  type->item = type_of<typename Bare<decltype(*any<T &>())>::Type>();
  type->each = [](const void *whole, verdict_visit *visit, void *state) {
    if (*(const T *)whole) visit(&**(const T *)whole, state);
  };
}

template <class T, int... I> void tuple(verdict_type *type, T *whole, Indexes<I...>) {
  type->kind = VERDICT_TUPLE;
  int in_order[] = {0, (field(type, "", whole, get<I>(*whole)), 0)...};
}

template <class T> struct Unkeyed;
template <template <class, class> class Pair, class K, class V> struct Unkeyed<Pair<const K, V>> {
  typedef Pair<K, V> Type;
};

// The highest rank that fits a type describes it.
inline void describe(verdict_type *type, bool *, Rank<12>) { type->kind = VERDICT_BOOL; }
inline void describe(verdict_type *type, char *, Rank<12>) { type->kind = VERDICT_CHAR; }
template <class T> auto describe(verdict_type *type, T *whole, Rank<11>) -> decltype(verdict_fields(whole, type)) {
  type->kind = VERDICT_STRUCT;
  verdict_fields(whole, type);
}
template <class T> void describe(verdict_type *type, T **, Rank<10>) {
  *type = *verdict_pointer(type_of<typename Bare<T>::Type>(), Bare<T>::is_const);
}
template <class T, verdict_size N> void describe(verdict_type *type, T (*)[N], Rank<10>) {
  *type = *verdict_array(type_of<typename Bare<T>::Type>(), N);
}
template <class T> auto describe(verdict_type *type, T *, Rank<9>) -> typename If<Is<T>::an_enum>::Then {
  type->kind = VERDICT_SIGNED;
}
template <class T>
auto describe(verdict_type *type, T *, Rank<8>) -> decltype(typename If<!Is<T>::a_class>::Then(T(0.5) * 2)) {
  type->kind = T(0.5) != 0     ? VERDICT_REAL
               : sizeof(T) > 8 ? VERDICT_OPAQUE
               : T(-1) < 0     ? VERDICT_SIGNED
                               : VERDICT_UNSIGNED;
}
template <class T>
auto describe(verdict_type *type, T *text, Rank<7>)
    -> decltype(void(text->substr().find_first_of("")), void(T("", 0))) {
  type->kind = VERDICT_STRING;
  type->add = [](void *whole, void *bytes, verdict_size length) { *(T *)whole = T((const char *)bytes, length); };
  type->each = [](const void *whole, verdict_visit *visit, void *state) {
    for (const char &letter : *(const T *)whole) visit(&letter, state);
  };
}
template <class T, class = typename T::mapped_type> void describe(verdict_type *type, T *, Rank<6>) {
  collection<T, typename Unkeyed<typename T::value_type>::Type>(type, VERDICT_MAP);
}
template <class T, class = typename T::key_type> void describe(verdict_type *type, T *, Rank<5>) {
  collection<T, typename T::value_type>(type, VERDICT_SET);
}
template <class T, class = typename T::allocator_type> void describe(verdict_type *type, T *, Rank<4>) {
  collection<T, typename T::value_type>(type, VERDICT_SEQUENCE);
}
template <template <class, verdict_size> class Array, class T, verdict_size N>
auto describe(verdict_type *type, Array<T, N> *array, Rank<3>) -> decltype(array->fill(any<T>())) {
  type->kind = VERDICT_ARRAY;
  type->item = type_of<T>();
  type->count = N;
}
template <template <class...> class Tuple, class... T>
auto describe(verdict_type *type, Tuple<T...> *whole, Rank<3>)
    -> decltype(void(tuple_cat(*whole)), void(get<0>(*whole))) {
  tuple(type, whole, typename Count<sizeof...(T)>::Type());
}
template <class T, class = typename T::first_type> void describe(verdict_type *type, T *pair, Rank<4>, int = 0) {
  type->kind = VERDICT_TUPLE;
  field(type, "", pair, pair->first);
  field(type, "", pair, pair->second);
}
template <class T>
auto describe(verdict_type *type, T *value, Rank<2>) -> decltype(void(value->has_value()), void(**value)) {
  optional<T>(type);
  type->add = [](void *whole, void *item, verdict_size) {
    ((T *)whole)->emplace((typename T::value_type &&)*(typename T::value_type *)item);
  };
}
template <class T>
auto describe(verdict_type *type, T *pointer, Rank<1>) -> decltype(void(*pointer->get()), void(**pointer)) {
  optional<T>(type);
}
inline void describe(verdict_type *, const void *, Rank<0>) {}

template <class T> auto describe_complete(verdict_type *type, Rank<1>) -> decltype(void(sizeof(T))) {
  type->size = sizeof(T);
  type->needs_make = __is_class(T);
  describe(type, (T *)alignof(T), Rank<12>());
  if (type->kind != VERDICT_OPAQUE) add_make<T>(type, Rank<1>());
}
template <class T> void describe_complete(verdict_type *, Rank<0>) {}

template <class T> verdict_type *type_of() {
  static verdict_type type;
  if (type.name) return &type;
  type.name = name_of<T>();
  describe_complete<T>(&type, Rank<1>());
  type.name = name_of<T>();
  return &type;
}

// `(call(), Result())` reports what the call returned, and is the built-in comma where that is void.
struct Result {};
template <class T>
auto keep_result(T &&value, Rank<1>) -> decltype(typename If<!Bare<T>::is_reference>::Then(new T((T &&)value))) {
  T *kept = new T((T &&)value);
  verdict_keep(&kept, sizeof kept);
}
template <class T> void keep_result(T &&, Rank<0>) {}
template <class T> void operator,(T &&value, Result) {
  typedef typename Bare<T>::Type Plain;
  verdict_return(type_of<Plain>(), name_of<Plain>(), address(value));
#ifdef VERDICT_LEAKS
  keep_result((T &&)value, Rank<1>());
#endif
}
// For one call. It is kept, since the result may point into it.
template <class T> auto fresh() -> decltype(new T()) {
  T *object = new T();
  return verdict_keep(&object, sizeof object), object;
}
template <class T> struct Made {
  T *object;
};
template <class T> void operator,(Made<T> made, Result) { verdict_made(made.object, drop<T>); }

template <class T> void argument(const char *variable, const T &value) {
  verdict_argument(type_of<T>(), variable, address(value));
}
template <class T> void keep(const T &variable) {
  if (__has_trivial_destructor(T)) verdict_keep(address(variable), sizeof variable);
}

template <class Entry, class... P, int... I> void call(void **args, void *self, void (*)(P...), Indexes<I...>) {
  Entry::verdict_call(self, (P &&)*(typename Bare<P>::Type *)args[I]...), Result();
}

// An entry has the function's parameters as the type `verdict_parameters`, and calls it in `verdict_call`.
template <class Entry, class... P, class... About>
auto add_entry(Rank<1>, void (*)(P...), About... about) -> decltype(void(Entry::verdict_call(0, any<P>()...)), 0) {
  verdict_function(about..., [](void **args, void *self) {
    call<Entry>(args, self, (void (*)(P...))0, typename Count<sizeof...(P)>::Type());
  });
  int in_order[] = {0,
                    (verdict_parameter(type_of<typename Bare<P>::Type>(), name_of<P>(), Bare<P>::is_reference), 0)...};
  return 0;
}
template <class Entry, class Parameters, class... About> int add_entry(Rank<0>, Parameters, About... about) {
  return verdict_function(about..., 0), 0;
}
template <class Entry, class... About> int entry(About... about) {
  return add_entry<Entry>(Rank<1>(), (typename Entry::verdict_parameters *)0, about...);
}

}
