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
  warm: [-XX:-UseDynamicNumberOfCompilerThreads]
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
  # As for Java. Kotlin's usual maps and sets keep the order of insertion.
  needs_fresh: |-
    (?x) \b(\w*([cC]lassLoader|ShutdownHook|StackWalker|SecurityManager|Unsafe|ManagementFactory)|(set|clear)Propert(y|ies)|getProperties|setDefault\w*|stackTrace|getRuntime)\b
    | \b(IdentityHashMap|identityHashCode)\b
    | \b(Hashtable|(Weak|Concurrent|to)?Hash(Map|Set)|hash(Map|Set)Of)\b
        (?<harmless> \s*<\s* (Int|Long|Short|Byte|Char|Boolean|Double|String) \s*[,>] )?

staging:
  companions:
    declaring: '\b(?:class|interface|object|typealias|fun|va[lr])\s+(?:<[^(=]*?>\s*)?(?:interface\s+|\w+(?:<[^(=]*>)?\??\.)?(\w+)'
strategy: jvm

function:
  harness: [java/JudgeHarness.java, java/JudgeServer.java]
  # The sites run Kotlin 1, whose `toLowerCase` and the like are still in the library, but as errors.
  prefix: &old_library '@file:Suppress("DEPRECATION_ERROR", "REPEATED_ANNOTATION") '
  # An internal member gets another name in the class file.
  rewrite: [{match: '\binternal\b', with: "public  "}]
  compile:
    - &compile ["{javac.home}/bin/java", "{compiler}", "{compile}", -cp, "{class_path}", -d, "{out}", "{sources}"]
    - ["{javac}", "{for_harness}", "{harness}/JudgeHarness.java", "{harness}/JudgeServer.java"]
  run: ["{javac.home}/bin/java", "{run}", "{libraries}", judge_harness.JudgeHarness, "{class}", "{name}", "{parameters}"]
  warm: ["{javac.home}/bin/java", "{run}", "{warm}", "{libraries}", judge_harness.JudgeServer,
         judge_harness.JudgeHarness, "{class}", "{name}", "{parameters}"]
  starter: function.kt.jinja
program:
  prefix: *old_library
  harness: [java/JudgeServer.java]
  compile: [*compile, ["{javac}", "{for_harness}", "{harness}/JudgeServer.java"]]
  run: ["{javac.home}/bin/java", "{run}", "{libraries}", "{class}"]
  warm: ["{javac.home}/bin/java", "{run}", "{warm}", "{libraries}", judge_harness.JudgeServer, "{class}"]
  starter: program.kt.jinja

types:
  {int: Int, long: Long, double: Double, bool: Boolean, string: String, array: "Array<{}>",
   "int[]": IntArray, "long[]": LongArray, "double[]": DoubleArray, "bool[]": BooleanArray}

logs:
  out_of_memory: 'java\.lang\.OutOfMemoryError(: (Java heap|GC overhead|Requested array|Required|Cannot reserve)|$| thrown)'
  hide:
    - '^\s+at (judge_harness\.|java\.base/(jdk\.internal|java\.lang)\.reflect\.).*\n'
    - '^(Note|WARNING): .*\n'
    - '@file:Suppress\("DEPRECATION_ERROR", "REPEATED_ANNOTATION"\) '
  hints:
    - when: '(?i)unresolved reference:? .?(LinkedList|Queue|Deque|PriorityQueue|Stack|TreeMap|TreeSet|Arrays|Collections|Scanner|StringTokenizer)\b'
      say: '`${1}` is not imported. Add `import java.util.*` at the top of the file.'
    - when: '(?i)unresolved reference'
      say: If the code uses something of your own from another file, submit the folder that holds both.
