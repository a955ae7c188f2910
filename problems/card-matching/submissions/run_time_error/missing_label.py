"""Crashes with a KeyError: looks up all six labels, whichever are on the board."""


def solution(board: list[list[int]], r: int, c: int) -> int:
    cells: dict[int, list[tuple[int, int]]] = {}
    for row in range(4):
        for column in range(4):
            cells.setdefault(board[row][column], []).append((row, column))
    keys = 0
    for label in range(1, 7):
        for row, column in cells[label]:
            keys += (row != r) + (column != c) + 1
            r, c = row, column
    return keys
