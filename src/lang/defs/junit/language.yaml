name: JUnit
extends: java
install: >-
  install JUnit, such as with `sudo apt install junit5 libassertj-core-java`, or name the jar of
  junit-platform-console-standalone under `class_path` in the workspace's languages/java.yaml
allowance: {time: 3s, memory: 192MiB}
strategy:

tests:
  lists_from_source: true
  list: [--list, "{test_files}"]
  one: []
  # Debian's and Ubuntu's.
  libraries:
    - /usr/share/java/junit-platform-launcher.jar
    - /usr/share/java/junit-platform-engine.jar
    - /usr/share/java/junit-platform-commons.jar
    - /usr/share/java/junit-jupiter-api.jar
    - /usr/share/java/junit-jupiter-engine.jar
    - /usr/share/java/junit-jupiter-params.jar
    - /usr/share/java/junit-vintage-engine.jar
    - /usr/share/java/junit4.jar
    - /usr/share/java/opentest4j.jar
    - /usr/share/java/apiguardian-api.jar
    - /usr/share/java/univocity-parsers.jar
    - /usr/share/java/hamcrest.jar
    - /usr/share/java/assertj-core.jar
    - /usr/share/java/byte-buddy.jar
  layout: src/test
  disabled: '@(org\.junit\.(jupiter\.api\.)?)?(Disabled|Ignore)\b(\s*\([^()]*\))?'

prepare:
  files: [JudgeStart.java, JudgeTests.java, JudgeListing.java, JudgeReport.java]
  steps:
    - ["{javac}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -proc:none, -nowarn, -Xlint:none,
       -XDstringConcat=inline, -cp, "{libraries}", -d, "{out}", "{harness}/JudgeStart.java", "{harness}/JudgeTests.java",
       "{harness}/JudgeListing.java", "{harness}/JudgeReport.java"]
program:
  harness: []
  rewrite: []
  compile: [["{javac}", "{compile}", "{precompiled}", -parameters, -cp, "{libraries}", -d, "{out}", "{sources}"]]
  # The libraries come first, so that no class of the student's takes the place of one of theirs.
  run: ["{javac.home}/bin/java", "{run}", -ea, -cp, "{libraries}:{out}:{src}/{tests}/resources:{src}/{tests}:{src}",
        "{snapshot}", judge_harness.JudgeTests, "{src}", "{out}"]
  snapshot:
    [-Dsun.misc.unsafe.memory.access=allow, -XX:CompileCommand=quiet,
     "-XX:CompileCommand=option,java.util.ImmutableCollections$*::*,double,CompileThresholdScaling,50.0"]

logs:
  hints:
    - when: 'duplicate class: (\S+)'
      say: '`${1}` is declared twice. If the problem provides it, remove your own.'
    - when: 'cannot find symbol|cannot be applied to given types|has private access|bad source file'
      say: The tests use something that the code does not have in that form. Check each name, package and parameter against the problem.
