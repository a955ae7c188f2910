import sys
import threading


def descend(depth):
    return 0 if depth == 0 else descend(depth - 1) + 1


deed = input()
held = []
sys.setrecursionlimit(2_000_000)
if deed == "recurse":
    descend(1_000_000)
if deed == "threads":
    for _ in range(8):
        threading.Thread(target=descend, args=[1000]).start()
# A gigabyte in all; churn keeps only 64 MiB of it at a time.
for _ in range(4096 if deed in ("churn", "hoard") else 0):
    held.append(b"x" * (1 << 18))
    if deed == "churn" and len(held) > 256:
        held.pop(0)
print("done")
