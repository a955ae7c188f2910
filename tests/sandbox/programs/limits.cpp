// Does the deed named on stdin, then prints "done". Every deed ends by itself within a minute.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const size_t MIB = 1 << 20;
static char huge_static[1024 * MIB];
static char block[MIB];

static void touch(volatile char* bytes, size_t size) {
    for (size_t at = 0; at < size; at += 4096) bytes[at] = 1;
}
static void hold(size_t mib) { touch((char*)malloc(mib * MIB), mib * MIB); }
static void spin(double seconds) {
    while (clock() < seconds * CLOCKS_PER_SEC) {}
}
static void* linger(void*) { return sleep(60), nullptr; }
static void* finish(void*) { return nullptr; }
static void fail(const char* doing) { perror(doing), exit(1); }
static void flood(int descriptor, int mib) {
    while (mib-- && write(descriptor, block, MIB) > 0) {}
}
static int descend(int depth) {
    volatile char frame[32] = {1};
    return depth ? descend(depth - 1) + frame[0] : 0;
}
template <class Work> static void in_children(int count, Work work) {
    for (int i = 0; i < count; i++)
        if (fork() == 0) work(), _exit(0);
    while (wait(nullptr) > 0) {}
}

int main() {
    char deed[64];
    if (scanf("%63s", deed) != 1) return 1;
    auto is = [&](const char* name) { return !strcmp(deed, name); };
    memset(block, ' ', MIB);
    pthread_t thread;

    if (is("wrong")) puts("not");
    if (is("abort")) abort();
    if (is("silent-network") && socket(AF_INET, SOCK_STREAM, 0) < 0) abort();
    if (is("sleep")) sleep(60);
    if (is("spin")) spin(60);
    if (is("spin-in-children")) in_children(4, [] { spin(0.4); });
    if (is("spin-in-orphan") && fork() == 0) return fork() == 0 ? spin(60), 0 : 0;
    if (is("spin-in-orphan")) sleep(60);
    if (is("heap")) hold(256);
    if (is("static")) touch(huge_static, sizeof huge_static);
    if (is("reserve")) *(volatile char*)malloc(2048 * MIB) = 1;
    if (is("heap-in-children")) in_children(4, [] { hold(48), sleep(60); });
    if (is("heap-after-main-thread")) {
        pthread_create(&thread, nullptr, [](void*) -> void* { return usleep(50000), hold(256), linger(nullptr); }, nullptr);
        pthread_exit(nullptr);
    }
    if (is("recurse")) descend(1000000);
    if (is("flood")) flood(1, 4096);
    if (is("flood-stderr")) flood(2, 100);
    if (is("megabyte")) flood(1, 1);
    if (is("threads"))
        for (int i = 0; i < 100; i++)
            if (pthread_create(&thread, nullptr, finish, nullptr) || pthread_join(thread, nullptr)) fail("thread");
    if (is("many-threads")) {
        for (int i = 0; i < 100; i++) pthread_create(&thread, nullptr, linger, nullptr);
        sleep(60);
    }
    if (is("many-processes")) in_children(100, [] { sleep(60); });
    if (is("many-files"))
        for (int i = 0; i < 1000; i++)
            if (open("/dev/null", O_RDONLY) < 0) fail("open");
    if (is("big-file")) flood(creat("big", 0600), 16);
    if (is("small-files"))
        for (char name[] = "a"; *name < 'q'; ++*name) flood(creat(name, 0600), 1);
    if (is("scratch") && (access("left", F_OK) == 0 || creat("left", 0600) < 0)) fail("scratch");
    if (is("own-mode")) {
        struct stat seen;
        if (creat("own", 0600) < 0 || chmod("own", 0750) || stat("own", &seen) || (seen.st_mode & 0777) != 0750) fail("chmod");
    }
    if (is("deep-folders")) {
        for (int i = 0; i < 600; i++)
            if (mkdir("nested-folder", 0700) || chdir("nested-folder")) fail("mkdir");
        mkdir("locked", 0);
    }
    if (is("signal-child")) {
        pid_t child = fork();
        if (child == 0) return sleep(60);
        if (kill(child, SIGTERM) || waitpid(child, nullptr, 0) != child) fail("kill");
    }
    if (is("child") && fork() == 0) return sleep(60);
    if (is("daemon") && fork() == 0) return setsid(), fork() == 0 ? sleep(60) : 0;
    if (is("daemon-and-wait")) {
        if (fork() == 0) return setsid(), fork() == 0 ? sleep(60) : 0;
        sleep(60);
    }
    puts("done");
}
