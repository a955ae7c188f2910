# Written by examples/card_matching_suite.rs.
format: 1
group: extremes
cases:
  - name: extremes-01
    input:
      board:
        - [1, 0, 0, 0]
        - [0, 0, 0, 0]
        - [1, 0, 0, 0]
        - [0, 0, 0, 0]
      r: 2
      c: 0
    expected: 3
  - name: extremes-02
    input:
      board:
        - [0, 0, 1, 0]
        - [0, 0, 0, 1]
        - [0, 0, 0, 0]
        - [0, 0, 0, 0]
      r: 2
      c: 1
    expected: 6
  - name: extremes-03
    input:
      board:
        - [0, 0, 0, 0]
        - [1, 0, 1, 2]
        - [0, 0, 0, 2]
        - [0, 0, 0, 0]
      r: 1
      c: 2
    expected: 7
  - name: extremes-04
    input:
      board:
        - [0, 0, 0, 0]
        - [0, 1, 2, 2]
        - [0, 0, 0, 1]
        - [0, 0, 0, 0]
      r: 0
      c: 1
    expected: 9
  - name: extremes-05
    input:
      board:
        - [0, 2, 1, 0]
        - [0, 0, 0, 2]
        - [1, 0, 0, 0]
        - [0, 0, 0, 0]
      r: 3
      c: 2
    expected: 12
  - name: extremes-06
    input:
      board:
        - [0, 0, 0, 0]
        - [2, 0, 0, 2]
        - [1, 1, 0, 0]
        - [0, 3, 0, 3]
      r: 2
      c: 1
    expected: 11
  - name: extremes-07
    input:
      board:
        - [0, 0, 0, 0]
        - [3, 2, 1, 1]
        - [0, 2, 0, 0]
        - [3, 0, 0, 0]
      r: 2
      c: 0
    expected: 12
  - name: extremes-08
    input:
      board:
        - [0, 1, 2, 0]
        - [0, 2, 3, 0]
        - [0, 0, 1, 0]
        - [0, 0, 0, 3]
      r: 0
      c: 0
    expected: 17
  - name: extremes-09
    input:
      board:
        - [4, 0, 2, 3]
        - [4, 0, 0, 3]
        - [0, 0, 2, 0]
        - [1, 0, 1, 0]
      r: 2
      c: 2
    expected: 15
  - name: extremes-10
    input:
      board:
        - [0, 3, 4, 4]
        - [1, 0, 0, 2]
        - [0, 3, 1, 0]
        - [0, 2, 0, 0]
      r: 2
      c: 2
    expected: 17
  - name: extremes-11
    input:
      board:
        - [0, 4, 2, 0]
        - [1, 0, 0, 3]
        - [2, 0, 0, 4]
        - [0, 3, 1, 0]
      r: 3
      c: 3
    expected: 23
  - name: extremes-12
    input:
      board:
        - [0, 3, 0, 2]
        - [0, 3, 4, 0]
        - [1, 1, 0, 2]
        - [5, 0, 4, 5]
      r: 2
      c: 0
    expected: 19
  - name: extremes-13
    input:
      board:
        - [0, 0, 1, 2]
        - [4, 4, 3, 2]
        - [0, 0, 1, 5]
        - [5, 3, 0, 0]
      r: 0
      c: 3
    expected: 21
  - name: extremes-14
    input:
      board:
        - [3, 0, 0, 2]
        - [4, 5, 1, 0]
        - [0, 2, 3, 0]
        - [0, 1, 4, 5]
      r: 0
      c: 1
    expected: 28
  - name: extremes-15
    input:
      board:
        - [3, 0, 2, 5]
        - [0, 4, 4, 6]
        - [0, 1, 2, 6]
        - [3, 1, 0, 5]
      r: 1
      c: 3
    expected: 23
  - name: extremes-16
    input:
      board:
        - [4, 2, 0, 0]
        - [1, 1, 3, 4]
        - [0, 0, 5, 2]
        - [6, 3, 5, 6]
      r: 0
      c: 0
    expected: 27
  - name: extremes-17
    input:
      board:
        - [0, 3, 5, 4]
        - [6, 4, 6, 1]
        - [1, 3, 0, 5]
        - [2, 0, 2, 0]
      r: 1
      c: 0
    expected: 27
  - name: extremes-18
    input:
      board:
        - [1, 2, 3, 4]
        - [5, 6, 1, 2]
        - [3, 4, 5, 6]
        - [0, 0, 0, 0]
      r: 3
      c: 0
    expected: 33
  - name: extremes-19
    input:
      board:
        - [1, 0, 2, 5]
        - [0, 4, 6, 3]
        - [3, 5, 1, 0]
        - [6, 2, 0, 4]
      r: 1
      c: 0
    expected: 33
  - name: extremes-20
    input:
      board:
        - [0, 3, 5, 4]
        - [0, 6, 2, 1]
        - [1, 4, 3, 6]
        - [2, 5, 0, 0]
      r: 0
      c: 0
    expected: 33
