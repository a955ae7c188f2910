format: 1
group: small
x-usual: &usual {scale: 0.5, label: "a b", negate: false}
cases:
  - name: plain
    input: {<<: *usual, numbers: [1, 2]}
    expected: 3
  - input: {<<: *usual, numbers: [4], negate: true}
---
group: large
cases:
  - generate: {seed: 7, size: 5}
---
group: bonus
cases:
  - input: {numbers: [], scale: 1, label: "", negate: false}
    expected: "0"
