name: PyPy
extends: python
install: install PyPy, such as with `sudo apt install pypy3` or `brew install pypy3`
tools:
  python: {candidates: [pypy3]}
reads: ["/etc/pypy3*"]
allowance: {memory: 128MiB}
runtime_memory: 80MiB
# The nursery would otherwise be sized by the processor's cache, which can be larger than the limit.
environment: {PYPY_GC_NURSERY: 4MB, PYPY_GC_MAX: "{heap_mib}MB"}
logs:
  out_of_memory: '^(\S+\.)?\w*MemoryError\b|Using too much memory'
