// Wrong: it assumes that two rounds of peeling are enough.
#include <iostream>
#include <vector>

int n, cell[2000][2000];
bool off[2][2000];

// The one colour that is left in a line, or 0.
int colour_left(int kind, int line) {
    int colour = -1;
    for (int other = 0; other < n; other++) {
        if (off[1 - kind][other]) continue;
        int here = kind == 0 ? cell[line][other] : cell[other][line];
        if (colour != -1 && here != colour) return 0;
        colour = here;
    }
    return colour == -1 ? 0 : colour;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> n;
    for (int at = 0; at < n * n; at++) std::cin >> cell[at / n][at % n];

    std::vector<int> undone;
    for (int turn = 0; turn < 2 * 2 * n; turn++) {
        int kind = turn / n % 2, line = turn % n;
        if (int colour = off[kind][line] ? 0 : colour_left(kind, line)) {
            off[kind][line] = true;
            undone.insert(undone.begin(), {kind + 1, line + 1, colour});
        }
    }
    bool stuck = false;
    for (int at = 0; at < n * n; at++) stuck |= !off[0][at / n] && !off[1][at % n] && cell[at / n][at % n];
    if (stuck) undone.clear();
    std::cout << (stuck ? -1 : int(undone.size() / 3));
    for (std::size_t at = 0; at < undone.size(); at++) std::cout << (at % 3 ? ' ' : '\n') << undone[at];
    std::cout << '\n';
}
