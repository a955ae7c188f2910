// Reads and writes whatever types the student declared. It includes no header and uses only reserved
// names, so nothing in it can collide with the submission.

extern "C" {
long long __judge_read_integer();
double __judge_read_double();
const char* __judge_read_string(unsigned long long* __length);
void __judge_write_integer(char __tag, long long __value);
void __judge_write_double(double __value);
void __judge_write_string(const char* __bytes, unsigned long long __length);
void __judge_begin();
int __judge_end();
}

// The signature's types. A parameter that cannot hold one does not compile.
struct __judge_int {};
struct __judge_long {};
struct __judge_double {};
struct __judge_bool {};
struct __judge_string {};
template <class __Element> struct __judge_array {};

template <class __T> struct __judge_plain { using __type = __T; };
template <class __T> struct __judge_plain<const __T> : __judge_plain<__T> {};
template <class __T> struct __judge_plain<__T&> : __judge_plain<__T> {};
template <class __T> struct __judge_plain<__T&&> : __judge_plain<__T> {};

template <class __T> auto __judge_read(__T& __value, __judge_int) -> decltype(void(__value % 2)) {
    __value = static_cast<__T>(__judge_read_integer());
}
template <class __T> auto __judge_read(__T& __value, __judge_long) -> decltype(void(__value % 2)) {
    static_assert(sizeof(__T) >= 8, "a long parameter needs 64 bits: declare it as long long");
    __value = static_cast<__T>(__judge_read_integer());
}
inline void __judge_read(double& __value, __judge_double) { __value = __judge_read_double(); }
inline void __judge_read(long double& __value, __judge_double) { __value = __judge_read_double(); }
inline void __judge_read(bool& __value, __judge_bool) { __value = __judge_read_integer(); }
template <class __T> auto __judge_read(__T& __value, __judge_string) -> decltype(void(__value.substr(0))) {
    unsigned long long __length;
    const char* __bytes = __judge_read_string(&__length);
    __value = __T(__bytes, __length);
}

template <class __T> auto __judge_resize(__T& __items, long long __length, int) -> decltype(__items.resize(0)) {
    __items.resize(__length);
}
template <class __T> void __judge_resize(__T&, long long, long) {}

template <class __T, decltype(sizeof 0) __N, class __Element>
void __judge_read(__T (&__items)[__N], __judge_array<__Element>) {
    long long __length = __judge_read_integer();
    for (long long __index = 0; __index < __length; __index++) __judge_read(__items[__index], __Element());
}

template <class __T, class __Element> void __judge_read(__T*& __items, __judge_array<__Element>) {
    long long __length = __judge_read_integer();
    auto __filled = new typename __judge_plain<__T>::__type[__length]();
    for (long long __index = 0; __index < __length; __index++) __judge_read(__filled[__index], __Element());
    __items = __filled;
}

template <class __T, class __Element, class = typename __T::value_type>
void __judge_read(__T& __items, __judge_array<__Element>) {
    long long __length = __judge_read_integer();
    __judge_resize(__items, __length, 0);
    for (long long __index = 0; __index < __length; __index++) {
        typename __T::value_type __item{};
        __judge_read(__item, __Element());
        __items.at(__index) = static_cast<typename __T::value_type&&>(__item);
    }
}

// The last parameter ranks the overloads: a string is also a container.
inline void __judge_write(bool __value, int) { __judge_write_integer('b', __value); }
inline void __judge_write(float __value, int) { __judge_write_double(__value); }
inline void __judge_write(double __value, int) { __judge_write_double(__value); }
inline void __judge_write(long double __value, int) { __judge_write_double(static_cast<double>(__value)); }
inline void __judge_write(const char* __text, int) { __judge_write_string(__text, __builtin_strlen(__text)); }
template <class __T> auto __judge_write(const __T& __value, int) -> decltype(void(__value % 2)) {
    __judge_write_integer('l', static_cast<long long>(__value));
}
template <class __T> auto __judge_write(const __T& __text, int) -> decltype(void(__text.substr(0))) {
    __judge_write_string(__text.data(), __text.size());
}
template <class __T, class = typename __T::value_type> void __judge_write(const __T& __items, long) {
    __judge_write_integer('a', static_cast<long long>(__items.size()));
    for (const typename __T::value_type& __item : __items) __judge_write(__item, 0);
}
