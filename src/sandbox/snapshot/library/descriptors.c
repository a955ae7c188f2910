#include "descriptors.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>

#include "system.h"

enum { MOST_DESCRIPTORS = 128 };

static struct descriptor {
    enum { OF_THE_CASE, READ_ONLY_FILE, PIPE_READER, PIPE_WRITER, EVENT_COUNTER, EPOLL } kind;
    int number, flags;
    // A file's position, a counter's value, or a pipe's inode.
    unsigned long value;
    // Of a pipe's reader: the other end, and what was waiting to be read.
    struct descriptor* writer;
    long length;
    char waiting[64];
} descriptors[MOST_DESCRIPTORS], *descriptors_end = descriptors;

static struct interest {
    int epoll, watched;
    struct epoll_event event;
} interests[MOST_DESCRIPTORS], *interests_end = interests;

static unsigned long field(const char* info, const char* label, unsigned base) {
    const char* value = after_label(info, label);
    return read_number(&value, base);
}

static void record_interests(int epoll, const char* info) {
    for (; (info = after_label(info, "tfd:")); interests_end++) {
        if (interests_end == interests + MOST_DESCRIPTORS) give_up("the runtime watches too many descriptors");
        interests_end->epoll = epoll;
        interests_end->watched = (int)read_number(&info, 10);
        interests_end->event.events = (unsigned)field(info, "events:", 16);
        interests_end->event.data.u64 = field(info, "data:", 16);
    }
}

static void record(struct descriptor* it, const char* target, const char* info) {
    const char* inode = after_prefix(target, "pipe:[");
    if (inode) {
        it->kind = (it->flags & O_ACCMODE) == O_RDONLY ? PIPE_READER : PIPE_WRITER;
        it->value = read_number(&inode, 10);
    } else if (after_prefix(target, "anon_inode:[eventfd]") && !after_label(info, "eventfd-semaphore: 1")) {
        it->kind = EVENT_COUNTER;
        it->value = field(info, "eventfd-count:", 16);
    } else if (after_prefix(target, "anon_inode:[eventpoll]")) {
        it->kind = EPOLL;
        record_interests(it->number, info);
    } else if (*target == '/' && !after_prefix(target, "/proc/") && (it->flags & O_ACCMODE) == O_RDONLY) {
        it->kind = READ_ONLY_FILE;
        it->value = field(info, "pos:", 10);
    } else {
        give_up("the runtime has a descriptor of a kind that cannot be copied");
    }
}

// Each must have exactly one descriptor for each of its ends.
static void record_pipe(struct descriptor* end) {
    int readers = 0, writers = 0, length = 0;
    for (struct descriptor* it = descriptors; it < descriptors_end; it++) {
        if (it->value == end->value && it->kind == PIPE_READER) readers++;
        if (it->value == end->value && it->kind == PIPE_WRITER) writers++, end->writer = it;
    }
    MUST(ioctl, end->number, FIONREAD, &length);
    if (readers != 1 || writers != 1 || length > LENGTH(end->waiting)) give_up("the runtime has a pipe that cannot be copied");
    if (end->kind == PIPE_READER && length) end->length = MUST(read, end->number, end->waiting, length);
}

void record_descriptors(int for_the_case, int control) {
    static int numbers[MOST_DESCRIPTORS];
    for (long at = list_numbers("/proc/self/fd", numbers, MOST_DESCRIPTORS); at--;) {
        const char* info = read_text(numbered_path("/proc/self/fdinfo/", numbers[at], ""));
        // The listing's own descriptor is closed by now.
        if (numbers[at] == control || SYS(fcntl, numbers[at], F_GETFD) < 0) continue;
        struct descriptor* it = descriptors_end++;
        it->number = numbers[at];
        it->flags = (int)field(info, "flags:", 8);
        if (it->number >= for_the_case) record(it, read_link(numbered_path("/proc/self/fd/", it->number, "")), info);
    }
    for (struct descriptor* it = descriptors; it < descriptors_end; it++) {
        if (it->kind == PIPE_READER || it->kind == PIPE_WRITER) record_pipe(it);
    }
}

static void replace(const struct descriptor* old, long new) {
    MUST(dup3, new, old->number, old->flags & O_CLOEXEC);
    SYS(close, new);
    if (old->kind != OF_THE_CASE && old->flags & O_NONBLOCK) MUST(fcntl, old->number, F_SETFL, O_NONBLOCK);
}

void remake_descriptors(const int* of_the_case) {
    for (struct descriptor* it = descriptors; it < descriptors_end; it++) {
        int ends[2];
        switch (it->kind) {
            case OF_THE_CASE:
                replace(it, of_the_case[it->number]);
                break;
            case READ_ONLY_FILE:
                replace(it, MUST(open, numbered_path("/proc/self/fd/", it->number, ""), O_RDONLY));
                if (it->value) MUST(lseek, it->number, it->value, SEEK_SET);
                break;
            case PIPE_READER:
                MUST(pipe, ends);
                if (it->length) MUST(write, ends[1], it->waiting, it->length);
                replace(it, ends[0]);
                replace(it->writer, ends[1]);
                break;
            case PIPE_WRITER:
                break;
            case EVENT_COUNTER:
                replace(it, MUST(eventfd2, 0));
                if (it->value) MUST(write, it->number, &it->value, sizeof it->value);
                break;
            case EPOLL:
                replace(it, MUST(epoll_create1, 0));
                break;
        }
    }
    for (struct interest* it = interests; it < interests_end; it++) {
        MUST(epoll_ctl, it->epoll, EPOLL_CTL_ADD, it->watched, &it->event);
    }
}
