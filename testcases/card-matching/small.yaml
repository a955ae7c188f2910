# Written by examples/card_matching_suite.rs.
format: 1
group: small
cases:
  - name: small-01
    input:
      board:
        - [0, 1, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 1, 0]
      r: 3
      c: 2
    expected: 4
  - name: small-02
    input:
      board:
        - [0, 0, 0, 0]
        - [0, 1, 0, 0]
        - [0, 1, 0, 0]
        - [0, 0, 0, 0]
      r: 0
      c: 2
    expected: 5
  - name: small-03
    input:
      board:
        - [0, 0, 0, 0]
        - [0, 0, 0, 0]
        - [1, 0, 0, 0]
        - [0, 1, 0, 0]
      r: 0
      c: 0
    expected: 5
  - name: small-04
    input:
      board:
        - [0, 0, 0, 1]
        - [0, 0, 0, 0]
        - [1, 0, 0, 0]
        - [0, 0, 0, 0]
      r: 2
      c: 1
    expected: 5
  - name: small-05
    input:
      board:
        - [1, 0, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 1, 0]
      r: 1
      c: 3
    expected: 6
  - name: small-06
    input:
      board:
        - [0, 0, 0, 1]
        - [0, 0, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 1, 0]
      r: 2
      c: 0
    expected: 6
  - name: small-07
    input:
      board:
        - [0, 0, 0, 0]
        - [2, 0, 0, 2]
        - [1, 0, 0, 0]
        - [1, 0, 0, 0]
      r: 2
      c: 3
    expected: 8
  - name: small-08
    input:
      board:
        - [0, 1, 0, 0]
        - [0, 0, 0, 0]
        - [2, 0, 2, 0]
        - [0, 1, 0, 0]
      r: 3
      c: 3
    expected: 9
  - name: small-09
    input:
      board:
        - [0, 1, 2, 0]
        - [0, 0, 0, 0]
        - [0, 0, 1, 0]
        - [0, 2, 0, 0]
      r: 3
      c: 1
    expected: 9
  - name: small-10
    input:
      board:
        - [0, 0, 0, 1]
        - [0, 2, 0, 0]
        - [0, 0, 2, 1]
        - [0, 0, 0, 0]
      r: 1
      c: 0
    expected: 9
  - name: small-11
    input:
      board:
        - [0, 0, 0, 0]
        - [2, 0, 0, 1]
        - [0, 0, 0, 0]
        - [2, 1, 0, 0]
      r: 1
      c: 1
    expected: 9
  - name: small-12
    input:
      board:
        - [2, 0, 0, 1]
        - [0, 0, 0, 0]
        - [0, 0, 0, 2]
        - [0, 0, 0, 1]
      r: 1
      c: 2
    expected: 10
  - name: small-13
    input:
      board:
        - [0, 1, 0, 0]
        - [0, 0, 0, 0]
        - [0, 2, 0, 1]
        - [2, 0, 0, 0]
      r: 0
      c: 3
    expected: 10
  - name: small-14
    input:
      board:
        - [0, 0, 0, 2]
        - [0, 0, 0, 1]
        - [0, 0, 1, 0]
        - [0, 0, 2, 0]
      r: 3
      c: 0
    expected: 11
  - name: small-15
    input:
      board:
        - [0, 0, 3, 0]
        - [1, 0, 0, 0]
        - [2, 0, 3, 2]
        - [1, 0, 0, 0]
      r: 2
      c: 2
    expected: 12
  - name: small-16
    input:
      board:
        - [2, 0, 2, 0]
        - [0, 3, 0, 1]
        - [0, 0, 1, 0]
        - [0, 3, 0, 0]
      r: 2
      c: 2
    expected: 13
  - name: small-17
    input:
      board:
        - [0, 2, 0, 0]
        - [0, 1, 0, 0]
        - [0, 2, 0, 0]
        - [1, 3, 0, 3]
      r: 3
      c: 0
    expected: 13
  - name: small-18
    input:
      board:
        - [0, 2, 0, 0]
        - [0, 0, 0, 0]
        - [1, 3, 0, 2]
        - [1, 0, 3, 0]
      r: 2
      c: 3
    expected: 13
  - name: small-19
    input:
      board:
        - [0, 0, 3, 0]
        - [0, 0, 2, 0]
        - [1, 2, 0, 0]
        - [0, 0, 3, 1]
      r: 2
      c: 0
    expected: 14
  - name: small-20
    input:
      board:
        - [2, 1, 0, 0]
        - [3, 0, 0, 0]
        - [0, 3, 0, 0]
        - [2, 0, 1, 0]
      r: 3
      c: 1
    expected: 14
  - name: small-21
    input:
      board:
        - [0, 0, 0, 3]
        - [3, 0, 1, 0]
        - [0, 0, 0, 2]
        - [1, 0, 0, 2]
      r: 2
      c: 1
    expected: 14
  - name: small-22
    input:
      board:
        - [0, 0, 0, 3]
        - [0, 0, 2, 0]
        - [0, 3, 2, 0]
        - [1, 1, 0, 0]
      r: 0
      c: 1
    expected: 15
  - name: small-23
    input:
      board:
        - [0, 2, 0, 0]
        - [0, 1, 2, 0]
        - [1, 0, 3, 0]
        - [0, 0, 0, 3]
      r: 1
      c: 0
    expected: 15
  - name: small-24
    input:
      board:
        - [0, 1, 3, 0]
        - [2, 0, 0, 0]
        - [0, 3, 2, 0]
        - [0, 0, 1, 0]
      r: 3
      c: 2
    expected: 15
