"""Forks a fresh copy of a Python program for each request of run/protocol.rs.

Its arguments are the compiled program, and the modules to load beforehand, between commas.
It never touches the standard streams, so each child finds them as a new interpreter would.
"""

from __future__ import annotations

import atexit
import gc
import marshal
import os
import resource
import sys

WORD = 8
PYC_HEADER = 16
IS_CPYTHON = sys.implementation.name == "cpython"
REQUESTS, REPLIES = map(int, os.environ.pop("PAINTFUZZ_CONTROL").split())


def send(*words: int) -> None:
    os.write(REPLIES, b"".join([word.to_bytes(WORD, sys.byteorder) for word in words]))


def receive(length: int) -> bytes:
    data = b""
    while len(data) < length:
        more = os.read(REQUESTS, length - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def has_strays() -> bool:
    """Reaps what has ended, and says whether anything still runs."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def serve() -> None:
    """Returns only in a child, which is then ready to run the program."""
    # The harness binds the server to one processor, but not the program.
    processors = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    ceiling = resource.getrlimit(resource.RLIMIT_CPU)[1]
    send(os.getpid())
    while True:
        header = receive(2 * WORD)
        seconds = int.from_bytes(header[:WORD], sys.byteorder)
        arguments = receive(int.from_bytes(header[WORD:], sys.byteorder))
        child = os.fork()
        if child == 0:
            break
        _, status, usage = os.wait4(child, 0)
        microseconds = round((usage.ru_utime + usage.ru_stime) * 1e6)
        send(status, microseconds, usage.ru_maxrss * 1024, has_strays())
    os.close(REQUESTS)
    os.close(REPLIES)
    os.setpgid(0, 0)
    if ceiling == resource.RLIM_INFINITY or seconds < ceiling:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, ceiling))
    if processors:
        os.sched_setaffinity(0, processors)
    sys.argv[1:] = map(os.fsdecode, arguments.split(b"\0")[:-1])
    # `random` takes a new seed after a fork by itself, but NumPy does not.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


def exit_code(ending: BaseException) -> int:
    """Reports how the program ended, as the interpreter does."""
    if not isinstance(ending, SystemExit):
        trace = ending.__traceback__ and ending.__traceback__.tb_next
        sys.excepthook(type(ending), ending.with_traceback(trace), trace)
        return 1
    if ending.code is None or isinstance(ending.code, int):
        return ending.code or 0
    print(ending.code, file=sys.stderr)
    return 1


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def finish(code: int) -> None:
    """Does what a program can notice of CPython's shutdown, which in full outweighs a small case."""
    # Only the real one runs every finalizer, and in the same order.
    if not IS_CPYTHON or b"__del__" in image:
        sys.exit(code)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # A file that was never closed is written when the program's globals go.
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    gc.collect()
    flush()
    os._exit(code & 0xFF)


def hide_own_depth() -> None:
    """Keeps this module's frame, and before 3.12 its call of `exec`, from counting as depth."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    own_depth = 2 if sys.version_info < (3, 12) else 1
    sys.__dict__["getrecursionlimit"] = lambda: get_limit() - own_depth
    sys.__dict__["setrecursionlimit"] = lambda limit: set_limit(min(limit + own_depth, 2**31 - 1))
    set_limit(get_limit() + own_depth)


def preload(names: list[str]) -> None:
    for name in names:
        try:
            __import__(name)
        except ImportError:
            # The program will meet this itself, and may expect it.
            continue


preload([name for name in sys.argv[2].split(",") if name])
with open(sys.argv[1], "rb") as compiled:
    image = compiled.read()[PYC_HEADER:]
program = marshal.loads(image)
server = sys.modules["__main__"]
hide_own_depth()
if IS_CPYTHON:
    # A child's collector then leaves these objects' pages shared.
    gc.freeze()
serve()
# Made only now, since what was frozen is never collected, and nor are the files that it holds.
sys.modules["__main__"] = type(sys)("__main__")
sys.modules["__main__"].__dict__["__builtins__"] = __builtins__
outcome = 0
try:
    exec(program, sys.modules["__main__"].__dict__)  # noqa: S102
except BaseException as error:  # noqa: BLE001
    outcome = exit_code(error)
finish(outcome)
