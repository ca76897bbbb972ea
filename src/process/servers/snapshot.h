/* Putting a static program's memory back as it was: its data, its heap and its stack.
 *
 * Only a page that is resident can have changed, and only a page fault makes one resident. So
 * the resident pages are listed anew after a run that had faults, and just those are restored. */
#include "control.h"

#include <malloc.h>
#include <string.h>
#include <sys/auxv.h>

extern char __data_start[], _edata[], _end[];
/* glibc's own, under names that no solution takes. */
extern int tune_malloc(int, int) __asm__("__libc_mallopt");
extern void *library_malloc(size_t) __asm__("__libc_malloc");
extern void library_free(void *) __asm__("__libc_free");

enum {
    /* How much heap and stack a run may use. More makes each listing of the pages slower. */
    HEAP_BYTES = 64 << 20,
    STACK_BYTES = 8 << 20,
    /* Beyond this many, the pages are given back to the kernel after each run. */
    MOST_PAGES = 4096,
    /* Clearing this many pages takes about as long as getting a small run's pages anew. */
    MOST_WASTE = 2048,
    REGIONS = 3,
};

struct region {
    char *start, *end;
};

struct snapshot {
    long page_bytes;
    /* In the order of their addresses. */
    struct region regions[REGIONS];
    /* The first `saved_count` are in order too, and are copied in `saved`. The rest held zeros. */
    char *pages[MOST_PAGES];
    long page_count, saved_count;
    char *saved;
    /* How many pages the first run after giving them back had, and how many beyond those have
     * been cleared since. One large run must not slow down all the small ones after it. */
    long usual_count, waste;
    /* What mincore last said of a region. */
    unsigned char *residence;
};

static char *page_start(const struct snapshot *snapshot, uintptr_t address) {
    return (char *)(address & -(uintptr_t)snapshot->page_bytes);
}

static char *page_end(const struct snapshot *snapshot, uintptr_t address) {
    return page_start(snapshot, address + snapshot->page_bytes - 1);
}

/* The start of the unbroken memory that leads up to `page`, and at least `floor`. */
static char *mapping_start(const struct snapshot *snapshot, char *page, const char *floor) {
    unsigned char residence;
    long bytes = snapshot->page_bytes;
    while (page > floor && syscall(SYS_mincore, page - bytes, bytes, &residence) == 0) page -= bytes;
    return page;
}

/* Extends the stack's mapping, and gives its new lowest address. */
__attribute__((noinline)) static uintptr_t extend_stack(void) {
    volatile char *lowest = (volatile char *)__builtin_alloca(STACK_BYTES);
    *lowest = 0;
    return (uintptr_t)lowest;
}

/* Makes malloc take everything from one large heap, so that it asks the kernel for nothing. */
static void extend_heap(void) {
    tune_malloc(M_MMAP_MAX, 0);
    tune_malloc(M_TRIM_THRESHOLD, INT32_MAX);
    library_free(library_malloc(HEAP_BYTES));
}

/* Gives the regions their final size. The stack counts up to `stack_top`. */
static int plan_snapshot(struct snapshot *snapshot, const void *stack_top) {
    struct rlimit stack_limit;
    syscall(SYS_prlimit64, 0, RLIMIT_STACK, 0L, &stack_limit);
    if (stack_limit.rlim_cur < 2 * STACK_BYTES) return 0;
    snapshot->page_bytes = (long)getauxval(AT_PAGESZ);
    struct region *data = snapshot->regions, *heap = data + 1, *stack = data + 2;
    data->start = page_start(snapshot, (uintptr_t)__data_start);
    data->end = page_end(snapshot, (uintptr_t)_end);
    /* The thread's own storage lies at the start of the heap. */
    heap->start = mapping_start(snapshot, page_end(snapshot, syscall(SYS_brk, 0L)), data->end);
    extend_heap();
    heap->end = page_end(snapshot, syscall(SYS_brk, 0L));
    stack->start = mapping_start(snapshot, page_start(snapshot, extend_stack()), 0);
    stack->end = page_end(snapshot, (uintptr_t)stack_top);
    stack_limit.rlim_cur = STACK_BYTES;
    syscall(SYS_prlimit64, 0, RLIMIT_STACK, &stack_limit, 0L);

    long bytes = (data->end - data->start) + (heap->end - heap->start) + (stack->end - stack->start);
    snapshot->residence = (unsigned char *)map_memory(bytes / snapshot->page_bytes);
    return snapshot->residence && data->end <= heap->start && heap->end <= stack->start;
}

