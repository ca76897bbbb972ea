/* Linked into a program's static build. It speaks the protocol of os/unix/protocol.rs, and forks
 * for each request, which saves loading the program each time. If it is asked to, it becomes a
 * rewinder instead.
 *
 * It runs before all of the program's constructors, so each run has those afresh. */
#include "control.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "rewinder.h"

/* The constructor and destructor of std::ios_base::Init, if the program uses iostream. */
extern void acquire_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void release_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
/* glibc's fork, under a name that no solution takes. */
extern pid_t library_fork(void) __asm__("__fork");

struct request {
    int64_t cpu_seconds, argument_bytes;
};

struct reply {
    int64_t status, cpu_microseconds, peak_bytes, has_strays;
};

/* Reaps what has ended, and says whether anything still runs. */
static int has_strays(void) {
    long reaped;
    while ((reaped = syscall(SYS_wait4, -1, 0, WNOHANG, 0)) > 0) {}
    return reaped == 0;
}

/* Returns only in a child. */
static void fork_for_each_run(int argc, char **argv) {
    static char arguments[1 << 16];
    struct request request;
    uint64_t processors[16];
    long processors_size = syscall(SYS_sched_getaffinity, 0, sizeof processors, processors);
    litter_stack();
    greet();
    while (receive(&request, sizeof request) && request.argument_bytes <= (int64_t)sizeof arguments &&
           receive(arguments, request.argument_bytes)) {
        take_arguments(argc, argv, arguments);
        pid_t child = library_fork();
        if (child == 0) {
            int64_t cpu_limits[2] = {request.cpu_seconds, request.cpu_seconds};
            syscall(SYS_close, requests);
            syscall(SYS_close, replies);
            syscall(SYS_setpgid, 0, 0);
            syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
            syscall(SYS_prlimit64, 0, RLIMIT_CPU, cpu_limits, 0);
            /* The harness binds the server to one processor, but not the program. */
            if (processors_size > 0) syscall(SYS_sched_setaffinity, 0, processors_size, processors);
            return;
        }
        int status;
        struct rusage usage;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) break;
        struct reply reply = {status, cpu_microseconds(&usage), (int64_t)usage.ru_maxrss * 1024, has_strays()};
        transmit(&reply, sizeof reply);
    }
    syscall(SYS_exit_group, 0);
}

static void serve(int argc, char **argv, char **environment) {
    static char streams;
    if (paintfuzz_write_trace) trace_descriptor = syscall(SYS_dup, STDOUT_FILENO);
    if (!find_pipes(environment)) return;
    if (acquire_streams && release_streams) {
        /* The streams are set up once and stay so. They are flushed when their last holder
         * lets go, so the server must not remain one. */
        acquire_streams(&streams);
        release_streams(&streams);
    }
    if (setting(environment, "PAINTFUZZ_REWIND="))
        rewind_for_each_run(argc, argv, environment);
    else
        fork_for_each_run(argc, argv);
}

__attribute__((section(".preinit_array"), used))
static void (*const serve_first)(int, char **, char **) = serve;
