# Written by examples/card_matching_suite.rs.
format: 1
group: label-gaps
cases:
  - name: label-gaps-01
    input:
      board:
        - [0, 0, 0, 0]
        - [0, 6, 0, 0]
        - [0, 0, 0, 0]
        - [6, 0, 0, 0]
      r: 2
      c: 0
    expected: 5
  - name: label-gaps-02
    input:
      board:
        - [0, 0, 0, 0]
        - [1, 0, 0, 0]
        - [0, 0, 0, 0]
        - [1, 3, 3, 0]
      r: 0
      c: 1
    expected: 8
  - name: label-gaps-03
    input:
      board:
        - [0, 0, 4, 0]
        - [0, 0, 0, 4]
        - [0, 0, 0, 5]
        - [5, 0, 0, 0]
      r: 2
      c: 0
    expected: 10
  - name: label-gaps-04
    input:
      board:
        - [0, 1, 6, 6]
        - [0, 0, 0, 0]
        - [2, 1, 0, 0]
        - [0, 0, 2, 0]
      r: 1
      c: 3
    expected: 13
  - name: label-gaps-05
    input:
      board:
        - [0, 0, 0, 0]
        - [3, 2, 0, 3]
        - [0, 0, 0, 4]
        - [4, 0, 0, 2]
      r: 2
      c: 2
    expected: 14
  - name: label-gaps-06
    input:
      board:
        - [5, 5, 6, 0]
        - [0, 0, 3, 0]
        - [0, 1, 1, 0]
        - [3, 6, 0, 0]
      r: 3
      c: 2
    expected: 18
