# Written by examples/card_matching_suite.rs.
format: 1
group: traps
cases:
  - name: traps-01
    input:
      board:
        - [0, 0, 0, 0]
        - [0, 1, 0, 0]
        - [0, 0, 0, 0]
        - [0, 0, 0, 1]
      r: 1
      c: 3
    expected: 5
  - name: traps-02
    input:
      board:
        - [0, 0, 0, 0]
        - [2, 0, 0, 2]
        - [1, 0, 0, 0]
        - [1, 0, 0, 0]
      r: 1
      c: 1
    expected: 8
  - name: traps-03
    input:
      board:
        - [0, 0, 1, 0]
        - [0, 0, 0, 0]
        - [2, 0, 2, 0]
        - [0, 0, 0, 1]
      r: 2
      c: 1
    expected: 9
  - name: traps-04
    input:
      board:
        - [2, 0, 0, 0]
        - [0, 0, 0, 1]
        - [0, 0, 2, 0]
        - [1, 0, 0, 0]
      r: 3
      c: 2
    expected: 10
  - name: traps-05
    input:
      board:
        - [0, 0, 0, 1]
        - [2, 0, 0, 0]
        - [0, 1, 0, 0]
        - [0, 0, 0, 2]
      r: 0
      c: 2
    expected: 11
  - name: traps-06
    input:
      board:
        - [0, 0, 2, 1]
        - [2, 0, 0, 0]
        - [0, 1, 0, 0]
        - [0, 0, 0, 0]
      r: 3
      c: 3
    expected: 11
  - name: traps-07
    input:
      board:
        - [3, 0, 0, 0]
        - [1, 3, 1, 0]
        - [0, 0, 0, 0]
        - [0, 0, 2, 2]
      r: 1
      c: 2
    expected: 13
  - name: traps-08
    input:
      board:
        - [2, 2, 3, 0]
        - [0, 0, 0, 1]
        - [0, 0, 0, 0]
        - [1, 0, 3, 0]
      r: 2
      c: 2
    expected: 13
  - name: traps-09
    input:
      board:
        - [0, 0, 3, 0]
        - [2, 1, 2, 0]
        - [0, 0, 3, 0]
        - [0, 0, 1, 0]
      r: 2
      c: 2
    expected: 13
  - name: traps-10
    input:
      board:
        - [2, 0, 3, 0]
        - [1, 0, 0, 1]
        - [3, 0, 0, 0]
        - [0, 0, 0, 2]
      r: 1
      c: 2
    expected: 14
  - name: traps-11
    input:
      board:
        - [0, 0, 0, 0]
        - [0, 3, 1, 0]
        - [2, 1, 2, 0]
        - [0, 0, 0, 3]
      r: 3
      c: 3
    expected: 15
  - name: traps-12
    input:
      board:
        - [3, 0, 0, 0]
        - [0, 0, 0, 1]
        - [0, 1, 2, 3]
        - [0, 0, 2, 0]
      r: 1
      c: 0
    expected: 15
  - name: traps-13
    input:
      board:
        - [2, 3, 1, 0]
        - [1, 0, 0, 0]
        - [0, 0, 2, 0]
        - [0, 3, 0, 0]
      r: 2
      c: 3
    expected: 15
  - name: traps-14
    input:
      board:
        - [1, 2, 1, 0]
        - [0, 3, 0, 0]
        - [0, 0, 2, 0]
        - [0, 0, 0, 3]
      r: 0
      c: 3
    expected: 15
  - name: traps-15
    input:
      board:
        - [0, 2, 0, 0]
        - [3, 4, 0, 3]
        - [0, 0, 1, 2]
        - [1, 4, 0, 0]
      r: 3
      c: 1
    expected: 17
  - name: traps-16
    input:
      board:
        - [0, 0, 0, 3]
        - [0, 1, 0, 0]
        - [2, 1, 0, 2]
        - [0, 4, 3, 4]
      r: 2
      c: 0
    expected: 17
  - name: traps-17
    input:
      board:
        - [0, 0, 0, 1]
        - [2, 4, 4, 2]
        - [0, 0, 3, 0]
        - [1, 3, 0, 0]
      r: 1
      c: 3
    expected: 18
  - name: traps-18
    input:
      board:
        - [0, 2, 3, 2]
        - [0, 4, 0, 3]
        - [4, 0, 0, 0]
        - [1, 1, 0, 0]
      r: 1
      c: 0
    expected: 18
  - name: traps-19
    input:
      board:
        - [0, 0, 2, 4]
        - [2, 0, 0, 0]
        - [1, 0, 4, 1]
        - [0, 3, 0, 3]
      r: 0
      c: 0
    expected: 18
  - name: traps-20
    input:
      board:
        - [0, 4, 2, 0]
        - [0, 0, 0, 0]
        - [1, 3, 3, 1]
        - [2, 0, 0, 4]
      r: 0
      c: 2
    expected: 18
  - name: traps-21
    input:
      board:
        - [3, 0, 0, 1]
        - [2, 1, 0, 0]
        - [0, 0, 4, 3]
        - [0, 2, 4, 0]
      r: 3
      c: 1
    expected: 18
  - name: traps-22
    input:
      board:
        - [0, 0, 1, 0]
        - [0, 4, 0, 0]
        - [3, 4, 0, 0]
        - [1, 2, 2, 3]
      r: 0
      c: 2
    expected: 18
  - name: traps-23
    input:
      board:
        - [2, 4, 0, 0]
        - [3, 3, 2, 0]
        - [4, 1, 0, 1]
        - [0, 0, 0, 0]
      r: 0
      c: 1
    expected: 18
  - name: traps-24
    input:
      board:
        - [0, 0, 2, 3]
        - [4, 3, 0, 0]
        - [0, 1, 1, 0]
        - [0, 0, 2, 4]
      r: 3
      c: 3
    expected: 18
  - name: traps-25
    input:
      board:
        - [1, 0, 0, 0]
        - [4, 3, 0, 4]
        - [0, 2, 1, 0]
        - [0, 3, 2, 0]
      r: 0
      c: 2
    expected: 19
  - name: traps-26
    input:
      board:
        - [4, 0, 0, 1]
        - [0, 3, 0, 0]
        - [2, 1, 4, 0]
        - [0, 3, 0, 2]
      r: 0
      c: 3
    expected: 19
  - name: traps-27
    input:
      board:
        - [1, 3, 0, 0]
        - [0, 4, 0, 2]
        - [0, 2, 1, 4]
        - [0, 3, 0, 0]
      r: 2
      c: 2
    expected: 19
  - name: traps-28
    input:
      board:
        - [1, 0, 3, 0]
        - [2, 0, 0, 2]
        - [4, 3, 0, 1]
        - [0, 4, 0, 0]
      r: 1
      c: 1
    expected: 19
  - name: traps-29
    input:
      board:
        - [3, 2, 4, 4]
        - [0, 1, 0, 0]
        - [0, 0, 2, 3]
        - [0, 0, 0, 1]
      r: 1
      c: 2
    expected: 19
  - name: traps-30
    input:
      board:
        - [4, 2, 3, 0]
        - [0, 0, 0, 1]
        - [0, 1, 0, 0]
        - [3, 2, 4, 0]
      r: 2
      c: 0
    expected: 20
  - name: traps-31
    input:
      board:
        - [3, 1, 0, 3]
        - [0, 2, 4, 0]
        - [0, 0, 1, 0]
        - [4, 0, 0, 2]
      r: 0
      c: 0
    expected: 20
  - name: traps-32
    input:
      board:
        - [1, 4, 0, 0]
        - [0, 0, 2, 3]
        - [2, 0, 0, 4]
        - [3, 0, 1, 0]
      r: 1
      c: 3
    expected: 20
  - name: traps-33
    input:
      board:
        - [0, 0, 1, 0]
        - [2, 0, 4, 3]
        - [0, 0, 4, 2]
        - [0, 3, 1, 0]
      r: 3
      c: 1
    expected: 20
  - name: traps-34
    input:
      board:
        - [1, 0, 2, 0]
        - [0, 0, 3, 1]
        - [0, 3, 0, 0]
        - [0, 0, 0, 2]
      r: 0
      c: 3
    expected: 17
  - name: traps-35
    input:
      board:
        - [4, 0, 2, 3]
        - [1, 0, 0, 1]
        - [0, 0, 0, 3]
        - [0, 0, 2, 4]
      r: 2
      c: 3
    expected: 18
  - name: traps-36
    input:
      board:
        - [0, 0, 0, 0]
        - [0, 0, 3, 2]
        - [1, 0, 1, 3]
        - [2, 4, 4, 0]
      r: 1
      c: 3
    expected: 19
  - name: traps-37
    input:
      board:
        - [0, 0, 4, 0]
        - [1, 1, 0, 0]
        - [2, 3, 2, 3]
        - [0, 0, 0, 4]
      r: 0
      c: 2
    expected: 18
  - name: traps-38
    input:
      board:
        - [3, 2, 2, 0]
        - [4, 1, 0, 0]
        - [0, 3, 0, 4]
        - [0, 0, 1, 0]
      r: 2
      c: 3
    expected: 19
