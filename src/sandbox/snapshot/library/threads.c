#include "threads.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <time.h>

#include "system.h"

enum {
    // The C library keeps this signal for itself, and lets no thread block it.
    STOP_SIGNAL = 33,
    MOST_THREADS = 512,
    HAS_RESTORER = 0x04000000,
    GET_THREAD_POINTER = 0x1003,
    RSEQ_SIGNATURE = 0x53053053,
    RSEQ_SMALLEST = 32,
};

// What the kernel knows of a thread. All else is in memory, which a copy has.
struct thread {
    // Its registers and signal mask, as the kernel put them on its stack for the handler.
    void* context;
    char* thread_pointer;
    // Where the C library keeps its id, and waits for it to end.
    int* id_address;
    void* robust_list;
    size_t robust_list_size;
};

struct signal_action {
    void (*handler)(int, siginfo_t*, void*);
    unsigned long flags;
    void (*restorer)(void);
    unsigned long blocked;
};

// From glibc 2.35 each thread has an area in which the kernel tells it its processor.
extern const long __rseq_offset __attribute__((weak, visibility("default")));
extern const unsigned __rseq_size __attribute__((weak, visibility("default")));

static struct thread first, others[MOST_THREADS];
static int other_count, caller_is_released, ids[MOST_THREADS];
static struct signal_action usual_action;
static void (*stopped_action)(void);

void return_from_signal(void) __attribute__((visibility("hidden")));
__asm__(".text\nreturn_from_signal: mov $15, %eax\nsyscall");

static void pause_briefly(void) {
    SYS(nanosleep, &(struct timespec){.tv_nsec = 200000});
}

// A copy changes each thread's id, which some locks record. We assume that a runtime's idle threads hold none.
static bool others_are_idle(void) {
    for (long at = list_numbers("/proc/self/task", ids, MOST_THREADS); at--;) {
        if (ids[at] == SYS(gettid, 0)) continue;
        if (!after_label(read_text(numbered_path("/proc/self/task/", ids[at], "/stat")), ") S ")) return false;
    }
    return true;
}

static void save(struct thread* thread, void* context) {
    thread->context = context;
    MUST(arch_prctl, GET_THREAD_POINTER, &thread->thread_pointer);
    MUST(prctl, PR_GET_TID_ADDRESS, &thread->id_address);
    MUST(get_robust_list, 0, &thread->robust_list, &thread->robust_list_size);
}

static void on_stop_signal(int signal, siginfo_t* cause, void* context) {
    (void)signal, (void)cause;
    long process = SYS(getpid, 0);
    if (SYS(gettid, 0) != process) {
        int place = __atomic_fetch_add(&other_count, 1, __ATOMIC_SEQ_CST);
        if (place >= MOST_THREADS) give_up("the runtime has too many threads");
        save(&others[place], context);
        // It ends with no trace in memory, so to the runtime it is still there.
        SYS(set_tid_address, NULL);
        SYS(set_robust_list, NULL, others[place].robust_list_size);
        SYS(exit, 0);
    }
    save(&first, context);
    // Listing them again also finds a thread that was started meanwhile.
    for (long count; (count = list_numbers("/proc/self/task", ids, MOST_THREADS)) > 1; pause_briefly()) {
        while (count--) {
            if (ids[count] != process) SYS(tgkill, process, ids[count], STOP_SIGNAL);
        }
    }
    MUST(rt_sigaction, STOP_SIGNAL, &usual_action, NULL, sizeof usual_action.blocked);
    stopped_action();
}

void with_threads_stopped(void (*action)(void)) {
    struct signal_action stop = {on_stop_signal, SA_SIGINFO | SA_RESTART | HAS_RESTORER, return_from_signal, ~0ul};
    while (!others_are_idle()) pause_briefly();
    stopped_action = action;
    MUST(rt_sigaction, STOP_SIGNAL, &stop, &usual_action, sizeof stop.blocked);
    MUST(tgkill, SYS(getpid, 0), SYS(getpid, 0), STOP_SIGNAL);
    while (!__atomic_load_n(&caller_is_released, __ATOMIC_SEQ_CST)) SYS(futex, &caller_is_released, FUTEX_WAIT_PRIVATE, 0);
}

void release_caller(void) {
    __atomic_store_n(&caller_is_released, 1, __ATOMIC_SEQ_CST);
    SYS(futex, &caller_is_released, FUTEX_WAKE_PRIVATE, INT_MAX);
}

long fork_beside(void) {
    long copy = SYS(clone, CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD, 0, 0, first.id_address);
    if (copy == 0) SYS(set_robust_list, first.robust_list, first.robust_list_size);
    return copy;
}

// The new thread returns from the handler in which the old one ended.
static void resume(struct thread* thread) {
    SYS(set_robust_list, thread->robust_list, thread->robust_list_size);
    if (&__rseq_size && __rseq_size) {
        unsigned size = __rseq_size < RSEQ_SMALLEST ? RSEQ_SMALLEST : __rseq_size;
        SYS(rseq, thread->thread_pointer + __rseq_offset, size, 0, RSEQ_SIGNATURE);
    }
    __asm__ volatile("mov %0, %%rsp\njmp return_from_signal" : : "r"(thread->context) : "memory");
}

void restart_threads(void) {
    const long flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM | CLONE_SETTLS |
                       CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
    for (struct thread* thread = others; thread < others + other_count; thread++) {
        // Its own stack is free below the saved context.
        long result = SYS_clone, stack = ((long)thread->context - 64) & ~15l;
        register int* id_address __asm__("r10") = thread->id_address;
        register char* thread_pointer __asm__("r8") = thread->thread_pointer;
        __asm__ volatile("syscall\ntest %%rax, %%rax\njnz 1f\nmov %[thread], %%rdi\ncall *%[resume]\n1:"
                         : "+a"(result)
                         : "D"(flags), "S"(stack), "d"(thread->id_address), "r"(id_address), "r"(thread_pointer),
                           [thread] "b"(thread), [resume] "r"(resume)
                         : "rcx", "r11", "memory");
        must(result, "a thread could not be started again");
    }
}
