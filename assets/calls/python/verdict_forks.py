# Loads a submission once, and makes each test's calls in a copy of that process: see src/judge/shared-start/forks.ts.
import json
import os
import random
import signal
import sys
import tempfile
import time
from typing import Any

MOST_OUTPUT_BYTES = 1 << 20


def serve(load: Any, cpu_ms: str, wall_ms: str) -> None:
    """Returns in each copy, with the test on standard input. It stops where a copy would differ from a fresh run."""
    mark, *tests = json.loads(open(0, "rb", closefd=False).read())
    replies = os.dup(1)
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    limit(int(cpu_ms), int(wall_ms), time.process_time())
    load()
    limit(0, 0, 0)
    if len(sys._current_frames()) > 1 or has_children():
        os._exit(0)
    folders = {os.getcwd(), tempfile.gettempdir()}
    files, offsets, state = files_in(folders), offsets_of_open_files(), random.getstate()
    loading = sum(os.times()[:4])
    for test in tests:
        streams = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]
        streams[0].write(test.encode())
        streams[0].seek(0)
        started = time.monotonic()
        copy = os.fork()
        if copy == 0:
            os.close(replies)
            for number, file in enumerate(streams):
                os.dup2(file.fileno(), number)
            random.setstate(state)  # A fork seeds it anew.
            return limit(int(cpu_ms), int(wall_ms), loading)
        _, status, usage = os.wait4(copy, 0)
        is_slow = os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGPROF
        is_unclear = os.WIFSIGNALED(status) or any(file.tell() > MOST_OUTPUT_BYTES for file in streams)
        stdout, stderr = (os.pread(file.fileno(), MOST_OUTPUT_BYTES, 0).decode("latin1") for file in streams[1:])
        reply = {
            "end": "cpu" if is_slow else "unclear" if is_unclear else os.WEXITSTATUS(status),
            "loadingMs": loading * 1000,
            "cpuMs": (usage.ru_utime + usage.ru_stime) * 1000,
            "wallMs": (time.monotonic() - started) * 1000,
            "stdout": stdout,
            "stderr": stderr,
        }
        with open(replies, "w", closefd=False) as output:
            output.write("\n%s %s\n" % (mark, json.dumps(reply)))
        for file in streams:
            file.close()
        if files_in(folders) != files:
            break
        for number, offset in offsets:
            os.lseek(number, offset, os.SEEK_SET)
    os._exit(0)


def limit(cpu_ms: int, wall_ms: int, used_seconds: float) -> None:
    """Either signal ends the process."""
    signal.setitimer(signal.ITIMER_PROF, cpu_ms and max(0.001, cpu_ms / 1000 - used_seconds))
    signal.setitimer(signal.ITIMER_REAL, wall_ms / 1000)


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def files_in(folders: "set[str]") -> "dict[str, Any]":
    found = {}
    for folder, inner, names in (each for top in folders for each in os.walk(top)):
        for name in inner + names:
            about = os.lstat(os.path.join(folder, name))
            found[folder + "/" + name] = name in names and (about.st_size, about.st_ctime_ns)
    return found


def offsets_of_open_files() -> "list[tuple[int, int]]":
    """Copies share them."""
    offsets = []
    for number in range(3, 512):
        try:
            offsets.append((number, os.lseek(number, 0, os.SEEK_CUR)))
        except OSError:
            pass
    return offsets
