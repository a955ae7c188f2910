name: Java
extensions: [java]
install: install a JDK, such as with `sudo apt install default-jdk-headless` or `brew install openjdk`
tools:
  javac:
    candidates: [javac]
    locate:
      arguments: ["-J-XshowSettings:properties", -version]
      pattern: 'java\.home = (.+)'
      executable: bin/javac
      only_shims: true
commands:
  java:
    arguments: ["-XshowSettings:properties", -version]
    pattern: 'java\.home = (.+)'
    executable: bin/java
    only_shims: true
reads: ["/etc/java*"]
allowance: {time: 1s, memory: 128MiB}
runtime_memory: 64MiB

flags:
  # Annotation processors are programs, so none is ever run.
  compile: [-J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xss64m, "-J-Xmx{heap_mib}m",
            -encoding, UTF-8, -proc:none, -nowarn, -Xlint:none, -Xmaxerrs, "100"]
  # Most of the heap is the old generation, so that one large array can use the limit.
  run: [-XX:+UseSerialGC, -XX:NewRatio=7, -XX:-UsePerfData, -XX:StackReservedPages=0, -XX:+DisplayVMOutputToStderr,
        -Xlog:disable, "-Xmx{heap_mib}m", "-Xss{stack_kib}k", -Dfile.encoding=UTF-8, -Djava.io.tmpdir=.,
        -DONLINE_JUDGE=true]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/'}
  - match: '"""(?s:\\.|[^\\])*?"""'
  - match: '"(\\.|[^"\\\n])*"'
  - match: '''(\\.|[^''\\\n])+'''

detect:
  function: ['[\w\]>]\s+{name}\s*\(', '[\]>]{name}\s*\(']
  body: '\A[\s\[\]]*(throws[^{;]*)?\{'
  constructor: ['\b{name}\s*\(']
  type: ['\b(?:class|interface|enum|record)\s+{name}\b']
  owner: &type_name '\b(?:class|interface|enum|record)\s+([\w$]+)'
  main: '\bvoid\s+main\s*\('
  reads_stdin: 'System\s*\.\s*(in|console)\b|FileDescriptor\s*\.\s*in\b|\bIO\s*(\.|::)\s*readln\b|\bjava\.lang\.IO\.\*'

staging:
  # A compact source file is itself a class, which must not have the name of one inside it.
  named_after: '\A(?s:.*)\bvoid\s+(main)\s*\(|\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|interface|enum|record)\s+([\w$]+)'
  companions: {declaring: *type_name}
  completion: completion.java.jinja
strategy: jvm

prepare:
  files: [JudgeHarness.java, JudgeStart.java]
  steps:
    - ["{javac}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -proc:none, -nowarn,
       -cp, "{harness}", -d, "{out}", "{harness}/JudgeHarness.java", "{harness}/JudgeStart.java"]
  into_out: true
# An archive of the compiler's own classes.
precompile:
  files: [JudgeHarness.java, JudgeStart.java]
  steps:
    - ["{javac}", "{compile}", "-J-XX:ArchiveClassesAtExit={out}/javac.jsa", -cp, "{harness}", -d, "{harness}",
       "{harness}/JudgeHarness.java", "{harness}/JudgeStart.java"]
  flags: ["-J-XX:SharedArchiveFile={precompiled.out}/javac.jsa", -J-Xlog:disable]

probe: probe.java
function:
  wire: 2
  # For a workspace whose own commands compile them.
  harness: [JudgeHarness.java, JudgeStart.java]
  rewrite: &rewrite
    # The JVM keeps this name for itself, but editors take it from a folder named `java`.
    - {match: '\bpackage java\b([^;]*;)', with: 'package java_${1}{% include "java/imports.jinja" %}'}
    - {match: '\bpackage\b[^;]*;', with: '${0}{% include "java/imports.jinja" %}'}
    - match: '\A'
      with: '{% if prelude and not code | capture("\\bpackage\\b") %}{% include "java/imports.jinja" %}{% endif %}'
    # The prelude's `Pair` stands for the one in JavaFX.
    - {match: '\bimport +javafx\.util\.(Pair|\*) *;', with: '{{ "" if prelude else "${0}" }}'}
    - {match: '\bjavafx\.util\.Pair\b', with: '{{ "Pair" if prelude else "${0}" }}'}
  append: compact.java.jinja
  compile: &compile [["{javac}", "{compile}", "{precompiled}", -cp, "{class_path}", -d, "{out}", "{sources}"]]
  run: ["{javac.home}/bin/java", "{run}", -cp, "{class_path}", "{snapshot}", judge_harness.JudgeHarness, "{class}", "{name}", "{parameters}"]
  # These let JudgeStart fix the salt of `Map.of`, before the JVM has compiled the old one into its code.
  snapshot: &snapshot
    [-Dsun.misc.unsafe.memory.access=allow, -XX:CompileCommand=quiet,
     "-XX:CompileCommand=option,java.util.ImmutableCollections$*::*,double,CompileThresholdScaling,50.0",
     judge_harness.JudgeStart]
  starter: function.java.jinja
