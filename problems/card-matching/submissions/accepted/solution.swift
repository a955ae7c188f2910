// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order, and `cards` has a bit for each card that is left.
let steps = [(-1, 0), (1, 0), (0, -1), (0, 1)]
var known: [Int: Int] = [:]

func members(_ cells: Int) -> [Int] { (0..<16).filter { cells >> $0 & 1 == 1 } }

func arrow(_ cell: Int, _ step: (Int, Int)) -> Int {
    let row = cell / 4 + step.0
    let column = cell % 4 + step.1
    return 0...3 ~= row && 0...3 ~= column ? row * 4 + column : cell
}

func ctrl(_ cards: Int, _ cell: Int, _ step: (Int, Int)) -> Int {
    let next = arrow(cell, step)
    return next == cell || cards >> next & 1 == 1 ? next : ctrl(cards, next, step)
}

func distance(_ cards: Int, from: Int, to: Int) -> Int {
    var reached = 1 << from
    var moves = 0
    while reached >> to & 1 == 0 {
        for cell in members(reached) {
            for step in steps {
                reached |= 1 << arrow(cell, step)
                reached |= 1 << ctrl(cards, cell, step)
            }
        }
        moves += 1
    }
    return moves
}

func clear(_ labels: [Int], _ cards: Int, _ cursor: Int) -> Int {
    if cards == 0 { return 0 }
    if let keys = known[cards * 16 + cursor] { return keys }
    var best = Int.max
    for first in members(cards) {
        for second in members(cards) where second != first && labels[second] == labels[first] {
            let walk = distance(cards, from: cursor, to: first) + distance(cards, from: first, to: second)
            let pair: Int = 1 << first | 1 << second
            best = min(best, walk + 2 + clear(labels, cards ^ pair, second))
        }
    }
    known[cards * 16 + cursor] = best
    return best
}

func solution(_ board: [[Int]], _ r: Int, _ c: Int) -> Int {
    let labels = Array(board.joined())
    var cards = 0
    for cell in 0..<16 where labels[cell] != 0 { cards |= 1 << cell }
    return clear(labels, cards, r * 4 + c)
}
