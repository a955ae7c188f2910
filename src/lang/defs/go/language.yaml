name: Go
extensions: [go]
other_extensions: [mod]
install: install Go, such as with `sudo apt install golang-go` or `brew install go`
tools:
  go:
    candidates: [go]
    locate: {arguments: [env, GOROOT], pattern: '^(/.*)', executable: bin/go}
allowance: {memory: 32MiB}
runtime_memory: 32MiB
environment:
  GOROOT: "{go.home}"
  GOCACHE: "{scratch}/go-cache"
  GOPATH: "{scratch}/go"
  GOENV: "off"
  GOPROXY: "off"
  GOTOOLCHAIN: local
  GOWORK: "off"
  CGO_ENABLED: "0"
  # So that neither garbage nor the machine's number of cores decides a verdict.
  GOMEMLIMIT: "{heap_mib}MiB"
  GOMAXPROCS: "2"
flags:
  compile: [-buildvcs=false, -gcflags=-lang=, -ldflags=-s -w]
  # Go must be able to write its cache, so each build gets a copy of the prepared one.
  cached_go: [sh, -c, 'cp -R "$0" "$GOCACHE" && exec "$@"', "{prepared}", "{go}"]
  caching_go: [sh, -c, 'GOCACHE="$PWD/$0" exec "$@"', "{out}", "{go}"]

# From 1.20 Go ships its library as source, which takes half a minute to compile.
prepare:
  steps:
    - ["{caching_go}", build, runtime]
    - ["{caching_go}", build, bufio, encoding/hex, fmt]
    - ["{caching_go}", build, container/heap, container/list, math/big, math/rand, sort, strings]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/'}
  - {match: '`', until: '`'}
  - match: '"(\\.|[^"\\\n])*"'
  - match: '''(\\.\w*|[^''\\\n])'''

detect:
  # Go exports a function by giving it a capital.
  function: ['\bfunc\s+(?i:{name})\s*\(']
  count_parameters: true
  main: '\bfunc\s+main\s*\('
  reads_stdin: '\bos\s*\.\s*Stdin\b|\bScan(f|ln)?\s*\('

staging:
  # Other folders are packages, which a go.mod lets the entry import.
  companions: beside
  # Go ignores a file whose name starts with `_`.
  entry_name: submission_entry
  # The installed release decides the language's version, and never a go.mod.
  erase: '^(go +1\.[\w.]+|toolchain +go1\S*)\s*$'

check: [["{cached_go}", list, -export, "{compile}", -f, " ", "{sources}"]]
function:
  rewrite:
    # The site's files have no package line, so one goes before their first declaration.
    - match: '\A(\s*)(?:package[ \t]+\w+;?)?'
      with: '${1}package main; import (__judge_fmt "fmt"; __judge_bufio "bufio"; __judge_hex "encoding/hex"; __judge_os "os"; __judge_reflect "reflect"; __judge_strconv "strconv");'
      entry_only: true
    - &any_package {match: '\A(\s*)(?:package[ \t]+\w+;?)?', with: '${1}package main;'}
    - {match: '\bfunc[ \t]+main\b', with: func __judge_own_main}
  append: harness.go.jinja
  compile: &compile [["{cached_go}", build, "{compile}", -o, "{out}/program", "{sources}"]]
  run: ["{out}/program"]
  starter: function.go.jinja
program:
  rewrite: [*any_package]
  compile: *compile
  run: ["{out}/program"]
  starter: program.go.jinja

types: {int: int, long: int64, double: float64, bool: bool, string: string, array: "[]{}"}

logs:
  out_of_memory: '^(fatal error: )?runtime: out of memory'
  uncaught: '^(panic|fatal error): (?s:.*)^goroutine \d+'
  hide:
    - '/.*/builds/draft-\w+/files/src/'
    - '^# command-line-arguments\n'
    - '^.*\n\t(\S*/)?(judge_harness\.go|reflect/value\.go):.*\n'
    - ' \+0x[0-9a-f]+$'
  hints:
    - when: '\.go:\d+:\d+: undefined: \w|is not in (GOROOT|std)|no required module'
      say: If the code uses something of your own from another file, submit the folder that holds both, with its go.mod.
