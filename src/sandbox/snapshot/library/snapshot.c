// A library that is preloaded into a language's runtime. When the harness asks, it stops the runtime for good, and
// forks a copy of it for each case. `../mod.rs` is the launcher's end.
//
// Every runtime can make a folder, so that is how a harness asks. Without this library the call just fails.

#include <linux/types.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "descriptors.h"
#include "system.h"
#include "threads.h"

#define EXPORTED __attribute__((visibility("default")))
#define STOP_HERE "/dev/null/judge-snapshot"
// For a runtime that must mend itself after a fork: its next one is the stop, and returns as in a child.
#define STOP_AT_FORK "/dev/null/judge-snapshot-at-fork"
// For a program that must be a new process.
#define DECLINE "/dev/null/judge-no-snapshot"

enum { CONTROL = 5, THIS_LIBRARY = 6, MOST_RECEIVED = 7, LANDLOCK_ADD_RULE = 445, LANDLOCK_RESTRICT_SELF = 446 };

// It comes with a pipe for the reply, the case's descriptors and, if there are `proc_rights`, a Landlock ruleset.
struct request {
    __u64 cpu_seconds, proc_rights;
};

static enum { WAITING, WAITING_FOR_FORK, TAKEN } state;
static unsigned char for_the_case;

extern pid_t __fork(void);

// Neither the program nor what it starts is to see this library.
__attribute__((constructor)) static void hide(void) {
    char** kept = environ;
    for (char** entry = environ; *entry; entry++) {
        if (!after_prefix(*entry, "LD_PRELOAD=")) *kept++ = *entry;
    }
    *kept = NULL;
    SYS(close, THIS_LIBRARY);
    SYS(fcntl, CONTROL, F_SETFD, FD_CLOEXEC);
    reply_descriptor = CONTROL;
}

static void prepare_memory(void) {
    for (const char* line = read_text("/proc/self/maps"); line && *line; line = after_label(line, "\n")) {
        unsigned long start = read_number(&line, 16);
        line++;
        unsigned long end = read_number(&line, 16);
        // The permissions follow, as in " rw-s".
        if (line[2] == 'w' && line[4] == 's') give_up("the runtime has memory that its copies would share");
        // V8 keeps its heap from children.
        SYS(madvise, start, end - start, MADV_DOFORK);
    }
}

// Returns how many descriptors came with it.
static long receive(struct request* request, int** descriptors) {
    static _Alignas(struct cmsghdr) char rights[CMSG_SPACE(MOST_RECEIVED * sizeof(int))];
    struct iovec body = {request, sizeof *request};
    struct msghdr message = {.msg_iov = &body, .msg_iovlen = 1, .msg_control = rights, .msg_controllen = sizeof rights};
    if (SYS(recvmsg, CONTROL, &message, 0) != sizeof *request || message.msg_flags & MSG_CTRUNC) give_up("no request came");
    *descriptors = (int*)CMSG_DATA((struct cmsghdr*)rights);
    return (((struct cmsghdr*)rights)->cmsg_len - CMSG_LEN(0)) / sizeof(int);
}

// A copy's folder in /proc did not exist when the snapshot was confined, so the snapshot may read them all.
static void keep_to_own_proc_folder(int ruleset, __u64 rights) {
    enum { PATH_BENEATH = 1 };
    struct __attribute__((packed)) {
        __u64 rights;
        __s32 folder;
    } rule = {rights, (int)MUST(open, "/proc/self", O_PATH)};
    must(system_call(LANDLOCK_ADD_RULE, ruleset, PATH_BENEATH, (long)&rule, 0, 0), "Landlock refused a rule");
    must(system_call(LANDLOCK_RESTRICT_SELF, ruleset, 0, 0, 0, 0), "Landlock refused a ruleset");
    SYS(close, rule.folder);
    SYS(close, ruleset);
}

// Gives a copy what the launcher gives a new process, and replies with its id.
static void become_copy(const struct request* request, const int* received) {
    reply_descriptor = received[0];
    SYS(close, CONTROL);
    MUST(setsid, 0);
    MUST(prctl, PR_SET_PDEATHSIG, SIGKILL);
    MUST(prctl, PR_SET_DUMPABLE, 1);
    MUST(setrlimit, RLIMIT_CPU, (&(struct rlimit){request->cpu_seconds, request->cpu_seconds}));
    if (request->proc_rights) keep_to_own_proc_folder(received[1 + for_the_case], request->proc_rights);
    remake_descriptors(received + 1);
    restart_threads();
    const char* id = numbered_path("", SYS(getpid, 0), "\n");
    MUST(write, reply_descriptor, id, after_label(id, "\n") - id);
    SYS(close, reply_descriptor);
    release_caller();
}

static void serve_copies(void) {
    MUST(read, CONTROL, &for_the_case, 1);
    if (state == WAITING && *read_text("/proc/self/timers")) give_up("the runtime has a timer, which a copy would lose");
    state = TAKEN;
    record_descriptors(for_the_case, CONTROL);
    prepare_memory();
    // No copy can then reach the snapshot's memory or descriptors, to leave something there for a later one.
    MUST(prctl, PR_SET_DUMPABLE, 0);
    MUST(write, CONTROL, "ready", 5);
    for (;;) {
        struct request request;
        int* received;
        long count = receive(&request, &received);
        if (must(fork_beside(), "the runtime could not be forked") == 0) {
            become_copy(&request, received);
            return;
        }
        while (count--) SYS(close, received[count]);
    }
}

static bool equals(const char* text, const char* wanted) {
    const char* rest = text ? after_prefix(text, wanted) : NULL;
    return rest && !*rest;
}

EXPORTED int mkdir(const char* path, mode_t mode) {
    if (state == WAITING && equals(path, DECLINE)) give_up("the harness asked for none");
    if (state == WAITING && equals(path, STOP_AT_FORK)) {
        state = WAITING_FOR_FORK;
    } else if (state == WAITING && equals(path, STOP_HERE)) {
        with_threads_stopped(serve_copies);
    } else {
        return mkdirat(AT_FDCWD, path, mode);
    }
    return 0;
}

EXPORTED pid_t fork(void) {
    if (state != WAITING_FOR_FORK) return __fork();
    with_threads_stopped(serve_copies);
    return 0;
}
