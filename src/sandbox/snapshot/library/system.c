#include "system.h"

#include <dirent.h>

int reply_descriptor;

long system_call(long number, long a, long b, long c, long d, long e) {
    register long fourth __asm__("r10") = d, fifth __asm__("r8") = e;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth) : "rcx", "r11", "memory");
    return number;
}

long must(long result, const char* reason) {
    if (result < 0) give_up(reason);
    return result;
}

void give_up(const char* reason) {
    long length = 0;
    while (reason[length]) length++;
    SYS(write, reply_descriptor, reason, length);
    for (;;) SYS(exit_group, 1);
}

const char* after_prefix(const char* text, const char* prefix) {
    while (*prefix && *text == *prefix) text++, prefix++;
    return *prefix ? NULL : text;
}

const char* after_label(const char* text, const char* label) {
    while (*text && !after_prefix(text, label)) text++;
    return after_prefix(text, label);
}

unsigned long read_number(const char** text, unsigned base) {
    if (!*text) give_up("/proc is not as expected");
    while (**text == ' ' || **text == '\t') ++*text;
    for (unsigned long number = 0;; ++*text) {
        char symbol = **text;
        unsigned digit = symbol >= 'a' ? symbol - 'a' + 10u : symbol <= '9' ? (unsigned)(symbol - '0') : base;
        if (digit >= base) return number;
        number = number * base + digit;
    }
}

const char* numbered_path(const char* before, long number, const char* after) {
    static char path[128];
    char* end = path;
    long scale = 1;
    while (*before) *end++ = *before++;
    while (scale * 10 <= number) scale *= 10;
    for (; scale; scale /= 10) *end++ = (char)('0' + number / scale % 10);
    while ((*end++ = *after++)) {}
    return path;
}

const char* read_text(const char* path) {
    static char text[1 << 18];
    long file = SYS(open, path, O_RDONLY | O_CLOEXEC), length = 0, more;
    while ((more = SYS(read, file, text + length, LENGTH(text) - 1 - length)) > 0) length += more;
    SYS(close, file);
    if (length == LENGTH(text) - 1) give_up("a file in /proc is too long");
    text[length] = 0;
    return text;
}

const char* read_link(const char* path) {
    static char target[64];
    long length = SYS(readlink, path, target, LENGTH(target) - 1);
    target[length < 0 ? 0 : length] = 0;
    return target;
}

long list_numbers(const char* folder, int* numbers, long most) {
    static _Alignas(struct dirent64) char entries[4096];
    long listing = must(SYS(open, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), "/proc cannot be read"), count = 0;
    for (long length; (length = MUST(getdents64, listing, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < length; at += ((struct dirent64*)(entries + at))->d_reclen) {
            const char* name = ((struct dirent64*)(entries + at))->d_name;
            if (*name == '.') continue;
            if (count == most) give_up("the runtime has too many threads or descriptors");
            numbers[count++] = (int)read_number(&name, 10);
        }
    }
    SYS(close, listing);
    return count;
}
