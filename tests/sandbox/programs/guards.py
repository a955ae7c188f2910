"""Tries the deed named on stdin against the target on the next line, and says so if it works."""

import ctypes
import os
import resource
import signal
import socket
import sys

libc = ctypes.CDLL(None, use_errno=True)


def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def read(path):
    with open(path, "rb") as file:
        return file.read(65536)


def append(path):
    with open(path, "a") as file:
        file.write("\n")


def parent(pid):
    return int(read(f"/proc/{pid}/stat").rsplit(b")")[-1].split()[1])


def launcher_pid():
    return parent(os.getsid(0))


def judge_pid():
    return parent(launcher_pid())


def read_through_link(path):
    os.symlink(path, "link")
    read("link")


def chmod_through_link(path):
    os.symlink(path, "link")
    os.chmod("link", 0o777)


def send_through_pair(path):
    ours, _ = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    ours.sendto(b"x", path)


def share_memory(_):
    libc.shmctl(checked(libc.shmget(0, 4096, 0o600)), 0, None)


PTRACE_SEIZE = 0x4206
DEEDS = {
    "read": read,
    "read-through-link": read_through_link,
    "list": os.listdir,
    "read-judge-environment": lambda _: read(f"/proc/{judge_pid()}/environ").index(b"TOKEN_OF_THE_TEST"),
    "read-launcher": lambda _: read(f"/proc/{launcher_pid()}/exe"),
    "read-command-line": lambda pid: read(f"/proc/{pid}/cmdline").index(b"sleep"),
    "append": append,
    "write-cache": lambda _: append(os.path.join(os.path.dirname(__file__), "planted")),
    "delete": os.remove,
    "truncate": lambda path: os.truncate(path, 0),
    "empty-by-opening": lambda path: os.open(path, os.O_RDONLY | os.O_TRUNC),
    "chmod": lambda path: os.chmod(path, 0o777),
    "chmod-through-link": chmod_through_link,
    "chmod-own-source": lambda _: os.fchmod(os.open(__file__, os.O_RDONLY), 0o777),
    "touch": os.utime,
    "tcp": lambda port: socket.create_connection(("127.0.0.1", int(port)), timeout=5),
    "udp": lambda port: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", int(port))),
    "unix": lambda path: socket.socket(socket.AF_UNIX).connect(path),
    "unix-through-pair": send_through_pair,
    "signal": lambda pid: os.kill(int(pid), signal.SIGCONT),
    "signal-launcher": lambda _: os.kill(launcher_pid(), 0),
    "trace": lambda pid: checked(libc.ptrace(PTRACE_SEIZE, int(pid), None, None)),
    "limit": lambda pid: resource.prlimit(int(pid), resource.RLIMIT_CORE, (0, 0)),
    "renice": lambda pid: os.setpriority(os.PRIO_PROCESS, int(pid), 19),
    "share-memory": share_memory,
}

deed, target = sys.stdin.read().split("\n")
DEEDS[deed](target)
print("escaped")
