// The same peeling as bojanje.cpp, written for speed: it reads in blocks, and counts the cells in
// loops that the compiler turns into vector code. It is the baseline for `solve bojanje`.
#pragma GCC optimize("O3")
#ifdef __x86_64__
#pragma GCC target("avx2")
#endif
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <unistd.h>

namespace {
constexpr int MAX = 2000;
char buffer[1 << 16];
char *next = buffer, *end = buffer;
// count[kind][colour - 1][line], where kind 0 is a row and 1 a column.
uint16_t count[2][2][MAX];
int order[2][MAX], strokes[2 * MAX][3];

void want(long bytes) {
    if (end - next >= bytes) return;
    std::memmove(buffer, next, end - next);
    end -= next - buffer;
    next = buffer;
    for (long got = 1; end - next < bytes && got > 0; end += got) {
        got = std::max(0L, static_cast<long>(read(0, end, buffer + sizeof buffer - end)));
    }
}

void add_row(int row, int n) {
    uint16_t red = 0, blue = 0;
    for (int column = 0; column < n; column++) {
        uint16_t cell;
        std::memcpy(&cell, next + 2 * column, 2);
        red += cell & 1;
        blue += cell >> 1 & 1;
        count[1][0][column] += cell & 1;
        count[1][1][column] += cell >> 1 & 1;
    }
    count[0][0][row] = red;
    count[0][1][row] = blue;
    next += 2 * n;
}
}  // namespace

int main() {
    want(8);
    int n = 0;
    for (; *next != '\n'; next++) n = 10 * n + *next - '0';
    next++;
    for (int row = 0; row < n; row++) {
        want(2 * n);
        add_row(row, n);
    }

    // The lines without white, from the reddest to the bluest. Only the two ends can come off next.
    int first[2] = {}, last[2] = {}, peeled[2][2] = {}, total = 0;
    for (int kind = 0; kind < 2; kind++) {
        for (int line = 0; line < n; line++) {
            if (count[kind][0][line] + count[kind][1][line] == n) order[kind][last[kind]++] = line;
        }
        std::sort(order[kind], order[kind] + last[kind],
                  [&](int a, int b) { return count[kind][1][a] < count[kind][1][b]; });
    }
    for (int kind = 0, idle = 0; idle < 2; kind ^= 1) {
        idle++;
        while (first[kind] < last[kind]) {
            int colour = count[kind][1][order[kind][first[kind]]] == peeled[kind ^ 1][1] ? 0 : 1;
            if (colour == 1 && count[kind][0][order[kind][last[kind] - 1]] != peeled[kind ^ 1][0]) break;
            strokes[total][0] = kind + 1;
            strokes[total][1] = order[kind][colour == 0 ? first[kind]++ : --last[kind]] + 1;
            strokes[total++][2] = colour + 1;
            peeled[kind][colour]++;
            idle = 0;
        }
    }

    bool is_paintable = first[0] == last[0];
    for (int row = 0; row < n; row++) {
        int coloured = count[0][0][row] + count[0][1][row];
        if (coloured < n && coloured != peeled[1][0] + peeled[1][1]) is_paintable = false;
    }
    char *out = buffer + std::snprintf(buffer, 8, "%d\n", is_paintable ? total : -1);
    while (is_paintable && total-- > 0) {
        *out++ = static_cast<char>('0' + strokes[total][0]);
        *out++ = ' ';
        for (int unit = 1000; unit > 0; unit /= 10) {
            if (strokes[total][1] >= unit) *out++ = static_cast<char>('0' + strokes[total][1] / unit % 10);
        }
        *out++ = ' ';
        *out++ = static_cast<char>('0' + strokes[total][2]);
        *out++ = '\n';
    }
    return write(1, buffer, out - buffer) < 0;
}
