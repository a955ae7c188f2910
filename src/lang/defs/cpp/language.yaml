name: C++
extensions: [cpp, cc, cxx, c++]
other_extensions: [h, hpp, hh, hxx, inc, inl, tpp]
install: install a C++ compiler, such as with `sudo apt install g++` or `xcode-select --install`
tools:
  compiler: {candidates: [g++, clang++, c++]}
flags:
  sanitize: ["-fsanitize=address,undefined", -fno-sanitize=object-size, -fno-sanitize-recover=all, -Og, -D_GLIBCXX_ASSERTIONS]
  # Hidden symbols keep a global named `write` or `free` from replacing that function inside the libraries.
  # With DWARF 5, addr2line 2.40 names the including file in place of the included one.
  compile: [-std=gnu++17, "{retry}", -O2, -gdwarf-4, -g1, -pipe, -pthread, -fvisibility=hidden,
            -fdiagnostics-color=never, -DONLINE_JUDGE, -iquote, ., "{large_data}"]
  # After `compile` for our own files, which must suit the same machine but not a course's standard or warnings.
  helper: [-std=gnu++17, -w, -fexceptions, -frtti]
  prelude: [-include, ../judge_prelude.hpp]
# C++17 comes first, since it compiles faster and a later standard breaks globals named `ranges`, `span` or `numbers`.
retry: [-std=gnu++2b, -std=gnu++2a]
# The search for leaks traces the process, which the sandbox denies. Frames are left for `symbolize`, below.
environment:
  ASAN_OPTIONS: "detect_leaks=0:quarantine_size_mb=32:malloc_context_size=0:print_legend=0:print_summary=0:symbolize=0:stack_trace_format='judge-module %m+%o'"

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
  constructor: ['(^|[\w;{}:])\s*\b{class}\s*\(']
  type: ['\b(class|struct)\s+{name}\s*(final\s*)?(:[^;{]*)?\{', '\}\s*{name}\s*;', '\busing\s+{name}\s*=']
  # The last group is a constructor's initialisers.
  body: '\A\s*(const\s*)?(noexcept\s*)?((override|final)\s*)*(->[^{;]*)?(try\s*)?(:\s*\w+\s*(\([^;{}]*\)\s*(,\s*\w+\s*)?)?)?\{'
  owner: '\b(?:class|struct|namespace)\s+(\w+)'
  main: '\bmain\s*\('
  reads_stdin: '\b(cin|stdin|scanf|getchar(_unlocked)?|gets|STDIN_FILENO)\b|\bread\s*\(\s*0'

staging:
  above_sources: [judge_prelude.hpp.jinja]
  companions:
    providing: '\b(\w+)\s*\([^;{}()]*\)\s*(?:noexcept\s*)?;|\bextern\b[^;{}(]*?(\w+)\s*(?:\[[^;]*)?;'

prepare:
  files: [judge_channel.cpp, judge_crash.cpp]
  steps:
    - ["{compiler}", "{compile}", "{helper}", -c, "{harness}/judge_channel.cpp", -o, "{out}/judge_channel.o"]
    - ["{compiler}", "{compile}", "{helper}", -c, "{harness}/judge_crash.cpp", -o, "{out}/judge_crash.o"]
# Only where nothing comes before the header, so that including it earlier cannot change its meaning.
precompile:
  when: '\A\s*#\s*include\s*<bits/stdc\+\+\.h>'
  for_prelude: true
  files: [judge_library.hpp]
  steps: [["{compiler}", "{compile}", "{sanitize}", -x, c++-header, "{harness}/judge_library.hpp", -o, "{out}/judge_library.hpp.gch"]]
  flags: [-include, "{precompiled.out}/judge_library.hpp"]

check: [["{compiler}", "{compile}", -include, ../judge_prelude.hpp, -fsyntax-only, "{sources}"]]
function:
  wire: 2
  harness: [judge_call.cpp.jinja, judge_types.hpp]
  rewrite:
    - &recursive_lambdas
      match: '(=\s*)(\[[^\]]*\]\s*\(\s*)(this\s+(const\s+)?auto\b)'
      with: '{% if prelude %}${1}__JUDGE_RECURSIVE ${2}__JUDGE_${3}{% else %}${0}{% endif %}'
  # The call runs as the last static initialiser, so its file is linked last.
  compile:
    - ["{compiler}", "{compile}", "{sanitize}", "{precompiled}", -include, ../judge_prelude.hpp, -o, "{out}/program",
       "{prepared}/judge_channel.o", "{companions}", "{harness}/judge_call.cpp"]
  run: ["{out}/program"]
  starter: function.cpp.jinja
