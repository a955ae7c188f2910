# Tries every card as the next to turn, and remembers each state's answer.
# Cells are numbered 0 to 15 in reading order, and `cards` has a bit for each card that is left.
STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1]].freeze
CELLS = (0..15).to_a.freeze

def arrow(cell, step)
  row = cell / 4 + step[0]
  column = cell % 4 + step[1]
  row.between?(0, 3) && column.between?(0, 3) ? row * 4 + column : cell
end

def ctrl(cards, cell, step)
  target = arrow(cell, step)
  target == cell || cards[target] == 1 ? target : ctrl(cards, target, step)
end

# The fewest moves from one cell to every other.
def distances(cards, start)
  moves = { start => 0 }
  queue = [start]
  queue.each do |cell|
    STEPS.flat_map { |step| [arrow(cell, step), ctrl(cards, cell, step)] }.each do |target|
      queue << target unless moves.key?(target)
      moves[target] ||= moves[cell] + 1
    end
  end
  moves
end

def solution(board, r, c)
  labels = board.flatten
  moves = Hash.new { |known, state| known[state] = distances(*state) }
  keys = Hash.new do |known, (cards, cursor)|
    known[[cards, cursor]] = CELLS.select { |cell| cards[cell] == 1 }.map do |first|
      second = CELLS.find { |cell| cell != first && labels[cell] == labels[first] }
      walk = moves[[cards, cursor]][first] + moves[[cards, first]][second]
      walk + 2 + known[[cards - (1 << first) - (1 << second), second]]
    end.min || 0
  end
  keys[[CELLS.sum { |cell| labels[cell].zero? ? 0 : 1 << cell }, r * 4 + c]]
end
