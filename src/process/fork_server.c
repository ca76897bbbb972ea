/* Compiled as C or as C++, and linked into a solution's static build. It speaks the protocol of
 * launcher.rs, but forks where the launcher executes, which saves loading the program each time.
 *
 * It runs before all of the solution's constructors, so each child runs those afresh. It
 * calls the kernel by number, since solutions have globals named read, write and wait. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The constructor and destructor of std::ios_base::Init, if the solution uses iostream. */
extern void acquire_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void release_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

struct reply {
    int64_t status, cpu_microseconds, peak_bytes, has_strays;
};

static int64_t microseconds(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

/* Reaps what has ended, and says whether anything still runs. */
static int has_strays(void) {
    long reaped;
    while ((reaped = syscall(SYS_wait4, -1, 0, WNOHANG, 0)) > 0) {}
    return reaped == 0;
}

/* The dynamic loader leaves rubbish on the stack, which a local without a value then holds.
 * A static program's stack is clean, and would hide that mistake. */
__attribute__((noinline)) static void litter_stack(void) {
    volatile char rubbish[8192];
    for (unsigned at = 0; at < sizeof rubbish; at++) rubbish[at] = (char)(at % 251);
}

static void serve(int argc, char **argv, char **envp) {
    static char streams;
    char request;
    uint64_t processors[16];
    long processors_size = syscall(SYS_sched_getaffinity, 0, sizeof processors, processors);
    (void)argc, (void)argv, (void)envp;
    if (acquire_streams && release_streams) {
        /* The streams are set up once and stay so. They are flushed when their last holder
         * lets go, so the server must not remain one. */
        acquire_streams(&streams);
        release_streams(&streams);
    }

    litter_stack();

    while (syscall(SYS_read, PAINTFUZZ_CONTROL, &request, 1) == 1) {
        pid_t child = fork();
        if (child == 0) {
            syscall(SYS_close, PAINTFUZZ_CONTROL);
            syscall(SYS_setpgid, 0, 0);
            syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
            /* The harness binds the server to one processor, but not the solution. */
            if (processors_size > 0) syscall(SYS_sched_setaffinity, 0, processors_size, processors);
            return;
        }
        int status;
        struct rusage usage;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) break;
        struct reply reply = {
            status,
            microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
            (int64_t)usage.ru_maxrss * 1024,
            has_strays(),
        };
        syscall(SYS_write, PAINTFUZZ_CONTROL, &reply, sizeof reply);
    }
    has_strays();
    syscall(SYS_exit_group, 0);
}

__attribute__((section(".preinit_array"), used))
static void (*const serve_first)(int, char **, char **) = serve;
