# Written by examples/card_matching_suite.rs.
format: 1
group: medium
cases:
  - name: medium-01
    input:
      board:
        - [0, 3, 1, 0]
        - [4, 0, 1, 3]
        - [0, 0, 2, 0]
        - [4, 0, 2, 0]
      r: 0
      c: 2
    expected: 16
  - name: medium-02
    input:
      board:
        - [1, 2, 1, 3]
        - [0, 4, 4, 0]
        - [0, 0, 0, 3]
        - [0, 0, 0, 2]
      r: 1
      c: 3
    expected: 17
  - name: medium-03
    input:
      board:
        - [1, 4, 3, 1]
        - [4, 3, 0, 0]
        - [2, 0, 0, 0]
        - [2, 0, 0, 0]
      r: 1
      c: 1
    expected: 17
  - name: medium-04
    input:
      board:
        - [4, 0, 0, 0]
        - [0, 0, 0, 1]
        - [3, 0, 3, 1]
        - [4, 2, 2, 0]
      r: 0
      c: 1
    expected: 17
  - name: medium-05
    input:
      board:
        - [0, 3, 0, 1]
        - [0, 2, 2, 1]
        - [0, 0, 0, 4]
        - [3, 0, 0, 4]
      r: 2
      c: 2
    expected: 17
  - name: medium-06
    input:
      board:
        - [3, 3, 1, 2]
        - [0, 0, 0, 0]
        - [4, 0, 1, 0]
        - [2, 0, 0, 4]
      r: 0
      c: 1
    expected: 17
  - name: medium-07
    input:
      board:
        - [0, 4, 0, 0]
        - [0, 1, 0, 2]
        - [0, 3, 0, 3]
        - [2, 4, 0, 1]
      r: 2
      c: 3
    expected: 17
  - name: medium-08
    input:
      board:
        - [1, 0, 0, 0]
        - [2, 0, 0, 0]
        - [1, 0, 4, 2]
        - [4, 3, 3, 0]
      r: 3
      c: 3
    expected: 18
  - name: medium-09
    input:
      board:
        - [0, 2, 0, 0]
        - [1, 0, 0, 2]
        - [3, 3, 1, 0]
        - [0, 0, 4, 4]
      r: 0
      c: 3
    expected: 18
  - name: medium-10
    input:
      board:
        - [4, 1, 4, 0]
        - [3, 0, 0, 1]
        - [3, 2, 0, 0]
        - [0, 0, 0, 2]
      r: 0
      c: 0
    expected: 18
  - name: medium-11
    input:
      board:
        - [3, 4, 0, 0]
        - [1, 0, 3, 0]
        - [0, 2, 0, 4]
        - [0, 2, 0, 1]
      r: 1
      c: 2
    expected: 18
  - name: medium-12
    input:
      board:
        - [0, 2, 4, 0]
        - [1, 1, 2, 0]
        - [0, 3, 3, 4]
        - [0, 0, 0, 0]
      r: 3
      c: 0
    expected: 18
  - name: medium-13
    input:
      board:
        - [4, 2, 0, 0]
        - [1, 0, 2, 3]
        - [0, 4, 0, 3]
        - [1, 0, 0, 0]
      r: 3
      c: 1
    expected: 18
  - name: medium-14
    input:
      board:
        - [0, 2, 0, 3]
        - [0, 0, 2, 1]
        - [0, 0, 0, 0]
        - [1, 4, 3, 4]
      r: 0
      c: 2
    expected: 19
  - name: medium-15
    input:
      board:
        - [0, 0, 4, 0]
        - [0, 2, 0, 3]
        - [0, 0, 4, 1]
        - [3, 0, 1, 2]
      r: 2
      c: 1
    expected: 19
  - name: medium-16
    input:
      board:
        - [0, 2, 3, 0]
        - [0, 0, 0, 2]
        - [4, 3, 1, 0]
        - [1, 0, 0, 4]
      r: 0
      c: 3
    expected: 20
