/* What both servers of a static build share: the pipes to the harness, and a program's start.
 *
 * They call the kernel by number, since solutions have globals named read, write and wait. */
#ifndef PAINTFUZZ_CONTROL_H
#define PAINTFUZZ_CONTROL_H
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
/* Its longjmp would refuse to go from one stack to another. */
#undef _FORTIFY_SOURCE
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static int requests, replies;

/* What follows `prefix` in the entry of the environment that starts with it, or null. */
static const char *setting(char **environment, const char *prefix) {
    for (; *environment; environment++) {
        const char *name = prefix, *text = *environment;
        while (*name && *name == *text) name++, text++;
        if (!*name) return text;
    }
    return 0;
}

/* Reads the number at the start of *text, and moves past it and the character after it. */
static int take_number(const char **text) {
    int number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) number = 10 * number + (**text - '0');
    ++*text;
    return number;
}

static int find_pipes(char **environment) {
    const char *text = setting(environment, "PAINTFUZZ_CONTROL=");
    if (!text) return 0;
    requests = take_number(&text);
    replies = take_number(&text);
    return 1;
}

static int receive(void *into, int64_t length) {
    for (char *at = (char *)into; length > 0;) {
        long got = syscall(SYS_read, requests, at, length);
        if (got <= 0) return 0;
        at += got, length -= got;
    }
    return 1;
}

static void transmit(const void *from, int64_t length) {
    for (const char *at = (const char *)from; length > 0;) {
        long sent = syscall(SYS_write, replies, at, length);
        if (sent <= 0) return;
        at += sent, length -= sent;
    }
}

/* Tells the harness that the server works. */
static void greet(void) {
    int64_t own_id = syscall(SYS_getpid);
    transmit(&own_id, sizeof own_id);
}

/* A server was started with as many empty arguments as each run has. */
static void take_arguments(int argc, char **argv, char *arguments) {
    for (int index = 1; index < argc; index++) {
        argv[index] = arguments;
        while (*arguments++) {}
    }
}

static int64_t cpu_microseconds(const struct rusage *usage) {
    return (int64_t)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 +
           usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
}

/* Zeroed memory that no rewinding touches, or null. */
static void *map_memory(long bytes) {
    long flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    long address = syscall(SYS_mmap, 0L, bytes, (long)(PROT_READ | PROT_WRITE), flags, -1L, 0L);
    return address == -1 ? 0 : (void *)address;
}

/* The dynamic loader leaves rubbish on the stack, which a local without a value then holds.
 * A static program's stack is clean, and would hide that mistake. */
__attribute__((noinline)) static void litter_stack(void) {
    volatile char rubbish[8192];
    for (unsigned at = 0; at < sizeof rubbish; at++) rubbish[at] = (char)(at % 251);
}
#endif
