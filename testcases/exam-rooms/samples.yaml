cases:
  - name: sample-1
    input: |
      4
      9 12
      13 15
      10 13
      12 14
    expected: |
      2
      1 2 2 1
  - name: sample-2
    input: |
      3
      0 60
      0 60
      30 31
    expected: |
      3
      3 1 2