/* Lists the resident pages that are not among the saved ones. Fails if they are too many. */
static int list_pages(struct snapshot *snapshot) {
    long next_saved = 0;
    snapshot->page_count = snapshot->saved_count;
    for (int index = 0; index < REGIONS; index++) {
        struct region region = snapshot->regions[index];
        unsigned char *first = snapshot->residence;
        unsigned char *end = first + (region.end - region.start) / snapshot->page_bytes;
        if (syscall(SYS_mincore, region.start, region.end - region.start, first) != 0) return 0;
        /* A page that comes from the file is not zeros, even if it was never read. */
        if (index == 0)
            memset(first, 1, (page_end(snapshot, (uintptr_t)_edata) - region.start) / snapshot->page_bytes);
        for (unsigned char *at = first; (at = (unsigned char *)memchr(at, 1, end - at)); at++) {
            char *page = region.start + (at - first) * snapshot->page_bytes;
            while (next_saved < snapshot->saved_count && snapshot->pages[next_saved] < page) next_saved++;
            if (next_saved < snapshot->saved_count && snapshot->pages[next_saved] == page) continue;
            if (snapshot->page_count == MOST_PAGES) return 0;
            snapshot->pages[snapshot->page_count++] = page;
        }
    }
    return 1;
}

static int take_snapshot(struct snapshot *snapshot) {
    long bytes = snapshot->page_bytes;
    if (!list_pages(snapshot)) return 0;
    snapshot->saved_count = snapshot->page_count;
    snapshot->saved = (char *)map_memory(snapshot->saved_count * bytes);
    for (long index = 0; snapshot->saved && index < snapshot->saved_count; index++)
        memcpy(snapshot->saved + index * bytes, snapshot->pages[index], bytes);
    return snapshot->saved != 0;
}

/* Gives the kernel all but the saved pages, so that they read as zeros again. */
static void give_back(struct snapshot *snapshot) {
    long next_saved = 0;
    for (int index = 0; index < REGIONS; index++) {
        struct region region = snapshot->regions[index];
        for (char *start = region.start; start < region.end;) {
            int is_saved = next_saved < snapshot->saved_count && snapshot->pages[next_saved] < region.end;
            char *end = is_saved ? snapshot->pages[next_saved++] : region.end;
            if (start < end) syscall(SYS_madvise, start, end - start, MADV_DONTNEED);
            start = end + snapshot->page_bytes;
        }
    }
    snapshot->page_count = snapshot->saved_count;
    snapshot->usual_count = snapshot->waste = 0;
}

/* This overwrites the program's stack, so it must run on another. */
static void restore(struct snapshot *snapshot, int has_new_pages) {
    long bytes = snapshot->page_bytes;
    int is_listed = !has_new_pages || list_pages(snapshot);
    if (snapshot->usual_count == 0) snapshot->usual_count = snapshot->page_count;
    snapshot->waste += snapshot->page_count - snapshot->usual_count;
    if (!is_listed || snapshot->waste > MOST_WASTE) give_back(snapshot);
    for (long index = 0; index < snapshot->saved_count; index++)
        memcpy(snapshot->pages[index], snapshot->saved + index * bytes, bytes);
    for (long index = snapshot->saved_count; index < snapshot->page_count; index++)
        memset(snapshot->pages[index], 0, bytes);
}
