/* The usual solution to "The Last Analogimon": scanf for every cell. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int rows, columns;
    while (scanf("%d %d", &rows, &columns) == 2) {
        int x[3] = {0}, y[3] = {0};
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int cell;
                if (scanf("%d", &cell) != 1) return 1;
                if (cell == 1 || cell == 2) {
                    x[cell] = column;
                    y[cell] = row;
                }
            }
        }
        printf("%d\n", abs(x[1] - x[2]) + abs(y[1] - y[2]));
    }
    return 0;
}
