// The parts of the harness that C needs beyond what it shares with C++.

#include "judge_channel.cpp"
#include "judge_support.h"

void __judge_refuse(const char* reason) {
    dprintf(4, "unsupported C: %s", reason);
    _Exit(1);
}

// One spare element, so that an empty array is not NULL.
void __judge_allocate(void* pointer, __judge_size count, __judge_size each) {
    void* items = calloc((size_t)count + 1, (size_t)each);
    __builtin_memcpy(pointer, &items, sizeof items);
}

// The target is a `char*` when the capacity is negative, and otherwise an array of that many chars.
void __judge_read_text(void* target, __judge_size capacity) {
    unsigned long long length;
    const char* text = __judge_read_string(&length);
    if (__builtin_strlen(text) != length) {
        __judge_refuse("this case has a string with a NUL in it, which a char* cannot hold; submit a program, or use another language");
    }
    if (capacity < 0) {
        __builtin_memcpy(target, &text, sizeof text);
    } else if ((__judge_size)length < capacity) {
        __builtin_memcpy(target, text, length + 1);
    } else {
        __judge_refuse("this case has a string that is too long for its declared array; declare it as char*");
    }
}

void __judge_write_null(void) { fputs("x4e554c4c\n", result); }

void __judge_write_text(const char* text) {
    if (text) __judge_write_string(text, __builtin_strlen(text));
    else __judge_write_null();
}
