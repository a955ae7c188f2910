// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order, and `cards` has a bit for each card that is left.
package main

var (
	steps  = [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}
	labels [16]int
	known  = map[[2]int]int{}
)

func has(cells, cell int) bool { return cells>>cell&1 == 1 }

func arrow(cell int, step [2]int) int {
	row, column := cell/4+step[0], cell%4+step[1]
	if row < 0 || row > 3 || column < 0 || column > 3 {
		return cell
	}
	return row*4 + column
}

func ctrl(cards, cell int, step [2]int) int {
	next := arrow(cell, step)
	if next == cell || has(cards, next) {
		return next
	}
	return ctrl(cards, next, step)
}

func distance(cards, from, to int) (moves int) {
	for reached := 1 << from; !has(reached, to); moves++ {
		for cell, before := 0, reached; cell < 16; cell++ {
			for _, step := range steps {
				if has(before, cell) {
					reached |= 1<<arrow(cell, step) | 1<<ctrl(cards, cell, step)
				}
			}
		}
	}
	return moves
}

func fewestKeys(cards, cursor int) int {
	best, isKnown := known[[2]int{cards, cursor}]
	if isKnown {
		return best
	}
	for first, label := range labels {
		for second, other := range labels {
			if has(cards, first) && second != first && other == label {
				walk := distance(cards, cursor, first) + distance(cards, first, second)
				if keys := walk + 2 + fewestKeys(cards&^(1<<first|1<<second), second); best == 0 || keys < best {
					best = keys
				}
			}
		}
	}
	known[[2]int{cards, cursor}] = best
	return best
}

func solution(board [][]int, r int, c int) int {
	cards := 0
	for cell := range labels {
		if labels[cell] = board[cell/4][cell%4]; labels[cell] != 0 {
			cards |= 1 << cell
		}
	}
	return fewestKeys(cards, r*4+c)
}
