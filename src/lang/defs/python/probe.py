"""Uses a thread, a signal, a child process and the collector. Its exit handler prints the input."""

import atexit
import gc
import os
import signal
import threading
import time

line = input()
passed: "list[object]" = []
thread = threading.Thread(target=passed.append, args=[gc.collect()])
thread.start()
thread.join()
signal.signal(signal.SIGUSR1, lambda number, _frame: passed.append(number))
os.kill(os.getpid(), signal.SIGUSR1)
time.sleep(0.001)
if os.fork() == 0:
    os._exit(0)
passed.append(os.wait())
atexit.register(print, line if len(passed) == 3 else "failed")
