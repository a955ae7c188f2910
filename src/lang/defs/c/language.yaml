name: C
extensions: [c]
other_extensions: [h, inc]
install: install a C compiler, such as with `sudo apt install gcc` or `xcode-select --install`
tools:
  compiler: {candidates: [gcc, clang, cc]}
flags:
  sanitize: ["-fsanitize=address,undefined", -fno-sanitize=object-size, -fno-sanitize-recover=all, -Og, -D__JUDGE_SANITIZE]
  # With DWARF 5, addr2line 2.40 names the including file in place of the included one.
  # Newer compilers turned these warnings into errors; the sites' compilers accept such code.
  compile: [-std=gnu17, -O2, -gdwarf-4, -g1, -pipe, -pthread, -fdiagnostics-color=never, -DONLINE_JUDGE, -iquote, .,
            -fgnu89-inline, -Wno-error=implicit-function-declaration, -Wno-error=implicit-int, -Wno-error=int-conversion,
            -Wno-error=incompatible-pointer-types, -Wreturn-type, "{large_data}"]
  link: [-lm]
  # After `compile` for our own files, which must suit the same machine but not a course's standard or warnings.
  helper: [-std=gnu11, -w, -x, c, -c]
  prelude: [-include, ../judge_prelude.h]
# The search for leaks traces the process, which the sandbox denies. Frames are left for `symbolize`, below.
environment:
  ASAN_OPTIONS: "detect_leaks=0:quarantine_size_mb=32:malloc_context_size=0:print_legend=0:print_summary=0:symbolize=0:stack_trace_format='judge-module %m+%o'"

comments_and_strings:
  - match: '//(\\\n|.)*'
  - {match: '/\*', until: '*/'}
  - match: '"((?s:\\.)|[^"\\\n])*"'
  - match: '''(\\.|[^''\\\n])+'''
  - match: '^[ \t]*#[ \t]*if[ \t]+0\b(?s:.*?)^[ \t]*#[ \t]*(endif|else|elif)'

detect:
  function: ['[\w*]\s*\b{name}\s*\(']
  type: ['\bstruct\s+{name}\s*\{', '\}\s*{name}\s*;']
  body: '\A\s*\{'
  main: '\bmain\s*\('
  reads_stdin: '\b(stdin|scanf|getchar(_unlocked)?|gets|STDIN_FILENO)\b|\bread\s*\(\s*0'

staging:
  above_sources: [judge_prelude.h.jinja]
  companions:
    providing: '\b(\w+)\s*\([^;{}()]*\)\s*;|\bextern\b[^;{}(]*?(\w+)\s*(?:\[[^;]*)?;'

check: [["{compiler}", "{compile}", -include, ../judge_prelude.h, -fsyntax-only, "{sources}"]]
function:
  wire: 2
  harness: [judge_call.c.jinja, judge_support.c, judge_support.h, cpp/judge_channel.cpp, cpp/judge_crash.cpp]
  compile:
    - ["{compiler}", "{compile}", "{sanitize}", "{helper}", "{harness}/judge_support.c", -o, "{out}/judge_support.o"]
    # The call runs as the last constructor, so its file is linked last.
    - ["{compiler}", "{compile}", "{sanitize}", -include, ../judge_prelude.h, -o, "{out}/program", "{out}/judge_support.o", "{companions}",
       "{harness}/judge_call.c", "{link}"]
  run: ["{out}/program"]
  starter: function.c.jinja
program:
  harness: [cpp/judge_crash.cpp]
  rewrite: [{match: '\bmain(\s*\()', with: 'judge_unused_main${1}', beside_driver: true}]
  compile:
    - ["{compiler}", "{compile}", "{sanitize}", "{helper}", "{harness}/judge_crash.cpp", -o, "{out}/judge_crash.o"]
    - ["{compiler}", "{compile}", "{sanitize}", "{prelude}", -o, "{out}/program", "{out}/judge_crash.o", "{sources}", "{link}"]
  run: ["{out}/program"]
  starter: program.c.jinja

uses:
  rebuild: [-O0, -w, -fno-builtin, -U_FORTIFY_SOURCE, -D__NO_CTYPE]
  files: [cpp/judge_uses.sh]
  steps: [[/bin/sh, "{harness}/judge_uses.sh", "{out}/program", "{out}/uses", "{submitted}"]]

types: {int: int, long: long long, double: double, bool: bool, string: "char*", char: char, array: "{}*",
        "string?": "char*", node: "struct {}*", void: void}

logs:
  out_of_stack: '^The stack overflowed'
  hide:
    - '^In file included from \.\./harness/.*\n'
    - ',\n\s+from \.\./harness/.*'
    - ' \(discriminator \d+\)'
    - '\(inlined by\) '
    # What AddressSanitizer says about itself.
    - '^judge-module .*\n\n*|^={65}\n|^==\d+==(ABORTING\n|ERROR: )| on address 0x\w+ at pc .*'
    - '^(previously )?(allocated|freed) by thread .*\n(\s*<empty stack>\n)?\n*|^HINT: this may be a false .*\n.*\n'
    - '^Shadow bytes around .*\n((  |=>)0x.*\n)*'
  symbolize:
    address: '(?:\n?judge-frame |^judge-module .*/out/program\+)(0x[0-9a-f]+)\n?'
    command: [addr2line, -e, "{out}/program", --functions, --inlines, --pretty-print, --basenames]
  hints:
    - when: 'AddressSanitizer: \S+-buffer-(over|under)flow'
      say: It used an element outside its array. Check the index on the first line that the log names.
    - when: 'fatal error: .?uthash\.h'
      promised: true
      say: uthash is not installed. Staff can provide it with `sudo apt install uthash-dev` or `brew install uthash`.
    - when: ':\d+: error: (?:unknown type name |use of undeclared identifier )?[''‘](bool|true|false|NULL|size_t|u?int\d+_t|(?:INT|LONG|LLONG)_M(?:AX|IN)|UT_hash_handle)[''’](?: undeclared|;|$)'
      say: '`${1}` comes from a header. Add its `#include`, or for code from LeetCode use `--prelude`.'
    - when: 'fatal error: \W?([\w./+-]+).?:? (No such file|file not found)'
      say: If `${1}` is a file of your own, submit the folder that holds both.
    - when: 'undefined reference to .([^m]|m[^a]|ma[^i])'
      say: Something is declared but never defined. If it is in another file, submit the folder that holds both.
