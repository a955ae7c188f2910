name: C++
extensions: [cpp, cc, cxx, c++]
other_extensions: [h, hpp, hh, hxx, inc, inl, tpp]
install: install a C++ compiler, such as with `sudo apt install g++` or `xcode-select --install`
tools:
  compiler: {candidates: [g++, clang++, c++]}
flags:
  # C++17 is what the sites use; C++20 would break globals named `ranges`, `span` or `numbers`.
  # Hidden symbols keep a global named `write` or `free` from replacing that function inside the libraries.
  # With DWARF 5, addr2line 2.40 names the including file in place of the included one.
  compile: [-std=gnu++17, -O2, -gdwarf-4, -g1, -pipe, -pthread, -fvisibility=hidden,
            -fdiagnostics-color=never, -DONLINE_JUDGE, -iquote, ., "{large_data}"]

comments_and_strings:
  - match: '//(\\\n|.)*'
  - {match: '/\*', until: '*/'}
  - {match: '\b(?:u8|[uUL])?R"([^\s()\\]*)\(', until: ')${1}"'}
  - match: '"((?s:\\.)|[^"\\\n])*"'
  - match: '\b\d\w*(''\w+)+'
  - match: '''(\\.|[^''\\\n])+'''
  - match: '^[ \t]*#[ \t]*if[ \t]+0\b(?s:.*?)^[ \t]*#[ \t]*(endif|else|elif)'

detect:
  function: ['[\w>&*:]\s*\b{name}\s*\(', '\b{name}\s*=\s*\[[^\]]*\]\s*\(']
  body: '\A\s*(const\s*)?(noexcept\s*)?(->[^{;]*)?(try\s*)?\{'
  owner: '\b(?:class|struct|namespace)\s+(\w+)'
  main: '\bmain\s*\('
  reads_stdin: '\b(cin|stdin|scanf|getchar(_unlocked)?|gets|STDIN_FILENO)\b|\bread\s*\(\s*0'

staging:
  companions:
    providing: '\b(\w+)\s*\([^;{}()]*\)\s*(?:noexcept\s*)?;|\bextern\b[^;{}(]*?(\w+)\s*(?:\[[^;]*)?;'

prepare:
  files: [judge_channel.cpp, judge_crash.cpp]
  steps:
    - ["{compiler}", "{compile}", -c, "{harness}/judge_channel.cpp", -o, "{out}/judge_channel.o"]
    - ["{compiler}", "{compile}", -c, "{harness}/judge_crash.cpp", -o, "{out}/judge_crash.o"]
# Only where nothing comes before the header, so that including it earlier cannot change its meaning.
precompile:
  when: '\A\s*#\s*include\s*<bits/stdc\+\+\.h>'
  files: [judge_library.hpp]
  steps: [["{compiler}", "{compile}", -x, c++-header, "{harness}/judge_library.hpp", -o, "{out}/judge_library.hpp.gch"]]
  flags: [-include, "{precompiled.out}/judge_library.hpp"]

check: [["{compiler}", "{compile}", -fsyntax-only, "{sources}"]]
function:
  harness: [judge_call.cpp.jinja, judge_types.hpp]
  # The call runs as the last static initialiser, so its file is linked last.
  compile: [["{compiler}", "{compile}", "{precompiled}", -o, "{out}/program", "{prepared}/judge_channel.o", "{companions}", "{harness}/judge_call.cpp"]]
  run: ["{out}/program"]
  starter: function.cpp.jinja
program:
  compile: [["{compiler}", "{compile}", "{precompiled}", -o, "{out}/program", "{prepared}/judge_crash.o", "{sources}"]]
  run: ["{out}/program"]
  starter: program.cpp.jinja

types: {int: int, long: long long, double: double, bool: bool, string: string, array: "vector<{}>"}

logs:
  out_of_stack: '^The stack overflowed'
  out_of_memory: 'std::bad_alloc'
  hide:
    - '^In file included from \.\./harness/.*\n'
    - ',\n\s+from \.\./harness/.*'
    - '^(\S*ld: )?\S+\.o: in function .*\n| defined in \S+ section in \S+\.o'
    - '\S*judge_\w+\.cpp:\S* '
    - ' \(discriminator \d+\)|\(inlined by\) '
  symbolize:
    address: '\n?judge-frame (0x[0-9a-f]+)\n?'
    command: [addr2line, -e, "{out}/program", --functions, --demangle, --inlines, --pretty-print, --basenames]
  hints:
    - when: 'fatal error: .?([\w./+-]+).?:? (No such file|file not found)'
      say: If `${1}` is a file of your own, submit the folder that holds both.
    - when: 'relocation truncated|additional relocation overflows'
      say: The global arrays come to more than 2 GiB. Make them smaller.
    - when: 'multiple definition of'
      say: Two files define the same name. Keep one, or make each `static`.
    - when: 'undefined reference to .([^m]|m[^a]|ma[^i])'
      say: Something is declared but never defined. If it is in another file, submit the folder that holds both.
