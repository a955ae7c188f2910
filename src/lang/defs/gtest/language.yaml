name: GoogleTest
extends: cpp
install: install it, such as with `sudo apt install libgtest-dev` or `brew install googletest`

tests:
  list: [--gtest_list_tests, "--gtest_output=xml:{report}"]
  one: ["--gtest_filter={test}", "--gtest_output=xml:{report}"]
  disabled: '\bDISABLED_'

program:
  compile: [["{compiler}", "{compile}", "{sanitize}", -I., -o, "{out}/program", "{prepared}/judge_crash.o", "{sources}", -lgtest_main, -lgtest]]
  run: ["{out}/program", --gtest_brief=1]

logs:
  hide: ['^(Running main\(\) from |\[ *(=+|PASSED|FAILED) *\]).*\n']
