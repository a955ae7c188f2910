name: C#
extensions: [cs]
install: install Mono, such as with `sudo apt install mono-mcs` or `brew install mono`
tools:
  mcs: {candidates: [mcs]}
  mono: {candidates: [mono]}
reads: [/etc/mono]
allowance: {time: 500ms, memory: 64MiB}
runtime_memory: 32MiB
environment:
  MONO_GC_PARAMS: "major=marksweep,soft-heap-limit={heap_mib}m"
  MONO_DISABLE_SHARED_AREA: "1"
  MONO_DEBUG: no-gdb-backtrace
  MONO_CRASH_NOFILE: "1"
flags:
  compile: [-debug, -optimize, -unsafe, "-warn:0", "-langversion:latest", "-codepage:utf8", "-define:ONLINE_JUDGE",
            "-r:System.Numerics"]
  run: [--debug]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/'}
  - match: '(@\$?|\$@)"(""|[^"])*"'
  - match: '\$"(\\.|\{\{|\{[^}\n]*\}|[^"\\\n])*"'
  - match: '"(\\.|[^"\\\n])*"'
  - match: '''(\\.\w*|[^''\\\n])'''
  - match: '^[ \t]*#[ \t]*(end)?region\b.*'

detect:
  function: ['[\w\]>?]\s+{name}\s*\(', '[\]>]{name}\s*\(']
  body: '\A\s*(\{|=>)'
  count_parameters: true
  main: '\b(void|int|Task|Task<int>)\s+Main\s*\('
  reads_stdin: '\b(Console\s*\.\s*(In|Read)|ReadLine|OpenStandardInput)\b'

staging:
  companions: linked

check: [["{mcs}", "{compile}", "-target:library", "-out:{out}/program.dll", "{sources}"]]
function:
  harness: [JudgeHarness.cs, JudgeSignature.cs.jinja]
  compile:
    - ["{mcs}", "{compile}", "-main:__Judge.Harness", "-out:{out}/program.exe", "{sources}", "{harness}/JudgeHarness.cs", "{harness}/JudgeSignature.cs"]
    # Looks for the method and runs none of the submission, so that a mismatch is a compile error.
    - ["{mono}", "{out}/program.exe", --find]
  run: ["{mono}", "{run}", "{out}/program.exe", "{stack_kib}"]
  starter: function.cs.jinja
program:
  compile: [["{mcs}", "{compile}", "-out:{out}/program.exe", "{sources}"]]
  run: ["{mono}", "{run}", "{out}/program.exe"]
  starter: program.cs.jinja

types: {int: int, long: long, double: double, bool: bool, string: string, array: "{}[]"}

logs:
  out_of_stack: 'StackOverflowException'
  out_of_memory: 'System\.OutOfMemoryException|Garbage collector could not allocate'
  uncaught: '^Unhandled Exception:'
  hide:
    - '/.*/builds/draft-\w+/files/src/'
    - '^\s+at (__Judge\.|System\.Reflection\.|\(wrapper ).*\n'
    - ' \[0x[0-9a-f]+\]'
    - ' in <[0-9a-f]+>:0'
    - '^\[ERROR\] FATAL UNHANDLED EXCEPTION(?s:.*)'
    - '^Compilation (succeeded|failed).*\n'
  hints:
    - when: 'error CS0246'
      say: Add the `using` line that it needs or, if the type is in a file of your own, submit the folder that holds both.
    - when: 'error CS(1525|1644|8025|1519|0116)|type or namespace name .PriorityQueue'
      say: The compiler is Mono's, which knows C# 7 and has no top-level statements, local functions or PriorityQueue.
