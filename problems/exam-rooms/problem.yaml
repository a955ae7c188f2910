format: 1
title: Exam rooms
limits: {time: 3s, memory: 256MiB}
solver: submissions/accepted/heap.py
generator: generator.py
validator: validator.py
checker: {kattis: checker.py}
groups:
  - {name: samples, points: 0}
  - {name: small, points: 40}
  - {name: large, points: 60, scoring: all, hidden: true, requires: [small]}
