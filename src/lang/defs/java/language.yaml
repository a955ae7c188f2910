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
        -Xlog:disable, "-Xmx{heap_mib}m", "-Xss{stack_kib}k", -Dfile.encoding=UTF-8, -Djava.io.tmpdir=.]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/'}
  - match: '"""(?s:\\.|[^\\])*?"""'
  - match: '"(\\.|[^"\\\n])*"'
  - match: '''(\\.|[^''\\\n])+'''

detect:
  function: ['[\w\]>]\s+{name}\s*\(', '[\]>]{name}\s*\(']
  body: '\A[\s\[\]]*(throws[^{;]*)?\{'
  main: '\bvoid\s+main\s*\('
  reads_stdin: 'System\s*\.\s*(in|console)\b|FileDescriptor\s*\.\s*in\b'

staging:
  named_after: '\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|interface|enum|record)\s+([\w$]+)'
  companions: {declaring: '\b(?:class|interface|enum|record)\s+([\w$]+)'}
strategy: jvm

# An archive of the compiler's own classes.
precompile:
  files: [JudgeHarness.java, JudgeStart.java]
  steps:
    - ["{javac}", "{compile}", "-J-XX:ArchiveClassesAtExit={out}/javac.jsa", -cp, "{harness}", -d, "{harness}",
       "{harness}/JudgeHarness.java", "{harness}/JudgeStart.java"]
  flags: ["-J-XX:SharedArchiveFile={precompiled.out}/javac.jsa", -J-Xlog:disable]

probe: probe.java
function:
  harness: [JudgeHarness.java, JudgeStart.java]
  # The JVM keeps this name for itself, but editors take it from a folder named `java`.
  rewrite: &rewrite [{match: '\bpackage java\b', with: package java_}]
  compile:
    - ["{javac}", "{compile}", "{precompiled}", -cp, "{class_path}", -d, "{out}", "{sources}",
       "{harness}/JudgeHarness.java", "{harness}/JudgeStart.java"]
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
  compile: [["{javac}", "{compile}", "{precompiled}", -cp, "{class_path}", -d, "{out}", "{sources}", "{harness}/JudgeStart.java"]]
  run: ["{javac.home}/bin/java", "{run}", -cp, "{class_path}", "{snapshot}", "{class}"]
  snapshot: *snapshot
  starter: program.java.jinja

types: {int: int, long: long, double: double, bool: boolean, string: String, array: "{}[]"}

logs:
  out_of_stack: 'java\.lang\.StackOverflowError'
  out_of_memory: 'java\.lang\.OutOfMemoryError(: (Java heap|GC overhead|Requested array|Required|Cannot reserve)|$| thrown)'
  uncaught: '^Exception in thread "'
  hide:
    - '^\s+at (judge_harness\.|java\.base/((jdk\.internal|java\.lang)\.reflect\.|java\.lang\.Class\.(forName|get\w*Constructor))).*\n'
    - '^Note: .*\n'
  hints:
    - when: 'symbol:\s+(?:class|variable) (List|ArrayList|LinkedList|Queue|Deque|ArrayDeque|PriorityQueue|Stack|Map|HashMap|TreeMap|Set|HashSet|TreeSet|Arrays|Collections|Comparator|Iterator|Objects|Scanner|StringTokenizer)$'
      say: '`${1}` is not imported. Add `import java.util.*;` at the top of the file.'
    - when: 'symbol:\s+class (BufferedReader|BufferedWriter|InputStreamReader|OutputStreamWriter|PrintWriter|IOException)$'
      say: '`${1}` is not imported. Add `import java.io.*;` at the top of the file.'
    - when: 'package (org\.junit|org\.assertj|org\.testng|lombok)\S* does not exist'
      say: '`${1}` is not available here. Remove its imports and the code that uses them, unless the problem''s author adds it to the class path.'
    - when: 'illegal character: .\\u(00a0|200b|3000)'
      say: The file has invisible characters, as text copied from a web page often does. Replace them with spaces.
    - when: 'NoSuchMethodException: (\S+)\.<init>'
      say: '`${1}` needs a constructor without parameters, or else make the method static.'
    - when: 'cannot find symbol|package \S+ does not exist'
      say: If the code uses a class of your own from another file, submit the folder that holds both, or paste that class in.
