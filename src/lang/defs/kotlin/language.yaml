name: Kotlin
extensions: [kt]
install: install a JDK and Kotlin 2, such as with `sdk install kotlin` or `brew install kotlin`, and put `kotlinc` on PATH
tools:
  kotlinc: {candidates: [kotlinc]}
  javac:
    candidates: [javac]
    locate:
      arguments: ["-J-XshowSettings:properties", -version]
      pattern: 'java\.home = (.+)'
      executable: bin/javac
      only_shims: true
reads: ["/etc/java*"]
allowance: {time: 1s, memory: 128MiB}
runtime_memory: 64MiB

flags:
  # The compiler is started directly, since its script takes `java` from PATH. Homebrew has it in libexec.
  compiler: [-XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xss64m, -Xms256m, -Xmx1536m,
             -Djava.io.tmpdir=../harness, -Duser.home=../harness, -Dkotlin.colors.enabled=false, -Dfile.encoding=UTF-8,
             -cp, "{kotlinc.home}/lib/kotlin-compiler.jar:{kotlinc.home}/libexec/lib/kotlin-compiler.jar",
             org.jetbrains.kotlin.cli.jvm.K2JVMCompiler]
  # Lambdas become classes, because linking them at run time costs more than a small case does.
  compile: [-nowarn, -no-reflect, -Xlambdas=class, -Xsam-conversions=class, -Xstring-concat=inline]
  run: [-XX:+UseSerialGC, -XX:NewRatio=7, -XX:-UsePerfData, -XX:StackReservedPages=0, -XX:+DisplayVMOutputToStderr,
        -Xlog:disable, "-Xmx{heap_mib}m", "-Xss{stack_kib}k", -Dfile.encoding=UTF-8, -Djava.io.tmpdir=.]
  for_harness: [-J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -proc:none, -nowarn,
                -cp, "{harness}", -d, "{out}"]
  libraries: [-cp, "{class_path}:{kotlinc.home}/lib/kotlin-stdlib.jar:{kotlinc.home}/libexec/lib/kotlin-stdlib.jar"]

comments_and_strings:
  - match: '//.*'
  - {match: '/\*', until: '*/', nests: true}
  - match: '"""(?s:.*?)"{3,}'
  - match: '"(\\.|\$\{[^}\n]*\}|[^"\\\n])*"'
  - match: '''(\\.\w*|[^''\\\n])'''
  - match: '`[^`\n]*[''"{}][^`\n]*`'

detect:
  function: ['\bfun\s+{name}\s*\(']
  count_parameters: true
  main: '\bfun\s+main\s*\('
  reads_stdin: '\b(readLine|readln|readlnOrNull)\b|System\s*\.\s*`?in\b'

staging:
  companions:
    declaring: '\b(?:class|interface|object|typealias|fun|va[lr])\s+(?:<[^(=]*?>\s*)?(?:interface\s+|\w+(?:<[^(=]*>)?\??\.)?(\w+)'
strategy: jvm

probe: probe.kt
function:
  harness: [java/JudgeHarness.java, java/JudgeStart.java]
  # The sites run Kotlin 1, whose `toLowerCase` and the like are still in the library, but as errors.
  prefix: &old_library '@file:Suppress("DEPRECATION_ERROR", "REPEATED_ANNOTATION") '
  # An internal member gets another name in the class file.
  rewrite: [{match: '\binternal\b', with: "public  "}]
  compile:
    - &compile ["{javac.home}/bin/java", "{compiler}", "{compile}", -cp, "{class_path}", -d, "{out}", "{sources}"]
    - ["{javac}", "{for_harness}", "{harness}/JudgeHarness.java", "{harness}/JudgeStart.java"]
  run: ["{javac.home}/bin/java", "{run}", "{libraries}", "{snapshot}", judge_harness.JudgeHarness, "{class}", "{name}", "{parameters}"]
  # As for Java.
  snapshot: &snapshot
    [-Dsun.misc.unsafe.memory.access=allow, -XX:CompileCommand=quiet,
     "-XX:CompileCommand=option,java.util.ImmutableCollections$*::*,double,CompileThresholdScaling,50.0",
     judge_harness.JudgeStart]
  starter: function.kt.jinja
program:
  prefix: *old_library
  harness: [java/JudgeStart.java]
  compile: [*compile, ["{javac}", "{for_harness}", "{harness}/JudgeStart.java"]]
  run: ["{javac.home}/bin/java", "{run}", "{libraries}", "{snapshot}", "{class}"]
  snapshot: *snapshot
  starter: program.kt.jinja

types:
  {int: Int, long: Long, double: Double, bool: Boolean, string: String, array: "Array<{}>",
   "int[]": IntArray, "long[]": LongArray, "double[]": DoubleArray, "bool[]": BooleanArray}

logs:
  out_of_stack: 'java\.lang\.StackOverflowError'
  out_of_memory: 'java\.lang\.OutOfMemoryError(: (Java heap|GC overhead|Requested array|Required|Cannot reserve)|$| thrown)'
  uncaught: '^Exception in thread "'
  hide:
    - '^\s+at (judge_harness\.|java\.base/((jdk\.internal|java\.lang)\.reflect\.|java\.lang\.Class\.forName)).*\n'
    - '^(Note|WARNING): .*\n'
    - '@file:Suppress\("DEPRECATION_ERROR", "REPEATED_ANNOTATION"\) '
  hints:
    - when: '(?i)unresolved reference:? .?(LinkedList|Queue|Deque|PriorityQueue|Stack|TreeMap|TreeSet|Arrays|Collections|Scanner|StringTokenizer)\b'
      say: '`${1}` is not imported. Add `import java.util.*` at the top of the file.'
    - when: '(?i)unresolved reference'
      say: If the code uses something of your own from another file, submit the folder that holds both.
