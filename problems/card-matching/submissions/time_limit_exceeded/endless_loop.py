"""Never ends: the cursor stops at the edge, and the loop waits for it to leave the board."""


def solution(board: list[list[int]], r: int, c: int) -> int:
    keys = 0
    while c < len(board[r]):
        c = min(c + 1, 3)
        keys += 1
    return keys
