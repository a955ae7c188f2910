format: 1
title: Short commands
signature: "shorten(commands: string[], least: int) -> string[]"
limits: {time: 2s, memory: 256MiB}
solver: submissions/accepted/neighbours.py
generator: generator.py
validator: validator.py
max_consecutive_timeouts: 1
groups:
  - {name: samples, points: 0}
  - {name: small, points: 60}
  - {name: large, points: 40}