program:
  harness: [JudgeStart.java]
  rewrite: *rewrite
  compile: *compile
  run: ["{javac.home}/bin/java", "{run}", -cp, "{class_path}", "{snapshot}", "{class}"]
  snapshot: *snapshot
  starter: program.java.jinja

uses:
  files: [JudgeUses.java]
  steps:
    - ["{javac.home}/bin/java", -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xss64m, "-Xmx{heap_mib}m",
       "{harness}/JudgeUses.java", "{out}/uses", "{class_path}", "{submitted}", --, "{sources}"]

types:
  {int: int, long: long, double: double, bool: boolean, string: String, char: char, void: void, node: "{}",
   inner int: Integer, inner long: Long, inner double: Double, inner bool: Boolean, inner char: Character,
   array: "{}[]", optional: "{}", map: "Map<{}>", set: "Set<{}>", tuple2: "Map.Entry<{}>", tuple: "List<Object>"}

logs:
  out_of_stack: 'java\.lang\.StackOverflowError'
  out_of_memory: 'java\.lang\.OutOfMemoryError(: (Java heap|GC overhead|Requested array|Required|Cannot reserve)|$| thrown)'
  uncaught: '^Exception in thread "'
  hide:
    - '^\s+at (judge_harness\.|java\.base/((jdk\.internal|java\.lang)\.reflect\.|java\.lang\.Class\.(forName|get\w*Constructor))).*\n'
    - '^Note: .*\n'
    # What the prelude added, and a caret that it pushed aside.
    - 'import java\.io\.\*;import java\.math\.\*;.*?import java\.util\.stream\.\*;'
    - '^ {300,}\^\n'
    - '^/\* supplied \*/.*\n *\^?\n?'
  hints:
    - when: '(?:symbol:\s+(?:class|variable)|error: package) ((?:Array|Linked)?List|(?:Priority)?Queue|(?:Array)?Deque|Stack|Vector|(?:Hash|LinkedHash|Tree|Sorted|Navigable|Abstract)?(?:Map|Set)|BitSet|Arrays|Collections?|Comparator|(?:List)?Iterator|Objects|Optional(?:Int|Long|Double)?|Random|Calendar|Scanner|String(?:Tokenizer|Joiner)|(?:NoSuchElement|EmptyStack)Exception)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.util.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (Buffered(?:Reader|Writer)|InputStreamReader|OutputStreamWriter|PrintWriter|StreamTokenizer|IOException)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.io.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (Entry)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.util.Map.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) ((?:Bi|Int|ToInt)?(?:Function|Predicate|Consumer|Supplier)|(?:Int|Long)?(?:Unary|Binary)Operator)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.util.function.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) ((?:Int|Long|Double)?Stream|Collectors)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.util.stream.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (Pattern|Matcher)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.util.regex.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (Concurrent(?:HashMap|SkipList(?:Map|Set)|LinkedQueue)|ThreadLocalRandom|Semaphore|CountDownLatch)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.util.concurrent.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (Atomic(?:Integer|Long|Boolean|Reference))(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.util.concurrent.atomic.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (BigInteger|BigDecimal|RoundingMode)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.math.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (DecimalFormat|SimpleDateFormat)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.text.*;` at the top of the file, or use `--prelude`.'
    - when: '(?:symbol:\s+(?:class|variable)|error: package) (Local(?:Date|Time|DateTime)|Duration|DayOfWeek)(?: does not exist)?$'
      say: '`${1}` is not imported. Add `import java.time.*;` at the top of the file, or use `--prelude`.'
    - when: 'symbol:\s+class (Pair|ListNode|TreeNode)$'
      say: '`${1}` is not defined. Define it, or use `--prelude` for the one that LeetCode supplies.'
    - when: 'package javafx\.util does not exist'
      say: '`javafx.util` is not part of the JDK. `--prelude` supplies its `Pair`, as LeetCode does.'
    - when: 'package ((?:com|org|io|net|edu|it)\.[\w.]+) does not exist'
      say: 'If `${1}` is a library, staff provide it by naming its jar under `class_path` in the workspace''s `languages/java.yaml`.'
    - when: '(?:class, interface, (?:enum, or record|or enum) expected\n|classes are a preview feature.*\n)\s*(?:\w+ )*void main\b'
      say: A method outside any class needs JDK 25 or later, and this one is older. Put the code in a class, with `public static void main(String[] args)`.
    - when: 'package (org\.junit|org\.assertj|org\.testng|lombok)\S* does not exist'
      say: '`${1}` is not available here. Remove its imports and the code that uses them, unless the problem''s author adds it to the class path.'
    - when: 'illegal character: .\\u(00a0|200b|3000)'
      say: The file has invisible characters, as text copied from a web page often does. Replace them with spaces.
    - when: 'NoSuchMethodException: (\S+)\.<init>'
      say: '`${1}` needs a constructor without parameters, or else make the method static.'
    - when: 'cannot find symbol|package \S+ does not exist'
      say: If the code uses a class of your own from another file, submit the folder that holds both, or paste that class in. If the problem gives the other file, both need the same `package` line, or none.
