// Wrong: it expects no more pours than a room has rows.
#include <array>
#include <iostream>
#include <string>

std::array<int, 512> pour_row, pour_column;

int main() {
    int rows, columns, pours = 0;
    std::cin >> rows >> columns;
    for (int row = 1; row <= rows; row++) {
        std::string line;
        std::cin >> line;
        for (int column = 1; column <= columns; column++) {
            if (line[column - 1] == '.' && (column == 1 || line[column - 2] == 'x')) {
                pour_row[pours] = row;
                pour_column[pours++] = column;
            }
        }
    }
    for (int at = 0; at < pours; at++) std::cout << pour_row[at] << ' ' << pour_column[at] << '\n';
}
