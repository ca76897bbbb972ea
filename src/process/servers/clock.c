/* Linked into a solution that calls time(). Thousands of runs share each second, so a seed of
 * time(0) would make the same choices in all of them, and a chance failure would look certain.
 * This clock is up to a few minutes slow, by an amount that differs from run to run. */
#include <sys/time.h>
#include <time.h>

/* Weak, so that a solution's own global of this name wins. */
__attribute__((weak)) time_t slow_clock(time_t *result) __asm__("time");

time_t slow_clock(time_t *result) {
    static time_t lag;
    struct timeval now;
    gettimeofday(&now, 0);
    if (lag == 0) lag = 1 + now.tv_usec % 251;
    if (result) *result = now.tv_sec - lag;
    return now.tv_sec - lag;
}
