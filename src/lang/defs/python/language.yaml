name: Python
extensions: [py, py3]
other_extensions: [json]
install: install Python 3, such as with `sudo apt install python3` or `brew install python`
tools:
  python:
    candidates: [python3, python]
    locate:
      arguments: [-I, -c, "import sys; print(*('path ' + p for p in (sys.executable, sys.prefix, sys.base_prefix)), sep='\\n')"]
      pattern: '^path (.+)'
reads: ["/etc/python3*"]
# A fixed seed, so that the order of a set, and with it a verdict, is the same on every run.
environment: {PYTHONHASHSEED: "0", PYTHONUTF8: "1"}
flags:
  run: [-B, -s]

comments_and_strings:
  - match: '#.*'
  - match: '"""(?s:\\.|[^\\])*?"""'
  - match: "'''(?s:\\\\.|[^\\\\])*?'''"
  - match: '"((?s:\\.)|[^"\\\n])*"'
  - match: '''((?s:\\.)|[^''\\\n])*'''

detect:
  function: ['^[ \t]*def\s+{name}\s*\(', '^{name}\s*(:[^=\n]+)?=[^=]']
  count_parameters: true
  receiver: '^(self|cls)\b'
  reads_stdin: '\binput\s*\(|\bstdin\b|\bopen\s*\(\s*(0|./dev/stdin)|\bfileinput\b|\bos\.read\s*\(\s*0'
  top_level_call: '^([^\sdc].*|d[^e].*|c[^l].*)?\b{name}\s*\(|^(for|while|try|with)\b.*\n(([ \t].*)?\n)*?[ \t].*\b{name}\s*\('

staging:
  extension_when: [{match: '\A', extension: py}]
  coding_line: '\A(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)'
  # Every file is UTF-8 by now, whatever its coding line says.
  erase: '\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?(coding[:=])'

probe: probe.py
function:
  harness: [judge_check.py, judge_harness.py]
  compile: &check [["{python}", -I, "{harness}/judge_check.py", "{entry}"]]
  run: ["{python}", "{run}", "{harness}/judge_harness.py", function, "{src}/{entry}", "{src}", "{name}"]
  # The harness asks for it, with no more arguments.
  snapshot: []
  starter: function.py.jinja
program:
  harness: [judge_check.py, judge_harness.py]
  compile: *check
  run: ["{python}", "{run}", "{harness}/judge_harness.py", program, "{src}/{entry}", "{src}"]
  snapshot: []
  starter: program.py.jinja

types: {int: int, long: int, double: float, bool: bool, string: str, array: "list[{}]"}

logs:
  out_of_memory: '^(\S+\.)?\w*MemoryError\b'
  uncaught: '^[ +]*(Exception Group )?Traceback \(most recent call last\):'
  hide: ['^  File "harness/judge_harness\.py".*\n(    .*\n)*']
  hints:
    - when: '^RecursionError'
      say: Python stops at 1,000 nested calls. If the depth is intended, raise it with `sys.setrecursionlimit`.
    - when: "^ModuleNotFoundError: No module named '([^']+)'"
      say: If `${1}` is a file of your own, submit the folder that holds both.
    - when: '^FileNotFoundError'
      say: A submission starts in an empty folder. Remove the code that opens a file of test input.
