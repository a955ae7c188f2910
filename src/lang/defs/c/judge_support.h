// What the generated call needs. It includes no header and uses only reserved names, so nothing in it
// can collide with the submission.

typedef long long __judge_size;

long long __judge_read_integer(void);
double __judge_read_double(void);
void __judge_read_text(void* __target, __judge_size __capacity);
void __judge_allocate(void* __pointer, __judge_size __count, __judge_size __each);
void __judge_write_integer(char __tag, long long __value);
void __judge_write_double(double __value);
void __judge_write_text(const char* __text);
void __judge_write_null(void);
void __judge_refuse(const char* __reason);
void __judge_begin(void);
int __judge_end(void);

// Without `const`, and with an array turned into a pointer.
#define __JUDGE_PLAIN(__x) __typeof__(((void)0, (__x)))
#define __JUDGE_IS_POINTER(__x) \
    (!__builtin_types_compatible_p(__typeof__(__x), __typeof__(__typeof__((__x)[0])[])))
#define __JUDGE_CAPACITY(__x) (__JUDGE_IS_POINTER(__x) ? -1 : (__judge_size)(sizeof(__typeof__(__x)) / sizeof((__x)[0])))
#define __JUDGE_IS_BOOL(__x) __builtin_types_compatible_p(__typeof__(__x), _Bool)
#define __JUDGE_IS_INTEGER(__x) (__builtin_classify_type(__x) >= 1 && __builtin_classify_type(__x) <= 4)
#define __JUDGE_IS_REAL(__x) (__builtin_classify_type(__x) == 8)
#define __JUDGE_STORE(__x, __value) \
    { __JUDGE_PLAIN(__x) __stored = (__value); __builtin_memcpy((void*)&(__x), &__stored, sizeof __stored); }
