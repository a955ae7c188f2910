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
  type: ['^[ \t]*class\s+{name}\b']
  count_parameters: true
  acts: '^(print|main)\s*\(|^(for|while)\b'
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
  harness: [judge_check.py, judge_harness.py, judge_prelude.py.jinja]
  compile: &check [["{python}", -I, "{harness}/judge_check.py", "{entry}"]]
  run: ["{python}", "{run}", "{harness}/judge_harness.py", function, "{src}/{entry}", "{src}", "{name}"]
  # The harness asks for it, with no more arguments.
  snapshot: []
  wire: 2
  starter: function.py.jinja
program:
  harness: [judge_check.py, judge_harness.py, judge_prelude.py.jinja]
  compile: *check
  run: ["{python}", "{run}", "{harness}/judge_harness.py", program, "{src}/{entry}", "{src}"]
  snapshot: []
  starter: program.py.jinja

uses:
  files: [judge_uses.py]
  steps: [["{python}", -I, "{harness}/judge_uses.py", "{out}/uses", "{harness}/judge_prelude.py", "{submitted}"]]

types:
  {int: int, long: int, double: float, bool: bool, string: str, char: str, array: "list[{}]", sequence: "tuple[{}, ...]",
   optional: "{} | None", tuple: "tuple[{}]", map: "dict[{}]", set: "set[{}]", node: "{} | None", void: None}

logs:
  out_of_memory: '^(\S+\.)?\w*MemoryError\b'
  uncaught: '^[ +]*(Exception Group )?Traceback \(most recent call last\):'
  hide: ['^  File "harness/judge_harness\.py".*\n(    .*\n)*']
  hints:
    - when: '^RecursionError'
      say: Python stops at 1,000 nested calls. If the depth is intended, raise it with `sys.setrecursionlimit`, or use --prelude.
    - when: "^NameError: name '(List|Optional|Dict|Set|Tuple|Deque|DefaultDict|Callable|Iterable|Iterator|Union|Any)' is not defined"
      say: '`${1}` is not imported. Add `from typing import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(Counter|defaultdict|deque|OrderedDict|namedtuple)' is not defined"
      say: '`${1}` is not imported. Add `from collections import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(heappush|heappop|heapify|heapreplace|heappushpop|nlargest|nsmallest)' is not defined"
      say: '`${1}` is not imported. Add `from heapq import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(bisect_left|bisect_right|insort\\w*)' is not defined"
      say: '`${1}` is not imported. Add `from bisect import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(inf|gcd|lcm|sqrt|isqrt|ceil|floor|comb|perm|factorial|log|log2|log10|prod|hypot|pi)' is not defined"
      say: '`${1}` is not imported. Add `from math import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(accumulate|pairwise|product|permutations|combinations|groupby|chain|zip_longest)' is not defined"
      say: '`${1}` is not imported. Add `from itertools import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(cache|lru_cache|reduce|cmp_to_key)' is not defined"
      say: '`${1}` is not imported. Add `from functools import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(xor|or_|and_|mul|itemgetter)' is not defined"
      say: '`${1}` is not imported. Add `from operator import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(ascii_lowercase|ascii_uppercase|ascii_letters)' is not defined"
      say: '`${1}` is not imported. Add `from string import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(SortedList|SortedDict|SortedSet)' is not defined"
      say: '`${1}` is not imported. Add `from sortedcontainers import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^NameError: name '(math|re|sys|string|collections|heapq|bisect|itertools|functools|operator|random|copy|datetime|json)' is not defined"
      say: '`${1}` is not imported. Add `import ${1}`, or run with --prelude to get what LeetCode supplies.'
    - when: "^ModuleNotFoundError: No module named '([^']+)'"
      say: >-
        If `${1}` is a file of your own, submit the folder that holds both. If it is a library, whoever runs the judge
        can install it with `python3 -m pip install`, in a virtual environment or for the whole machine.
    - when: '^FileNotFoundError'
      say: A submission starts in an empty folder, apart from files that the problem gives it. Remove any code that opens a file of your own.
