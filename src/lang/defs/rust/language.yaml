name: Rust
extensions: [rs]
install: install Rust with rustup, from https://rustup.rs
tools:
  rustc:
    candidates: [rustc]
    locate: {arguments: [--print, sysroot], pattern: '^(/.*)', executable: bin/rustc}
flags:
  compile: [--edition=2021, --crate-name=submission, --color=never, --cap-lints=allow, -Copt-level=2, -Cstrip=debuginfo]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/', nests: true}
  - {match: '\b[bc]?r(#*)"', until: '"${1}'}
  - match: '"(?s:\\.|[^"\\])*"'
  - match: '''(\\.[^''\n]*|[^''\\\n])'''

detect:
  function: ['\bfn\s+{name}\s*(<[^(]*>)?\s*\(']
  receiver: '^&?\s*(mut\s+)?self\b'
  owner: '\b(?:mod|impl(?:.*\bfor)?)\s+(\w+)'
  main: '\bfn\s+main\s*\('
  reads_stdin: '\bstdin\b'

staging:
  completion: surroundings.rs.jinja

check: [["{rustc}", "{compile}", --crate-type=lib, --emit=metadata, --out-dir, "{out}", "{entry}"]]
function:
  prefix: "#![no_main] "
  append: harness.rs.jinja
  compile: &compile [["{rustc}", "{compile}", -o, "{out}/program", "{entry}"]]
  run: ["{out}/program"]
  starter: function.rs.jinja
program:
  compile: *compile
  run: ["{out}/program"]
  starter: program.rs.jinja

types: {int: i32, long: i64, double: f64, bool: bool, string: String, array: "Vec<{}>"}

logs:
  out_of_stack: 'has overflowed its stack'
  out_of_memory: '^memory allocation of \d+ bytes failed'
  uncaught: '^thread .* panicked at|^Error: (Os|Custom|\w*Error) \{'
  hide: ['^note: run with `RUST_BACKTRACE.*\n', '#!\[no_main\] ']
  hints:
    - when: 'file not found for module `(\w+)`'
      say: The module `${1}` is in another file. Submit the folder that holds both.
    - when: 'unresolved import|can''t find crate'
      say: Only the standard library is available.
