// The harness's input and output, kept apart so that these headers never meet the student's names.
// It is also valid C. A global of the student's takes over a library function of the same name, so
// this calls none with a name that people use, such as `read` or `index`.

#include <stdio.h>
#include <stdlib.h>

#include "judge_crash.cpp"

#ifdef __cplusplus
extern "C" {
#endif

static FILE* result;

// The next word, without its tag.
static char* next_body(unsigned long long* length) {
    static FILE* arguments;
    static char* line;
    static size_t capacity;
    if (!arguments) arguments = fdopen(3, "r");
    *length = (unsigned long long)getdelim(&line, &capacity, '\n', arguments) - 2;
    return line + 1;
}

static int digit(char hex) { return hex <= '9' ? hex - '0' : hex - 'a' + 10; }

long long __judge_read_integer(void) {
    unsigned long long length;
    return strtoll(next_body(&length), NULL, 10);
}

double __judge_read_double(void) {
    unsigned long long length;
    return strtod(next_body(&length), NULL);
}

const char* __judge_read_string(unsigned long long* length) {
    const char* hex = next_body(length);
    *length /= 2;
    char* bytes = (char*)calloc(*length + 1, 1);
    for (size_t at = 0; at < *length; at++) bytes[at] = (char)(digit(hex[2 * at]) << 4 | digit(hex[2 * at + 1]));
    return bytes;
}

void __judge_write_integer(char tag, long long value) { fprintf(result, "%c%lld\n", tag, value); }

void __judge_write_double(double value) { fprintf(result, "d%.17g\n", value); }

void __judge_write_string(const char* bytes, unsigned long long length) {
    fputc('s', result);
    for (size_t at = 0; at < length; at++) fprintf(result, "%02x", (unsigned char)bytes[at]);
    fputc('\n', result);
}

void __judge_begin(void) {
    // What was printed before a crash is often what explains it.
    setvbuf(stdout, NULL, _IOLBF, 0);
    result = fdopen(4, "w");
    fputs("call\n", result);
    fflush(result);
}

int __judge_end(void) {
    fputs("end\n", result);
    fflush(NULL);
    _Exit(0);
}

#ifdef __cplusplus
}
#endif

// Only for the linker: the call ends the process before any `main` runs.
__attribute__((weak)) int main(void) { return 0; }
