/* Stopping a program before it does what restoring its memory would not undo: a seccomp filter
 * raises SIGSYS in place of any system call but a few that leave nothing behind.
 *
 * This protects no one. It only tells when a run needs a process of its own. */
#include "control.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <time.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define IF_IS(value, statements) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), 0, statements)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define ALLOW(value) IF_IS(value, 1), RETURN(SECCOMP_RET_ALLOW)
#define PRETEND(call) IF_IS(call, 1), RETURN(SECCOMP_RET_ERRNO | 0)
#define ALLOW_ON(call, argument) IF_IS(call, 4), LOAD(args[0]), ALLOW(argument), LOAD(nr)

static int install_filter(void) {
    struct sock_filter rules[] = {
        LOAD(nr),
        /* The rewinder's own. */
        ALLOW(SYS_getrusage), ALLOW(SYS_mincore), ALLOW(SYS_madvise), ALLOW(SYS_rt_sigreturn),
        ALLOW_ON(SYS_read, requests), ALLOW_ON(SYS_write, replies), ALLOW(SYS_exit),
        /* The clocks of CPU time are not among these, since they run on from run to run. */
        ALLOW_ON(SYS_clock_gettime, CLOCK_REALTIME), ALLOW_ON(SYS_clock_gettime, CLOCK_MONOTONIC),
        ALLOW(SYS_gettimeofday), ALLOW(SYS_getrandom), ALLOW(SYS_sysinfo),
        /* There is no other thread to wake, and a program closes its streams only as it ends. */
        PRETEND(SYS_futex), PRETEND(SYS_close),
        RETURN(SECCOMP_RET_TRAP),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    /* Without this flag, older kernels slow a filtered process down. */
    long flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    return syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter) == 0;
}
