// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order.
type Step = [down: number, right: number];
const STEPS: Step[] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

function arrow(cell: number, [down, right]: Step): number {
  const row = Math.floor(cell / 4) + down;
  const column = (cell % 4) + right;
  return row < 0 || row > 3 || column < 0 || column > 3 ? cell : row * 4 + column;
}

function ctrl(labels: number[], cell: number, step: Step): number {
  const next = arrow(cell, step);
  return next === cell || labels[next] !== 0 ? next : ctrl(labels, next, step);
}

// The fewest moves from one cell to every other.
function distances(labels: number[], start: number): number[] {
  const keys = new Array(16).fill(-1);
  keys[start] = 0;
  const queue = [start];
  for (const cell of queue) {
    for (const step of STEPS) {
      for (const target of [arrow(cell, step), ctrl(labels, cell, step)]) {
        if (keys[target] < 0) {
          keys[target] = keys[cell] + 1;
          queue.push(target);
        }
      }
    }
  }
  return keys;
}

function clear(labels: number[], cursor: number, known: Map<string, number>): number {
  if (labels.every((label) => label === 0)) return 0;
  const state = `${labels.join("")} ${cursor}`;
  if (known.has(state)) return known.get(state)!;
  const approach = distances(labels, cursor);
  let best = Infinity;
  labels.forEach((label, first) => {
    if (label === 0) return;
    const second = labels.findIndex((other, cell) => other === label && cell !== first);
    const rest = labels.map((other) => (other === label ? 0 : other));
    const walk = approach[first] + distances(labels, first)[second];
    best = Math.min(best, walk + 2 + clear(rest, second, known));
  });
  known.set(state, best);
  return best;
}

function solution(board: number[][], r: number, c: number): number {
  return clear(board.flat(), r * 4 + c, new Map());
}
