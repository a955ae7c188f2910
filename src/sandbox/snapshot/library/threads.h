// `fork` keeps only the thread that calls it, so the others are stopped first and started again in each copy.
#pragma once

// Waits until all other threads are idle, and stops every thread. The process's first thread then calls `action`,
// which returns only in a copy. This returns there too, in the thread that called it, after `release_caller`.
void with_threads_stopped(void (*action)(void));

// As `fork`, but the copy is a child of the launcher, which can then measure it like any other program.
long fork_beside(void);

void restart_threads(void);
void release_caller(void);
