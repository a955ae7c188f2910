name: unittest
extends: python
allowance: {time: 1s, memory: 64MiB}

tests:
  lists_from_source: true
  list: ["{submitted}", --, "{test_files}"]
  one: []
  disabled: '@(pytest\.mark\.|mark\.|unittest\.)?(skip|xfail|expectedFailure)\b(\([^()]*\))?'
  filler: pass

program:
  harness: [judge_check.py, judge_unittest.py, judge_tests.py]
  compile: [["{python}", -I, "{harness}/judge_check.py", "{submitted}"]]
  run: ["{python}", "{run}", "{harness}/judge_unittest.py", "{src}", "{tests}", "{work}"]
  snapshot: []

logs:
  hints:
    - when: "ModuleNotFoundError: No module named '([\\w.]+)'"
      say: Nothing named `${1}` can be imported here. If it is your own, check the file's name against the problem.
    - when: "ImportError: cannot import name '(\\w+)'"
      say: The tests use `${1}`, and the code does not define it. Check its spelling against the problem.
