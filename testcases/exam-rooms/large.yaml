cases:
  - generate: {seed: 5, n: 100000, kind: nested, span: 1000000000}
  - generate: {seed: 6, n: 100000, span: 100000}
  - generate: {seed: 7, n: 100000, kind: short}
