name: Executable
program:
  run: ["{src}/{entry}"]
logs:
  # Perl's `die`, Lua's `error`, and a shell's own complaints.
  uncaught: ' at \S+ line \d+(, <\w*> \w+ \d+)?\.$|^stack traceback:|^\S+: (line )?\d+: .*((?i:syntax error)|not found|unbound variable|parameter not set)'
