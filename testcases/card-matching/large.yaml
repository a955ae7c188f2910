# Written by examples/card_matching_suite.rs.
format: 1
group: large
cases:
  - name: large-01
    input:
      board:
        - [0, 5, 0, 2]
        - [1, 0, 1, 2]
        - [3, 3, 0, 4]
        - [0, 0, 4, 5]
      r: 3
      c: 2
    expected: 21
  - name: large-02
    input:
      board:
        - [5, 4, 0, 2]
        - [5, 0, 0, 2]
        - [3, 0, 0, 3]
        - [1, 1, 0, 4]
      r: 1
      c: 2
    expected: 21
  - name: large-03
    input:
      board:
        - [3, 0, 0, 1]
        - [0, 0, 5, 3]
        - [0, 2, 1, 4]
        - [0, 2, 5, 4]
      r: 1
      c: 0
    expected: 22
  - name: large-04
    input:
      board:
        - [0, 4, 4, 5]
        - [0, 1, 5, 3]
        - [2, 2, 3, 0]
        - [0, 0, 0, 1]
      r: 1
      c: 1
    expected: 23
  - name: large-05
    input:
      board:
        - [3, 2, 4, 0]
        - [3, 5, 0, 5]
        - [0, 1, 2, 4]
        - [1, 0, 0, 0]
      r: 3
      c: 3
    expected: 23
  - name: large-06
    input:
      board:
        - [0, 4, 0, 4]
        - [2, 3, 1, 2]
        - [0, 5, 1, 0]
        - [3, 0, 0, 5]
      r: 2
      c: 0
    expected: 23
  - name: large-07
    input:
      board:
        - [5, 0, 0, 5]
        - [3, 2, 0, 3]
        - [0, 4, 0, 1]
        - [1, 2, 0, 4]
      r: 0
      c: 2
    expected: 23
  - name: large-08
    input:
      board:
        - [2, 1, 4, 1]
        - [0, 0, 0, 0]
        - [3, 4, 5, 3]
        - [0, 0, 5, 2]
      r: 1
      c: 3
    expected: 23
  - name: large-09
    input:
      board:
        - [1, 3, 5, 2]
        - [2, 3, 0, 0]
        - [4, 1, 0, 0]
        - [5, 0, 0, 4]
      r: 0
      c: 0
    expected: 24
  - name: large-10
    input:
      board:
        - [4, 1, 0, 0]
        - [3, 0, 0, 0]
        - [2, 5, 2, 4]
        - [0, 1, 3, 5]
      r: 1
      c: 0
    expected: 24
  - name: large-11
    input:
      board:
        - [0, 0, 1, 0]
        - [0, 3, 0, 4]
        - [0, 5, 3, 2]
        - [2, 1, 4, 5]
      r: 1
      c: 3
    expected: 25
  - name: large-12
    input:
      board:
        - [4, 0, 0, 5]
        - [0, 0, 0, 3]
        - [2, 3, 1, 0]
        - [5, 1, 4, 2]
      r: 3
      c: 3
    expected: 25
  - name: large-13
    input:
      board:
        - [3, 0, 0, 1]
        - [0, 2, 4, 4]
        - [3, 2, 1, 5]
        - [5, 0, 6, 6]
      r: 1
      c: 3
    expected: 25
  - name: large-14
    input:
      board:
        - [4, 1, 0, 2]
        - [0, 6, 0, 6]
        - [5, 5, 3, 4]
        - [0, 1, 3, 2]
      r: 2
      c: 3
    expected: 25
  - name: large-15
    input:
      board:
        - [4, 2, 1, 6]
        - [0, 0, 5, 6]
        - [3, 0, 3, 0]
        - [1, 2, 5, 4]
      r: 1
      c: 3
    expected: 26
  - name: large-16
    input:
      board:
        - [0, 5, 3, 2]
        - [0, 4, 6, 6]
        - [0, 2, 3, 0]
        - [5, 4, 1, 1]
      r: 0
      c: 3
    expected: 26
  - name: large-17
    input:
      board:
        - [0, 1, 4, 2]
        - [5, 0, 6, 5]
        - [3, 0, 6, 3]
        - [1, 2, 4, 0]
      r: 3
      c: 0
    expected: 26
  - name: large-18
    input:
      board:
        - [0, 3, 5, 6]
        - [4, 2, 0, 3]
        - [4, 0, 1, 2]
        - [5, 0, 1, 6]
      r: 0
      c: 2
    expected: 27
  - name: large-19
    input:
      board:
        - [6, 0, 4, 4]
        - [2, 3, 1, 5]
        - [0, 5, 0, 0]
        - [2, 6, 3, 1]
      r: 3
      c: 3
    expected: 27
  - name: large-20
    input:
      board:
        - [4, 1, 4, 3]
        - [0, 3, 0, 6]
        - [6, 2, 0, 2]
        - [5, 1, 0, 5]
      r: 0
      c: 0
    expected: 27
  - name: large-21
    input:
      board:
        - [6, 4, 1, 0]
        - [5, 3, 2, 0]
        - [5, 0, 6, 4]
        - [2, 3, 1, 0]
      r: 1
      c: 1
    expected: 27
  - name: large-22
    input:
      board:
        - [6, 6, 1, 5]
        - [0, 2, 0, 4]
        - [3, 4, 3, 2]
        - [0, 1, 0, 5]
      r: 0
      c: 2
    expected: 27
  - name: large-23
    input:
      board:
        - [3, 1, 0, 4]
        - [5, 0, 4, 6]
        - [0, 0, 1, 6]
        - [5, 2, 3, 2]
      r: 2
      c: 0
    expected: 27
  - name: large-24
    input:
      board:
        - [4, 1, 0, 6]
        - [0, 2, 0, 3]
        - [5, 5, 6, 1]
        - [4, 3, 0, 2]
      r: 2
      c: 2
    expected: 28
  - name: large-25
    input:
      board:
        - [5, 4, 1, 6]
        - [1, 6, 0, 2]
        - [0, 5, 3, 2]
        - [0, 0, 3, 4]
      r: 0
      c: 1
    expected: 28
  - name: large-26
    input:
      board:
        - [1, 0, 3, 2]
        - [4, 5, 0, 2]
        - [3, 4, 6, 0]
        - [1, 5, 0, 6]
      r: 3
      c: 0
    expected: 28
  - name: large-27
    input:
      board:
        - [5, 3, 6, 5]
        - [0, 1, 4, 3]
        - [0, 1, 6, 2]
        - [0, 0, 2, 4]
      r: 0
      c: 0
    expected: 28
  - name: large-28
    input:
      board:
        - [2, 0, 4, 4]
        - [0, 1, 6, 2]
        - [0, 5, 1, 3]
        - [5, 6, 0, 3]
      r: 1
      c: 3
    expected: 28
  - name: large-29
    input:
      board:
        - [5, 1, 5, 2]
        - [2, 3, 0, 0]
        - [1, 6, 4, 6]
        - [3, 0, 0, 4]
      r: 3
      c: 0
    expected: 28
  - name: large-30
    input:
      board:
        - [2, 1, 6, 5]
        - [3, 0, 4, 1]
        - [6, 4, 0, 3]
        - [0, 0, 5, 2]
      r: 1
      c: 2
    expected: 29
  - name: large-31
    input:
      board:
        - [2, 1, 4, 0]
        - [6, 5, 2, 0]
        - [0, 5, 6, 3]
        - [0, 3, 4, 1]
      r: 3
      c: 2
    expected: 29
  - name: large-32
    input:
      board:
        - [2, 3, 2, 6]
        - [4, 5, 3, 0]
        - [1, 6, 5, 0]
        - [0, 4, 0, 1]
      r: 0
      c: 3
    expected: 29
  - name: large-33
    input:
      board:
        - [4, 5, 0, 1]
        - [5, 3, 6, 0]
        - [0, 1, 4, 6]
        - [0, 2, 2, 3]
      r: 1
      c: 0
    expected: 29
  - name: large-34
    input:
      board:
        - [3, 4, 2, 6]
        - [6, 1, 1, 5]
        - [0, 5, 0, 0]
        - [2, 4, 0, 3]
      r: 0
      c: 0
    expected: 29
  - name: large-35
    input:
      board:
        - [0, 2, 4, 0]
        - [2, 3, 6, 0]
        - [1, 0, 4, 3]
        - [6, 5, 1, 5]
      r: 1
      c: 3
    expected: 29
  - name: large-36
    input:
      board:
        - [0, 4, 6, 0]
        - [3, 1, 0, 0]
        - [4, 1, 5, 2]
        - [5, 2, 3, 6]
      r: 3
      c: 2
    expected: 30
  - name: large-37
    input:
      board:
        - [6, 0, 2, 1]
        - [0, 5, 3, 4]
        - [4, 1, 2, 6]
        - [3, 0, 0, 5]
      r: 3
      c: 2
    expected: 31
  - name: large-38
    input:
      board:
        - [3, 6, 1, 4]
        - [0, 5, 6, 0]
        - [0, 0, 2, 5]
        - [4, 2, 3, 1]
      r: 1
      c: 0
    expected: 31
  - name: large-39
    input:
      board:
        - [1, 4, 0, 5]
        - [6, 5, 3, 0]
        - [2, 3, 6, 0]
        - [4, 1, 0, 2]
      r: 3
      c: 2
    expected: 31
  - name: large-40
    input:
      board:
        - [0, 0, 0, 0]
        - [5, 4, 1, 2]
        - [4, 6, 3, 5]
        - [3, 1, 2, 6]
      r: 0
      c: 0
    expected: 32
