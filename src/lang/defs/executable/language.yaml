name: Executable
program:
  run: ["{src}/{entry}"]
