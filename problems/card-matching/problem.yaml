format: 1
title: Card matching
default: true
signature: "solution(board: int[4][4], r: int, c: int) -> int"
limits: {time: 10s, memory: 512MiB, output: 8MiB}
solver: builtin:card-matching
generator: builtin:card-matching
validator: builtin:card-matching
max_consecutive_timeouts: 3
# Boards with five or six pairs belong only in the two groups that have the full time limit.
groups:
  - {name: samples, points: 0, time: 2s}
  - {name: small, points: 15, time: 2s}
  - {name: medium, points: 10, time: 2s}
  - {name: traps, points: 25, time: 2s}
  - {name: large, points: 30}
  - {name: extremes, points: 15}
  - {name: label-gaps, points: 5, time: 2s}
