// Makes a program its own warm runtime: once its libraries are loaded, it forks for each case.
// It is also valid C.

#include "judge_crash.cpp"

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

// It calls only `syscall`, as a fresh run does too, and keeps nothing on the stack. So a global named
// `read` cannot be in its way, and an uninitialised variable holds the same leftovers in both.
__attribute__((constructor(101))) static void serve_cases(void) {
    enum { START = 5, FINISH = 6 };
    static char line[] = "0 000000000000\n";
    static int status;
    static struct rusage used;
    // Only a warm run has these descriptors.
    if (syscall(SYS_fcntl, FINISH, F_GETFD) < 0) return;

    while (syscall(SYS_write, FINISH, line, sizeof line - 1) > 0 && syscall(SYS_read, START, line, 1) == 1) {
        long child = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
        if (child == 0) {
            syscall(SYS_close, START);
            syscall(SYS_close, FINISH);
            return;
        }
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &used) < 0) break;
        line[0] = status == 0 ? '0' : '1';
        for (unsigned at = sizeof line - 3; at > 1; at--, used.ru_maxrss /= 10) {
            line[at] = (char)('0' + used.ru_maxrss % 10);
        }
    }
    syscall(SYS_exit_group, 1);
}
#endif
