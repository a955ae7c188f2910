format: 1
title: Card matching
default: true
signature: "solution(board: int[4][4], r: int, c: int) -> int"
limits: {time: 10s, memory: 512MiB, output: 8MiB}
solver: builtin:card-matching
generator: builtin:card-matching
validator: builtin:card-matching
max_consecutive_timeouts: 3
# The first sample, and a board with one pair.
give_up_after: 2
# Boards with five or six pairs belong only in the two groups that have the full time limit.
groups:
  - {name: samples, points: 0, time: 2s}
  - {name: small, points: 15, time: 2s, regenerate: {pairs: 1-3}}
  - {name: medium, points: 10, time: 2s, regenerate: {pairs: 4}}
  - {name: traps, points: 25, time: 2s, regenerate: {kind: trap, pairs: 2-4}}
  - {name: large, points: 30, regenerate: {pairs: 5-6}}
  - {name: extremes, points: 15, regenerate: {kind: extreme}}
  - {name: label-gaps, points: 5, time: 2s, regenerate: {kind: gaps, pairs: 1-4}}
