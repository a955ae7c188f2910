// The functions of the harness that Swift shares with C and C++.

long long __judge_read_integer(void);
double __judge_read_double(void);
const char* _Nonnull __judge_read_string(unsigned long long* _Nonnull length);
void __judge_write_integer(char tag, long long value);
void __judge_write_double(double value);
void __judge_write_string(const char* _Nonnull bytes, unsigned long long length);
void __judge_write_other(const char* _Nonnull description);
void __judge_begin(void);
int __judge_end(void);
