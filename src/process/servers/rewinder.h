/* Runs a program again and again in one process, and puts its memory back after each run. It
 * speaks the protocol of run/rewinder.rs.
 *
 * A run that crashes, lasts long or needs the kernel is declined, and the harness forks for it.
 * So nothing has to watch a rewinder, and nothing that a run does outlasts it. */
#include "control.h"

#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <ucontext.h>

#include "filter.h"
#include "snapshot.h"
#include "streams.h"

extern int library_sigaction(int, const struct sigaction *, struct sigaction *) __asm__("__sigaction");
/* Only a traced build has it. */
extern void paintfuzz_write_trace(void) __attribute__((weak));

enum {
    DECLINED = -1,
    /* A run is declined at the second tick that it sees. Beside a longer one, a fork is cheap. */
    TICK_MICROSECONDS = 8000,
    BATCH_BYTES = 4 << 20,
    OUTPUT_BYTES = 1 << 20,
    ERROR_BYTES = 64 << 10,
    OWN_STACK_BYTES = 128 << 10,
};

/* Each is followed by its two texts, and by zeros up to a whole word. */
struct order {
    int64_t input_bytes, argument_bytes;
};

struct result {
    int64_t exit_code, cpu_microseconds, peak_bytes, output_bytes, error_bytes;
};

/* All that lasts from run to run. */
struct rewinder {
    jmp_buf start, end;
    fenv_t arithmetic;
    struct snapshot snapshot;
    struct stream streams[3];
    char *arguments;
    int exit_code;
    volatile sig_atomic_t is_running, has_seen_tick;
    struct timespec started;
    int64_t faults, cpu_microseconds;
    /* A batch's length, and then its orders or results. */
    int64_t orders[BATCH_BYTES / sizeof(int64_t)], results[BATCH_BYTES / sizeof(int64_t)];
    char errors[ERROR_BYTES], stack[OWN_STACK_BYTES], signal_stack[OWN_STACK_BYTES];
};

static struct rewinder *rewinder;

__attribute__((noreturn)) static void end_run(int exit_code) {
    rewinder->is_running = 0;
    rewinder->exit_code = exit_code;
    _longjmp(rewinder->end, 1);
}

static void decline(void) { end_run(DECLINED); }

/* A copy of standard output, which the program may close before its trace is written. */
static long trace_descriptor;

void paintfuzz_add_to_trace(const void *bytes, size_t length) {
    __wrap___write(streams_in_memory ? STDOUT_FILENO : (int)trace_descriptor, bytes, length);
}

void __wrap__exit(int exit_code) {
    if (paintfuzz_write_trace) paintfuzz_write_trace();
    if (streams_in_memory) end_run(exit_code & 0xff);
    syscall(SYS_exit_group, exit_code);
}

