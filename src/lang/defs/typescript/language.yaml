name: TypeScript
extensions: [ts, mts, cts]
other_extensions: [json]
install: install Node.js, and then TypeScript 5.7 or later with `npm install -g typescript`
tools:
  node:
    candidates: [node, nodejs]
    locate: {arguments: [-p, "'path ' + process.execPath"], pattern: '^path (.+)', only_shims: true}
  tsc: {candidates: [tsc]}
allowance: {memory: 64MiB}
runtime_memory: 96MiB
flags:
  # Types are erased unchecked, since checking would need @types/node and the student's own settings.
  compile: [--noCheck, --target, es2022]
  run: ["--max-old-space-size={heap_mib}", "--stack-size={stack_kib}", --no-warnings, --enable-source-maps]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/'}
  - match: '"((?s:\\.)|[^"\\\n])*"'
  - match: '''((?s:\\.)|[^''\\\n])*'''
  - match: '`(?s:\\.|[^`\\])*`'
  - match: '(?<code>([=(,:;!&|?{\[]|return)[ \t]*)/(\\.|\[(\\.|[^\]\\\n])*\]|[^*/\\\[\n])(\\.|\[(\\.|[^\]\\\n])*\]|[^/\\\[\n])*/'

detect:
  function:
    - '\bfunction\s+{name}\s*(<[^(]*>)?\s*\('
    - '\b{name}\s*(:([^=;\n]|=>)+?)?=\s*(async\s*)?(function\s*\w*\s*)?(<[^(]*>)?\('
    - '\b{name}\s*(:[^=;\n]+)?=\s*([A-Za-z_$][\w$.]*\s*(=>|;|$)|[A-Za-z_$][\w$.]*\(\S)'
    - '[{};]\s*((public|private|protected|static|async)\s+)*{name}\s*(<[^(]*>)?\('
  body: '\A\s*(:[^;{}=]+)?(=>|\{)'
  count_parameters: true
  owner: '\bclass\s+([\w$]+)'
  reads_stdin: '\bprocess\s*\.\s*stdin|readFileSync|\breadline\b|createInterface'
  top_level_call: '^([^\sfe].*|f[^u].*)?\b{name}\s*\('
  # Timers race with reading the input, and Node's own code shares the script's prototypes only in a fresh run.
  needs_fresh: '\b(set(Timeout|Interval|Immediate)|structuredClone)\b|\bObject\s*\.\s*prototype\s*\.\s*\w+\s*=[^=]'

staging:
  # Only a module may await at its top level; all else becomes CommonJS, where `require` works too.
  extension_when: [{match: '^(for\s+|(const|let|var)\b[^=\n]*=[\s(]*)?await\b', extension: mts}]

function:
  harness: [tsconfig.json.jinja, package.json, judge_start.cjs, javascript/judge_harness.cjs, javascript/judge_server.cjs]
  append: expose.ts.jinja
  compile: &compile [["{node}", "{tsc}", --project, "{harness}/tsconfig.json", "{compile}"]]
  run: ["{node}", "{run}", "{harness}/judge_start.cjs", "{entry}", "{name}"]
  warm: ["{node}", "{run}", "{harness}/judge_server.cjs", "{harness}/judge_start.cjs", "{entry}", "{name}"]
  starter: function.ts.jinja
program:
  harness: [tsconfig.json.jinja, package.json, judge_start.cjs, javascript/judge_streams.cjs, javascript/judge_server.cjs]
  compile: *compile
  run: ["{node}", "{run}", --require, "{harness}/judge_streams.cjs", "{harness}/judge_start.cjs", "{entry}", "--"]
  warm: ["{node}", "{run}", "{harness}/judge_server.cjs", "{harness}/judge_start.cjs", "{entry}", "--"]
  starter: program.ts.jinja

types: {int: number, long: number, double: number, bool: boolean, string: string, array: "{}[]"}

logs:
  out_of_memory: 'JavaScript heap out of memory|Array buffer allocation failed|Fatal JavaScript (out of memory|invalid size)'
  hide: ['^\s+at .*(node:internal|judge_(harness|start)\.cjs).*\n', '^Node\.js v.*\n']
  hints:
    - when: "Cannot find (?:module|package) '([^']+)'"
      say: If `${1}` is a file of your own, submit the folder that holds both. Packages are not available.
