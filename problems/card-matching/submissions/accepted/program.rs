// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order.
use std::collections::{HashMap, VecDeque};

const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn arrow(cell: usize, (down, right): (i32, i32)) -> usize {
    let (row, column) = (cell as i32 / 4 + down, cell as i32 % 4 + right);
    (row.clamp(0, 3) * 4 + column.clamp(0, 3)) as usize
}

fn ctrl(labels: &[i32], cell: usize, step: (i32, i32)) -> usize {
    match arrow(cell, step) {
        next if next == cell || labels[next] != 0 => next,
        next => ctrl(labels, next, step),
    }
}

/// The fewest moves from one cell to every other.
fn distances(labels: &[i32], start: usize) -> [i32; 16] {
    let mut keys = [-1; 16];
    keys[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for step in STEPS {
            for target in [arrow(cell, step), ctrl(labels, cell, step)] {
                if keys[target] < 0 {
                    keys[target] = keys[cell] + 1;
                    queue.push_back(target);
                }
            }
        }
    }
    keys
}

fn clear(labels: Vec<i32>, cursor: usize, known: &mut HashMap<(Vec<i32>, usize), i32>) -> i32 {
    if let Some(&keys) = known.get(&(labels.clone(), cursor)) {
        return keys;
    }
    let approach = distances(&labels, cursor);
    let mut totals = Vec::new();
    for first in (0..16).filter(|&cell| labels[cell] != 0) {
        let label = labels[first];
        let second = (0..16).find(|&cell| cell != first && labels[cell] == label).expect("cards come in pairs");
        let rest = labels.iter().map(|&other| if other == label { 0 } else { other }).collect();
        let walk = approach[first] + distances(&labels, first)[second];
        totals.push(walk + 2 + clear(rest, second, known));
    }
    let best = totals.into_iter().min().unwrap_or(0);
    known.insert((labels, cursor), best);
    best
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let numbers: Vec<i32> = input.split_whitespace().map(|word| word.parse().expect("a number")).collect();
    let cursor = (numbers[16] * 4 + numbers[17]) as usize;
    println!("{}", clear(numbers[..16].to_vec(), cursor, &mut HashMap::new()));
}
