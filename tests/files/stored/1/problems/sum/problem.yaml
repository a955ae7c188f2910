format: 1
title: Sum
default: true
signature: "total(numbers: int[], scale: double, label: string, negate: bool) -> long"
limits: {time: 10s, memory: 256MiB, output: 1MiB, disk: 8MiB, processes: 64, open_files: 64}
program_limits: {time: 40s}
solver: solver.py
generator: generator.py
validator: validator.py
style: function
max_consecutive_timeouts: 3
checker: {float: 1.0e-6}
groups:
  - {name: small, points: 25, time: 5s, memory: 128MiB, scoring: each}
  - {name: large, points: 50, scoring: all, hidden: true, regenerate: {size: 5}}
  - {name: bonus, points: 25, scoring: min, requires: [small]}
