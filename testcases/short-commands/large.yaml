cases:
  - generate: {seed: 4, n: 30000, letters: 27, longest: 10}
  - generate: {seed: 5, n: 30000, letters: 2, longest: 24}