/* Many programs print this or stop by it, so it must start from zero in each run. */
clock_t __wrap_clock(void) {
    struct timespec now, started = {0, 0};
    if (streams_in_memory) started = rewinder->started;
    clock_gettime(streams_in_memory ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
    return (now.tv_sec - started.tv_sec) * 1000000 + (now.tv_nsec - started.tv_nsec) / 1000;
}

static void on_signal(int number) {
    if (number == SIGPROF && (!rewinder->is_running || !rewinder->has_seen_tick++)) return;
    if (rewinder->is_running) decline();
    syscall(SYS_exit, 1);
}

static int catch_signals(void) {
    static const int numbers[] = {SIGSYS, SIGPROF, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    stack_t stack = {.ss_sp = rewinder->signal_stack, .ss_size = OWN_STACK_BYTES};
    /* A handler that jumps away would leave its signal blocked. */
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART};
    struct itimerval ticks = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    sigset_t none = {0};
    for (unsigned index = 0; index < sizeof numbers / sizeof *numbers; index++)
        library_sigaction(numbers[index], &action, 0);
    return syscall(SYS_sigaltstack, &stack, 0L) == 0 && sigprocmask(SIG_SETMASK, &none, 0) == 0 &&
           syscall(SYS_setitimer, ITIMER_PROF, &ticks, 0L) == 0;
}

static int64_t in_words(int64_t bytes) { return (bytes + 7) / 8; }

__attribute__((noinline)) static void run_program(void) {
    if (_setjmp(rewinder->end)) return;
    clock_gettime(CLOCK_MONOTONIC, &rewinder->started);
    rewinder->has_seen_tick = 0;
    rewinder->is_running = 1;
    _longjmp(rewinder->start, 1);
}

/* Gives the number of words that the result takes. */
static int64_t carry_out(struct order *order, struct result *result, int64_t output_room) {
    struct stream *streams = rewinder->streams;
    struct rusage usage;
    streams[STDIN_FILENO] = (struct stream){(char *)(order + 1), 0, order->input_bytes};
    streams[STDOUT_FILENO] = (struct stream){(char *)(result + 1), 0, output_room};
    streams[STDERR_FILENO] = (struct stream){rewinder->errors, 0, output_room > 0 ? ERROR_BYTES : 0};
    rewinder->arguments = (char *)(order + 1) + order->input_bytes;
    run_program();

    syscall(SYS_getrusage, RUSAGE_SELF, &usage);
    restore(&rewinder->snapshot, usage.ru_minflt + usage.ru_majflt != rewinder->faults);
    rewinder->faults = usage.ru_minflt + usage.ru_majflt;
    *result = (struct result){
        rewinder->exit_code,
        cpu_microseconds(&usage) - rewinder->cpu_microseconds,
        rewinder->snapshot.page_count * rewinder->snapshot.page_bytes,
        streams[STDOUT_FILENO].position,
        streams[STDERR_FILENO].position,
    };
    rewinder->cpu_microseconds += result->cpu_microseconds;
    memcpy((char *)(result + 1) + result->output_bytes, rewinder->errors, result->error_bytes);
    return in_words(sizeof *result + result->output_bytes + result->error_bytes);
}

/* One call usually brings the length and all that follows it. */
static int receive_batch(void) {
    int64_t *orders = rewinder->orders;
    long got = syscall(SYS_read, requests, orders, sizeof rewinder->orders);
    return got >= 8 && orders[0] < BATCH_BYTES && receive((char *)orders + got, 8 + orders[0] - got);
}

/* Runs on the rewinder's own stack. */
static void serve_batches(void) {
    int64_t *orders = rewinder->orders, *results = rewinder->results;
    if (take_snapshot(&rewinder->snapshot)) {
        greet();
        int is_ready = install_filter();
        while (is_ready && receive_batch()) {
            int64_t *result = results + 1;
            for (int64_t *at = orders + 1; at < orders + 1 + orders[0] / 8;) {
                struct order *order = (struct order *)at;
                int has_room = 8 * (result - results) < BATCH_BYTES / 2;
                at += in_words(sizeof *order + order->input_bytes + order->argument_bytes);
                result += carry_out(order, (struct result *)result, has_room ? OUTPUT_BYTES : 0);
            }
            results[0] = 8 * (result - results - 1);
            transmit(results, 8 + results[0]);
        }
    }
    syscall(SYS_exit, 0);
}

/* Returns at the start of each run. */
static void rewind_for_each_run(int argc, char **argv, char **environment) {
    static ucontext_t serving;
    /* A huge page would have to be restored whole. */
    syscall(SYS_prctl, PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    rewinder = (struct rewinder *)map_memory(sizeof *rewinder);
    if (!rewinder || !plan_snapshot(&rewinder->snapshot, environment) || !catch_signals())
        syscall(SYS_exit_group, 0);
    streams_in_memory = rewinder->streams;
    fegetenv(&rewinder->arithmetic);
    getcontext(&serving);
    serving.uc_stack = (stack_t){.ss_sp = rewinder->stack, .ss_size = OWN_STACK_BYTES};
    makecontext(&serving, serve_batches, 0);
    litter_stack();
    if (_setjmp(rewinder->start) == 0) setcontext(&serving);
    fesetenv(&rewinder->arithmetic);
    take_arguments(argc, argv, rewinder->arguments);
}
