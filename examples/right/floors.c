/* Pours on the first cell of every row segment, of which there are at most 1000. */
#include <stdio.h>

int main(void) {
    int rows, columns;
    char line[501];
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int row = 1; row <= rows && scanf("%500s", line) == 1; row++) {
        for (int at = 0; at < columns; at++) {
            if (line[at] == '.' && (at == 0 || line[at - 1] == 'x')) printf("%d %d\n", row, at + 1);
        }
    }
    return 0;
}
