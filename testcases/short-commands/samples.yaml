cases:
  - name: sample-1
    input: {commands: [stash, status, log, login], least: 2}
    expected: [stas, stat, log, logi]
  - name: sample-2
    input: {commands: [push, cherry-pick, rm], least: 3}
    expected: [pus, che, rm]
