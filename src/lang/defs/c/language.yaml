name: C
extensions: [c]
other_extensions: [h, inc]
install: install a C compiler, such as with `sudo apt install gcc` or `xcode-select --install`
tools:
  compiler: {candidates: [gcc, clang, cc]}
flags:
  # With DWARF 5, addr2line 2.40 names the including file in place of the included one.
  # Newer compilers turned these warnings into errors; the sites' compilers accept such code.
  compile: [-std=gnu17, -O2, -gdwarf-4, -g1, -pipe, -pthread, -fdiagnostics-color=never, -DONLINE_JUDGE, -iquote, .,
            -fgnu89-inline, -Wno-error=implicit-function-declaration, -Wno-error=implicit-int, -Wno-error=int-conversion,
            -Wno-error=incompatible-pointer-types, -Wreturn-type, "{large_data}"]
  link: [-lm]

comments_and_strings:
  - match: '//(\\\n|.)*'
  - {match: '/\*', until: '*/'}
  - match: '"((?s:\\.)|[^"\\\n])*"'
  - match: '''(\\.|[^''\\\n])+'''
  - match: '^[ \t]*#[ \t]*if[ \t]+0\b(?s:.*?)^[ \t]*#[ \t]*(endif|else|elif)'

detect:
  function: ['[\w*]\s*\b{name}\s*\(']
  body: '\A\s*\{'
  main: '\bmain\s*\('
  reads_stdin: '\b(stdin|scanf|getchar(_unlocked)?|gets|STDIN_FILENO)\b|\bread\s*\(\s*0'

staging:
  companions:
    providing: '\b(\w+)\s*\([^;{}()]*\)\s*;|\bextern\b[^;{}(]*?(\w+)\s*(?:\[[^;]*)?;'

check: [["{compiler}", "{compile}", -fsyntax-only, "{sources}"]]
function:
  harness: [judge_call.c.jinja, judge_support.c, judge_support.h, cpp/judge_channel.cpp, cpp/judge_crash.cpp]
  # The call runs as the last constructor, so its file is linked last.
  compile: [["{compiler}", "{compile}", -o, "{out}/program", "{harness}/judge_support.c", "{companions}", "{harness}/judge_call.c", "{link}"]]
  run: ["{out}/program"]
  starter: function.c.jinja
program:
  harness: [cpp/judge_crash.cpp]
  compile: [["{compiler}", "{compile}", -o, "{out}/program", -x, c, "{harness}/judge_crash.cpp", "{sources}", "{link}"]]
  run: ["{out}/program"]
  starter: program.c.jinja

types: {int: int, long: long long, double: double, bool: bool, string: "char*", array: "{}*"}

logs:
  out_of_stack: '^The stack overflowed'
  hide: ['^In file included from \.\./harness/.*\n', ',\n\s+from \.\./harness/.*', ' \(discriminator \d+\)', '\(inlined by\) ']
  symbolize:
    address: '\n?judge-frame (0x[0-9a-f]+)\n?'
    command: [addr2line, -e, "{out}/program", --functions, --inlines, --pretty-print, --basenames]
  hints:
    - when: 'fatal error: .?([\w./+-]+).?:? (No such file|file not found)'
      say: If `${1}` is a file of your own, submit the folder that holds both.
    - when: 'undefined reference to .([^m]|m[^a]|ma[^i])'
      say: Something is declared but never defined. If it is in another file, submit the folder that holds both.
