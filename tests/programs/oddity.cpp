// A right solution to Painting Floors, but for the one oddity that a -D flag gives it.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#ifdef CLASHING_NAMES
// These compile only before C++20, and the fork server that is linked in must survive them.
int fork[9], wait4[9], prctl[9];
#else
#include <unistd.h>
#endif

#if defined(FAILS_WHEN_STATIC) || defined(FAILS_WHEN_DYNAMIC)
#include <sys/auxv.h>
#endif

#if !defined(ONLINE_JUDGE) || !defined(BOJ)
#error "judges define these"
#endif

struct Room {
    int rows, columns;
    Room() { std::cin >> rows >> columns; }
} room;  // Read by a static constructor, which must run for each case.

int descend(int depth) {
    volatile char frame[256] = {1};
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

void solve() {
    std::string line;
    for (int row = 1; std::cin >> line; row++) {  // To the end of the input.
        for (int at = 0; at < room.columns; at++) {
            if (line[at] == '.' && (at == 0 || line[at - 1] == 'x')) std::cout << row << ' ' << at + 1 << '\n';
        }
    }
}

int main() {
#if defined(NOISY)
    std::cout << std::string(4 << 20, ' ');
    std::cerr << std::string(4 << 20, '!');
#elif defined(DEEP)
    if (descend(200000) != 200000) return 1;
#elif defined(THREADED)
    std::thread idle([] { std::this_thread::sleep_for(std::chrono::milliseconds(1)); });
    std::thread(solve).join();
    idle.join();
#elif defined(UNREAD)
    return 0;
#elif defined(SPIN)
    for (volatile bool again = true; again;) {}
#elif defined(SLOW_WHEN_LARGE)
    while (clock() < CLOCKS_PER_SEC / 1000 * room.rows) {}
#elif defined(SLEEP)
    std::this_thread::sleep_for(std::chrono::hours(1));
#elif defined(FLOOD)
    for (;;) std::cout << std::string(1 << 16, '1');
#elif defined(HOG)
    for (std::vector<std::string> kept;;) kept.emplace_back(1 << 20, 'x');
#elif defined(ASSERT)
    assert(room.columns < 3);
#elif defined(EXIT_CODE)
    std::cerr << "\x1b[2Jlast words\n";
    return 7;
#elif defined(ESCAPES)
    std::cout << "\x1b]0;title\x07<script>\n";
#elif defined(STRAYS)
    // One child stays in the group and one leaves the session; both tell their ids.
    for (int child = 0; child < 2; child++) {
        if (fork() != 0) continue;
        if (child == 1) setsid();
        FILE *log = std::fopen(std::getenv("ODDITY_LOG"), "a");
        std::fprintf(log, "%d\n", getpid());
        std::fclose(log);
        for (;;) pause();
    }
    std::fclose(std::fopen("litter", "w"));
    for (;;) pause();
#elif defined(FAILS_WHEN_STATIC)
    if (getauxval(AT_BASE) == 0) return 1;
#elif defined(FAILS_WHEN_DYNAMIC)
    if (getauxval(AT_BASE) != 0 && room.rows > 1) return 1;
#elif defined(LEAVES_A_SPINNER)
    // The child has used 0.1 s when the case ends, which several cases together would not be allowed.
    int done[2];
    char word;
    if (pipe(done) != 0) return 1;
    if (fork() == 0) {
        setsid();
        while (clock() < CLOCKS_PER_SEC / 10) {}
        close(done[1]);
        for (;;) pause();
    }
    close(done[1]);
    if (read(done[0], &word, 1) != 0) return 1;
#elif defined(FOUR_HOGS)
    for (int child = 0; child < 4; child++) {
        if (fork() != 0) continue;
        std::string kept(40 << 20, 'x');
        for (volatile char last = kept.back(); last;) pause();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(800));
#elif defined(SEEDED_BY_THE_CLOCK)
    if (time(nullptr) % 5 == 0) return 0;
#elif defined(UNSET_MEMORY)
    // Fresh memory happens to be zero, and this fails alike for any other value.
    volatile int *unset = static_cast<int *>(std::malloc(1 << 20));
    std::cout << *unset << " 1\n";
    return 0;
#elif defined(HANGS_ONCE)
    for (volatile bool is_first = std::fopen(std::getenv("ODDITY_LOG"), "wx"); is_first;) {}
#elif defined(FAILS_ONCE)
    if (FILE *log = std::fopen(std::getenv("ODDITY_LOG"), "wx")) return std::fclose(log) + 1;
#endif
    solve();
}
