format: 1
generated:
  seed: 1
  options: {}
  version: "1"
cases:
  - input:
      board:
        - [3, 4, 0, 2]
        - [0, 0, 1, 5]
        - [0, 4, 0, 1]
        - [3, 5, 0, 2]
      r: 2
      c: 2
    expected: 22
  - input:
      board:
        - [0, 0, 0, 2]
        - [0, 3, 0, 0]
        - [3, 0, 1, 0]
        - [0, 1, 0, 2]
      r: 3
      c: 0
    expected: 15
