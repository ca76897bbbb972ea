// Undoes strokes from the last. A line without white comes off as one colour once all of its
// cells of the other colour lie in crossing lines that are already off.
#include <array>
#include <iostream>
#include <vector>

struct Stroke { int kind, index, colour; };

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    // count[kind][line][colour], where kind 0 is a row and 1 a column.
    std::vector<std::array<int, 3>> count[2] = {std::vector<std::array<int, 3>>(n),
                                                std::vector<std::array<int, 3>>(n)};
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            int colour;
            std::cin >> colour;
            count[0][row][colour]++;
            count[1][column][colour]++;
        }
    }

    std::vector<Stroke> undone;
    std::vector<char> off[2] = {std::vector<char>(n), std::vector<char>(n)};
    int peeled[2][3] = {};
    for (bool progress = true; progress;) {
        progress = false;
        for (int kind = 0; kind < 2; kind++) {
            for (int line = 0; line < n; line++) {
                for (int colour = 1; colour <= 2 && !off[kind][line]; colour++) {
                    const auto &has = count[kind][line];
                    if (has[0] == 0 && has[3 - colour] == peeled[1 - kind][3 - colour]) {
                        off[kind][line] = progress = true;
                        peeled[kind][colour]++;
                        undone.push_back({kind + 1, line + 1, colour});
                    }
                }
            }
        }
    }

    for (int row = 0; row < n; row++) {
        if (!off[0][row] && count[0][row][0] != n - peeled[1][1] - peeled[1][2]) {
            std::cout << "-1\n";
            return 0;
        }
    }
    std::cout << undone.size() << '\n';
    for (auto stroke = undone.rbegin(); stroke != undone.rend(); ++stroke) {
        std::cout << stroke->kind << ' ' << stroke->index << ' ' << stroke->colour << '\n';
    }
}
