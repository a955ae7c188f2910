// System calls and /proc, without the C library: a stopped thread may hold any of its locks.
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/syscall.h>

// Returns the result, or an error number negated. Missing arguments are zero.
#define SYS(name, ...) SYS_PADDED(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0)
#define SYS_PADDED(number, a, b, c, d, e, ...) system_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e))
// For a call that must work. Its failure is the reason to give up.
#define MUST(name, ...) must(SYS(name, __VA_ARGS__), "`" #name "` failed")
#define LENGTH(array) ((long)(sizeof(array) / sizeof *(array)))

long system_call(long number, long a, long b, long c, long d, long e);
long must(long result, const char* reason);

// Where `give_up` tells the launcher why. It then ends the process, and the launcher starts a new one.
extern int reply_descriptor;
_Noreturn void give_up(const char* reason);

// The rest of `text` after `prefix`, or NULL if it does not start so.
const char* after_prefix(const char* text, const char* prefix);
// The rest of `text` after the first `label` in it, or NULL.
const char* after_label(const char* text, const char* label);
// Skips spaces, reads a number and moves `text` past it.
unsigned long read_number(const char** text, unsigned base);

// These three return a buffer that their next call overwrites.
const char* numbered_path(const char* before, long number, const char* after);
// Empty if there is no such file.
const char* read_text(const char* path);
const char* read_link(const char* path);

// The numbers that name a folder's entries. Returns how many there are.
long list_numbers(const char* folder, int* numbers, long most);
