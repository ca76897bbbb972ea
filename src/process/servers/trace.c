/* Linked into a traced build. As a run ends, it adds to the output what trace/mod.rs reads.
 *
 * build/instrument.rs has given each block a counter and each comparison a number, and defines
 * the tables that are declared here. */
#include <stddef.h>
#include <stdint.h>

/* The operands that came nearest to each other without being equal. */
struct near_miss {
    int64_t left, right;
};

extern const uint32_t paintfuzz_block_count, paintfuzz_comparison_count;
extern uint64_t paintfuzz_blocks[];
extern struct near_miss paintfuzz_comparisons[];
extern void paintfuzz_add_to_trace(const void *, size_t);

static uint64_t distance(int64_t left, int64_t right) {
    return left < right ? (uint64_t)right - left : (uint64_t)left - right;
}

void paintfuzz_compare8(int64_t left, int64_t right, uint32_t number) {
    struct near_miss *known = &paintfuzz_comparisons[number];
    /* Less one, a distance of zero is the greatest. */
    if (distance(left, right) - 1 < distance(known->left, known->right) - 1)
        *known = (struct near_miss){left, right};
}

void paintfuzz_compare4(int32_t left, int32_t right, uint32_t number) { paintfuzz_compare8(left, right, number); }
void paintfuzz_compare2(int16_t left, int16_t right, uint32_t number) { paintfuzz_compare8(left, right, number); }
void paintfuzz_compare1(int8_t left, int8_t right, uint32_t number) { paintfuzz_compare8(left, right, number); }

static int64_t words[384];
static size_t waiting;

static void flush(void) {
    paintfuzz_add_to_trace(words, waiting * sizeof *words);
    waiting = 0;
}

static void record(int64_t first, int64_t second, int64_t third) {
    if (waiting == sizeof words / sizeof *words) flush();
    words[waiting++] = first;
    words[waiting++] = second;
    words[waiting++] = third;
}

void paintfuzz_write_trace(void) {
    int64_t blocks = 0, comparisons = 0;
    for (uint32_t number = 0; number < paintfuzz_block_count; number++) {
        if (paintfuzz_blocks[number] == 0) continue;
        record(number, (int64_t)paintfuzz_blocks[number], 0);
        blocks++;
    }
    for (uint32_t number = 0; number < paintfuzz_comparison_count; number++) {
        struct near_miss miss = paintfuzz_comparisons[number];
        if (miss.left == miss.right) continue;
        record(number, miss.left, miss.right);
        comparisons++;
    }
    record(blocks, comparisons, 0x6563617274);
    flush();
}
