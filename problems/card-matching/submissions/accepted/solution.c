// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order, and `cards` has a bit for each card that is left.
#include <limits.h>
#include <stddef.h>

static int labels[16];
static unsigned char known[1 << 16][16];

static int arrow(int cell, int way) {
    int row = cell / 4 + (way == 1) - (way == 0), column = cell % 4 + (way == 3) - (way == 2);
    return row < 0 || row > 3 || column < 0 || column > 3 ? cell : row * 4 + column;
}

static int ctrl(int cards, int cell, int way) {
    int next = arrow(cell, way);
    return next == cell || cards >> next & 1 ? next : ctrl(cards, next, way);
}

static int distance(int cards, int from, int to) {
    int moves = 0;
    for (int reached = 1 << from; !(reached >> to & 1); moves++) {
        for (int cell = 0, before = reached; cell < 16; cell++) {
            for (int way = 0; way < 4 && before >> cell & 1; way++) {
                reached |= 1 << arrow(cell, way) | 1 << ctrl(cards, cell, way);
            }
        }
    }
    return moves;
}

static int clear(int cards, int cursor) {
    if (cards == 0 || known[cards][cursor]) return known[cards][cursor];
    int best = INT_MAX;
    for (int first = 0; first < 16; first++) {
        for (int second = 0; second < 16 && cards >> first & 1; second++) {
            if (second == first || labels[second] != labels[first]) continue;
            int walk = distance(cards, cursor, first) + distance(cards, first, second);
            int keys = walk + 2 + clear(cards ^ 1 << first ^ 1 << second, second);
            if (keys < best) best = keys;
        }
    }
    return known[cards][cursor] = best;
}

int solution(int** board, size_t board_rows, size_t board_cols, int r, int c) {
    int cards = 0;
    for (size_t cell = 0; cell < board_rows * board_cols; cell++) {
        labels[cell] = board[cell / 4][cell % 4];
        cards |= (labels[cell] != 0) << cell;
    }
    return clear(cards, r * 4 + c);
}
