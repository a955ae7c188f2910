cases:
  - {name: one-exam, input: "1\n0 1000000000\n", expected: "1\n1\n"}
  - {name: back-to-back, input: "3\n2 3\n1 2\n0 1\n", expected: "1\n1 1 1\n"}
  - {name: all-at-once, input: "4\n5 6\n5 6\n5 6\n5 6\n", expected: "4\n1 2 3 4\n"}
  - {name: short-gap, input: "4\n0 2\n1 5\n6 7\n4 8\n", expected: "2\n1 2 2 1\n"}
  - generate: {seed: 1, n: 20}
  - generate: {seed: 2, n: 300, span: 1000000000}
  - generate: {seed: 3, n: 300, kind: short}
  - generate: {seed: 4, n: 300, kind: chained}
