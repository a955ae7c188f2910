"""Wrong: tries every order of pairs, but always starts a pair at its nearer card."""

from collections import deque
from functools import cache

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]

Cell = tuple[int, int]


def on_board(row: int, column: int) -> bool:
    return 0 <= row < 4 and 0 <= column < 4


def moves(cards: frozenset[Cell], start: Cell) -> list[Cell]:
    """The cells that one arrow or one Ctrl reaches."""
    reached = []
    for down, right in STEPS:
        row, column = start[0] + down, start[1] + right
        if not on_board(row, column):
            continue
        reached.append((row, column))
        while (row, column) not in cards and on_board(row + down, column + right):
            row, column = row + down, column + right
        reached.append((row, column))
    return reached


@cache
def distances(cards: frozenset[Cell], start: Cell) -> dict[Cell, int]:
    keys = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for target in moves(cards, cell):
            if target not in keys:
                keys[target] = keys[cell] + 1
                queue.append(target)
    return keys


def solution(board: list[list[int]], r: int, c: int) -> int:
    label = {(i, j): board[i][j] for i in range(4) for j in range(4) if board[i][j]}
    partner = {a: b for a in label for b in label if a != b and label[a] == label[b]}

    @cache
    def clear(cards: frozenset[Cell], cursor: Cell) -> int:
        totals = []
        for first in cards:
            second = partner[first]
            if distances(cards, cursor)[first] > distances(cards, cursor)[second]:
                continue
            walk = distances(cards, cursor)[first] + distances(cards, first)[second]
            totals.append(walk + 2 + clear(cards - {first, second}, second))
        return min(totals, default=0)

    return clear(frozenset(label), (r, c))
