cases:
  - {name: no-commands, input: {commands: [], least: 1}, expected: []}
  - {name: one-command, input: {commands: [help], least: 1}, expected: [h]}
  - {name: each-starts-the-next, input: {commands: [aaa, a, aaaaa, aa], least: 1}, expected: [aaa, a, aaaa, aa]}
  - {name: all-too-short, input: {commands: [add, bisect], least: 30}, expected: [add, bisect]}
  - {name: last-letter-decides, input: {commands: [re-base, re-bask], least: 4}, expected: [re-base, re-bask]}
  - generate: {seed: 1, n: 12}
  - generate: {seed: 2, n: 200, letters: 2}
  - generate: {seed: 3, n: 200, letters: 27, least: 3}