program:
  rewrite:
    - *recursive_lambdas
    - {match: '\bmain(\s*\()', with: 'judge_unused_main${1}', beside_driver: true}
  compile: [["{compiler}", "{compile}", "{sanitize}", "{precompiled}", "{prelude}", -o, "{out}/program", "{prepared}/judge_crash.o", "{sources}"]]
  run: ["{out}/program"]
  starter: program.cpp.jinja

uses:
  rebuild: [-O0, -w, -fno-builtin, -U_FORTIFY_SOURCE, -D__NO_CTYPE]
  files: [cpp/judge_uses.sh]
  steps: [[/bin/sh, "{harness}/judge_uses.sh", "{out}/program", "{out}/uses", "{submitted}"]]

types: {int: int, long: long long, double: double, bool: bool, string: string, char: char, array: "vector<{}>",
        optional: "optional<{}>", tuple2: "pair<{}>", tuple: "tuple<{}>", map: "map<{}>", set: "set<{}>", node: "{}*", void: void}

logs:
  out_of_stack: '^The stack overflowed'
  out_of_memory: 'std::bad_alloc'
  hide:
    - '^In file included from \.\./harness/.*\n'
    - ',\n\s+from \.\./harness/.*'
    - '^(\S*ld: )?\S+\.o: in function .*\n| defined in \S+ section in \S+\.o'
    - '\S*judge_\w+\.cpp:\S* '
    - '__JUDGE_(RECURSIVE )?'
    - ' \(discriminator \d+\)|\(inlined by\) '
    # What AddressSanitizer says about itself.
    - '^judge-module .*\n\n*|^={65}\n|^==\d+==(ABORTING\n|ERROR: )| on address 0x\w+ at pc .*'
    - '^(previously )?(allocated|freed) by thread .*\n(\s*<empty stack>\n)?\n*|^HINT: this may be a false .*\n.*\n'
    - '^Shadow bytes around .*\n((  |=>)0x.*\n)*'
  symbolize:
    address: '(?:\n?judge-frame |^judge-module .*/out/program\+)(0x[0-9a-f]+)\n?'
    command: [addr2line, -e, "{out}/program", --functions, --demangle, --inlines, --pretty-print, --basenames]
  hints:
    - when: 'AddressSanitizer: \S+-buffer-(over|under)flow'
      say: It used an element outside its array. Check the index on the first line that the log names.
    - when: >-
        :\d+: error: (?:use of undeclared identifier |no template named |unknown type name |no (?:member|template|type) named )?['‘](?:std::)?(vector|string|map|set|unordered_map|unordered_set|multiset|pair|tuple|optional|array|deque|queue|priority_queue|stack|function|bitset|sort|max|min|swap|accumulate|reverse|to_string|memset|cin|cout|INT_M(?:AX|IN))['’](?: was not declared| does not name a| has not been declared| is not a member of .std.$| in namespace .std.|;|$)
      say: '`${1}` is in the standard library. Add its `#include`, and `using namespace std;`. For code from LeetCode, use `--prelude`.'
    - when: ':\d+: error: .*([''‘](ListNode|TreeNode)[''’] (was not declared|does not name a type|has not been declared)|unknown type name .(ListNode|TreeNode).)'
      say: '`${2}${4}` is not defined. Define it, or for code from LeetCode use `--prelude`.'
    - when: ':\d+: error: [''‘](to|fold_left|contains|iota|zip|enumerate|pairwise|adjacent|chunk|slide)[''’] is not a member of .std(::ranges(::views)?|::views).$'
      promised: true
      say: "`${1}` needs its header, and a newer library than some compilers have. Staff can install g++ 14 or later."
    - when: 'no match for call to .*__judge_(self|recursive)<.*brace-enclosed'
      promised: true
      say: Only g++ 14 or clang 18 can pass a list in braces to a lambda that takes `this auto`. Staff can install either.
    - when: 'capture of variably-modified type|use of deleted function .*::<lambda\(auto.*::~<lambda>\(\)'
      promised: true
      say: >
        g++ cannot capture an array of variable length in this lambda, though clang can. Use a `vector`, or staff can set
        `tools: {compiler: {candidates: [clang++]}}` in `languages/cpp.yaml`.
    - when: 'expected (identifier before|parameter declarator).*\n.*\(\s*this\s+\w'
      say: A parameter declared with `this` needs g++ 14 or clang 18. With `--prelude`, a lambda may have one on any compiler.
    - when: 'fatal error: \W?([\w./+-]+).?:? (No such file|file not found)'
      say: If `${1}` is a file of your own, submit the folder that holds both.
    - when: 'relocation truncated|additional relocation overflows'
      say: The global arrays come to more than 2 GiB. Make them smaller.
    - when: 'multiple definition of'
      say: Two files define the same name. Keep one, or make each `static`.
    - when: 'undefined reference to .([^m]|m[^a]|ma[^i])'
      say: Something is declared but never defined. If it is in another file, submit the folder that holds both.
