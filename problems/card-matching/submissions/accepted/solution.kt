// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order, and `cards` has a bit for each card that is left.
class Solution {
    private val steps = arrayOf(-1 to 0, 1 to 0, 0 to -1, 0 to 1)
    private val labels = IntArray(16)
    private val known = HashMap<Int, Int>()

    private fun has(cells: Int, cell: Int): Boolean = cells shr cell and 1 == 1

    private fun arrow(cell: Int, step: Pair<Int, Int>): Int {
        val row = cell / 4 + step.first
        val column = cell % 4 + step.second
        return if (row in 0..3 && column in 0..3) row * 4 + column else cell
    }

    private tailrec fun ctrl(cards: Int, cell: Int, step: Pair<Int, Int>): Int {
        val next = arrow(cell, step)
        return if (next == cell || has(cards, next)) next else ctrl(cards, next, step)
    }

    private tailrec fun distance(cards: Int, reached: Int, to: Int, moves: Int = 0): Int {
        if (has(reached, to)) return moves
        var next = reached
        for (cell in 0..15) {
            if (!has(reached, cell)) continue
            for (step in steps) next = next or (1 shl arrow(cell, step)) or (1 shl ctrl(cards, cell, step))
        }
        return distance(cards, next, to, moves + 1)
    }

    private fun clear(cards: Int, cursor: Int): Int = if (cards == 0) 0 else known.getOrPut(cards * 16 + cursor) {
        (0..15).filter { has(cards, it) }.minOf { first ->
            val second = (0..15).first { it != first && labels[it] == labels[first] }
            val walk = distance(cards, 1 shl cursor, first) + distance(cards, 1 shl first, second)
            walk + 2 + clear(cards - (1 shl first) - (1 shl second), second)
        }
    }

    fun solution(board: Array<IntArray>, r: Int, c: Int): Int {
        for (cell in 0..15) labels[cell] = board[cell / 4][cell % 4]
        return clear((0..15).filter { labels[it] != 0 }.sumOf { 1 shl it }, r * 4 + c)
    }
}
