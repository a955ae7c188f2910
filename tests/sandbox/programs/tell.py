import atexit
import os
import signal
import sys
import threading
import time


class Noisy:
    def __del__(self):
        print("finalised")


def waiting():
    try:
        yield 1
    finally:
        print("closed")


def depth(count):
    try:
        return depth(count + 1)
    except RecursionError:
        return count


def tell(deed):
    if deed == "hashes":
        addresses = [id(it) for it in {object(), object(), None}]
        return [*{"red", "green", "blue"}], addresses if "fixed addresses" in rest else ""
    if deed == "prototypes":
        os.runs = getattr(os, "runs", 0) + 1
        return os.runs, sorted(sys.modules)[-5:], len(sys.modules), sys.getrecursionlimit()
    if deed == "finalisers":
        kept.extend([Noisy(), waiting(), os.fdopen(os.dup(1), "w")])
        return next(kept[-2]), kept[-1].write("never flushed\n")
    if deed == "hooks":
        return atexit.register(print, "hook") is print
    if deed == "threads":
        thread = threading.Thread(target=kept.append, args=[1])
        thread.start()
        thread.join()
        return thread.name, threading.main_thread().native_id == os.getpid()
    if deed == "timers":
        return time.sleep(0.002), signal.alarm(100) > 0
    if deed == "input":
        return os.lseek(0, 0, os.SEEK_CUR), rest
    if deed == "descriptors":
        return os.listdir(), os.open("left", os.O_CREAT), sorted(os.listdir("/proc/self/fd"))
    if deed == "garbage":
        return sum(len([0] * 50000) for _ in range(300))
    if deed == "recursion":
        sys.setrecursionlimit(sys.getrecursionlimit() + 100)
        return depth(0)
    if deed == "signals":
        before = signal.signal(signal.SIGUSR1, lambda *_: print("signalled"))
        return callable(before), signal.raise_signal(signal.SIGUSR1)
    return ""


kept = []
deeds, rest = input().split(), input()
for each in deeds:
    print(tell(each))
print("done")
if deeds[-1] == "exit":
    sys.exit(3)
assert deeds[-1] != "throw"
