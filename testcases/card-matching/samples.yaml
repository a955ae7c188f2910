# Written by examples/card_matching_suite.rs.
format: 1
group: samples
cases:
  - name: sample-1
    input:
      board:
        - [1, 0, 0, 3]
        - [2, 0, 0, 0]
        - [0, 0, 0, 2]
        - [3, 0, 1, 0]
      r: 1
      c: 0
    expected: 14
  - name: sample-2
    input:
      board:
        - [3, 0, 0, 2]
        - [0, 0, 1, 0]
        - [0, 1, 0, 0]
        - [2, 0, 0, 3]
      r: 0
      c: 1
    expected: 16
