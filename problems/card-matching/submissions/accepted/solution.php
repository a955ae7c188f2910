<?php
// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order, and `cards` has a bit for each card that is left.

const STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

function arrow(int $cell, array $step): int
{
    [$row, $column] = [intdiv($cell, 4) + $step[0], $cell % 4 + $step[1]];
    return $row < 0 || $row > 3 || $column < 0 || $column > 3 ? $cell : $row * 4 + $column;
}

function ctrl(int $cards, int $cell, array $step): int
{
    $next = arrow($cell, $step);
    return $next === $cell || $cards >> $next & 1 ? $next : ctrl($cards, $next, $step);
}

/** The fewest moves from one cell to every other. */
function distances(int $cards, int $start): array
{
    $moves = [$start => 0];
    for ($at = 0, $queue = [$start]; $at < count($queue); $at++) {
        $cell = $queue[$at];
        foreach (STEPS as $step) {
            foreach ([arrow($cell, $step), ctrl($cards, $cell, $step)] as $target) {
                if (!isset($moves[$target])) {
                    $moves[$target] = $moves[$cell] + 1;
                    $queue[] = $target;
                }
            }
        }
    }
    return $moves;
}

function clear(array $labels, int $cards, int $cursor): int
{
    static $known = [], $moves = [];
    if ($cards === 0 || isset($known[$cards][$cursor])) {
        return $known[$cards][$cursor] ?? 0;
    }
    $best = PHP_INT_MAX;
    $approach = distances($cards, $cursor);
    foreach ($labels as $first => $label) {
        if ($cards >> $first & 1) {
            $second = array_sum(array_keys($labels, $label)) - $first;
            $walk = $approach[$first] + ($moves[$cards][$first] ??= distances($cards, $first))[$second];
            $best = min($best, $walk + 2 + clear($labels, $cards ^ 1 << $first ^ 1 << $second, $second));
        }
    }
    return $known[$cards][$cursor] = $best;
}

function solution(array $board, int $r, int $c): int
{
    $labels = array_merge(...$board);
    $cards = array_sum(array_map(fn (int $cell): int => 1 << $cell, array_keys(array_filter($labels))));
    return clear($labels, $cards, $r * 4 + $c);
}
