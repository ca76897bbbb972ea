// Wrong: it remembers which columns have had a pour, but not that furniture stops the paint.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int rows, columns;
    std::cin >> rows >> columns;
    std::vector<bool> poured(columns);
    for (int row = 0; row < rows; row++) {
        std::string line;
        std::cin >> line;
        bool painted = false;
        for (int column = 0; column < columns; column++) {
            if (line[column] == 'x') {
                painted = false;
            } else if (!painted && !poured[column]) {
                std::cout << row + 1 << ' ' << column + 1 << '\n';
                painted = poured[column] = true;
            }
        }
    }
}
