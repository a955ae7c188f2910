name: JavaScript
extensions: [js, mjs, cjs]
other_extensions: [json]
install: >-
  install Node.js 14 or later, from https://nodejs.org or with `brew install node`. `sudo apt install nodejs` is new
  enough from Debian 12 and Ubuntu 24.04
tools:
  node:
    candidates: [node, nodejs]
    locate: {arguments: [-p, "'path ' + process.execPath"], pattern: '^path (.+)', only_shims: true}
allowance: {memory: 64MiB}
runtime_memory: 96MiB
# A global install of datastructures-js keeps its parts inside it.
packages: [node_modules, lib/node_modules, lib/node_modules/datastructures-js/node_modules]
environment:
  NODE_PATH: "{packages}"
  # Its rings are memory that copies of a snapshot would share.
  UV_USE_IO_URING: "0"
flags:
  run: ["--max-old-space-size={heap_mib}", "--stack-size={stack_kib}", --no-warnings, --v8-pool-size=1, --hash-seed=1, --random-seed=1]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/'}
  - match: '"((?s:\\.)|[^"\\\n])*"'
  - match: '''((?s:\\.)|[^''\\\n])*'''
  - match: '`(?s:\\.|[^`\\])*`'
  - match: '(?<code>([=(,:;!&|?{\[]|return)[ \t]*)/(\\.|\[(\\.|[^\]\\\n])*\]|[^*/\\\[\n])(\\.|\[(\\.|[^\]\\\n])*\]|[^/\\\[\n])*/'

detect:
  function:
    - '\bfunction\s+{name}\s*\('
    - '\b{name}\s*[=:]\s*(async\s*)?(function\s*\w*\s*)?\('
    - '\b{name}\s*=\s*([A-Za-z_$][\w$.]*\s*(=>|;|$)|[A-Za-z_$][\w$.]*\(\S)'
    - '(^|[{};])\s*(static\s+)?(async\s+)?{name}\s*\('
  type: ['\b(class|function)\s+{name}\b', '\b{name}\s*=\s*(class|function)\b']
  body: '\A\s*(=>|\{)'
  count_parameters: true
  acts: '^(console\.log|main)\s*\(|^(for|while)\b'
  owner: '\bclass\s+([\w$]+)'
  reads_stdin: '\bprocess\s*\.\s*stdin|readFileSync|\breadline\b|createInterface'
  top_level_call: '^([^\sfe].*|f[^u].*)?\b{name}\s*\('

staging:
  # Node would otherwise ask whatever package.json lies above the cache.
  above_sources: [package.json.jinja, judge_prelude.cjs.jinja]
  extension_when:
    - {match: '^\s*(import(\s+[\w$]|\s*[{*]|[ \t]+;?$)|export(\s+\w|\s*[{*]))', extension: mjs}
    - {match: '\A', extension: cjs}

check: &check [["{node}", --check, "{entry}"]]
probe: probe.js
function:
  wire: 2
  harness: [judge_harness.cjs, judge_snapshot.cjs]
  # A script may declare a name that Node gives every file, once it is inside a function of its own.
  prefix: >-
    {% if entry is endingwith(".cjs") and code | capture("(?m)^(?:const|let|class)\\b[^=;]*\\b(module|exports|require|__filename|__dirname)\\b") %}(function () { /*judge*/ {% endif %}
  append: expose.js.jinja
  compile: *check
  run: ["{node}", "{run}", "{harness}/judge_harness.cjs", "{src}/{entry}", "{name}", "{snapshot}"]
  snapshot: &snapshot [--require, "{harness}/judge_snapshot.cjs"]
  starter: function.js.jinja
program:
  harness: [judge_streams.cjs, judge_snapshot.cjs]
  compile: *check
  run: ["{node}", "{run}", --require, "{harness}/judge_streams.cjs", "{snapshot}", "{src}/{entry}"]
  snapshot: *snapshot
  starter: program.js.jinja

logs:
  out_of_stack: 'Maximum call stack size exceeded'
  out_of_memory: 'JavaScript heap out of memory|Array buffer allocation failed|Fatal JavaScript (out of memory|invalid size)'
  uncaught: '^Node\.js v\d|^\s+at .*:\d+:\d+\)?( \{)?$|^\(Use `node --trace-uncaught'
  hide:
    - '^\s+at .*(node:internal|judge_\w+\.cjs).*\n'
    - '\(function \(\) \{ /\*judge\*/ '
    - '^- (harness/|judge_prelude).*\n'
    - '^Node\.js v.*\n'
  hints:
    - when: "Cannot find module '([^']+)'"
      say: If `${1}` is a file of your own, submit the folder that holds both.
    - when: "Cannot find (?:module|package) '(@[\\w.-]+/[\\w.-]+|\\w[\\w-]*)'"
      say: The package `${1}` is not installed here. Staff can provide it with `npm install ${1}` in the workspace.
    - when: 'ReferenceError: (_|(?:List|Tree)Node|(?:M(?:in|ax))?(?:PriorityQueue|Heap)|Queue|Deque|Stack) is not defined'
      say: Define or import `${1}`. LeetCode supplies it, and so does `--prelude`.
    - when: 'ENOENT: no such file or directory'
      say: A submission starts in an empty folder. Read the input with `readFileSync(0)`.
