"""Crashes with a KeyError on fewer than six pairs: looks up every label, whichever are on the board."""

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
    cells: dict[int, list[Cell]] = {}
    for row in range(4):
        for column in range(4):
            cells.setdefault(board[row][column], []).append((row, column))
    partner = {}
    for label in range(1, 7):
        a, b = cells[label]
        partner[a], partner[b] = b, a

    @cache
    def clear(cards: frozenset[Cell], cursor: Cell) -> int:
        totals = []
        for first in cards:
            second = partner[first]
            walk = distances(cards, cursor)[first] + distances(cards, first)[second]
            totals.append(walk + 2 + clear(cards - {first, second}, second))
        return min(totals, default=0)

    return clear(frozenset(partner), (r, c))
