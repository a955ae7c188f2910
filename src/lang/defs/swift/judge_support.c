// The part of the harness that Swift needs beyond what it shares with C and C++.

#include "judge_channel.cpp"

void __judge_write_other(const char* description) {
    fputc('x', result);
    for (; *description; description++) fprintf(result, "%02x", (unsigned char)*description);
    fputc('\n', result);
}
