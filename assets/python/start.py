# Starts the program. Python is run without its `site` module, which takes a third of its start-up, so this gives back
# what programs use of it: exit(), quit(), help() and the installed packages. build.py sets `given` above this text.
# It runs under Python 2 and 3, so it has no annotations.
# mypy: ignore-errors
def start(entry, is_harness, code, packages, forks, warm_mark):
    import sys, marshal

    builtins = sys.modules.get("builtins") or sys.modules["__builtin__"]

    def exit(code=None):
        raise SystemExit(code)

    builtins.exit = builtins.quit = exit
    builtins.help = lambda *about: __import__("pydoc").help(*about)

    def mark():
        # Warm runs start here. The collector then leaves Python's own objects alone, and so their pages shared.
        import gc

        getattr(gc, "freeze", int)()
        try:
            sys.modules["posix"].kill(warm_mark, 0)
        except (KeyError, OSError):
            pass

    folder = sys.argv[0].rpartition("/")[0]
    sys.argv[0] = globals()["__file__"] = folder + "/" + entry
    sys.path[0:1] = [sys.argv[0].rpartition("/")[0], folder]
    sys.path.extend(packages)
    if forks:
        # An import may run a file of the submission's. Only the first mark counts.
        mark()
        # From 3.14 the default way to start a process needs a socket, which the sandbox refuses.
        from multiprocessing import context

        context._default_context._default_context = context.ForkContext()
    # The code must know its file by the full path, for inspect. That path was not yet known at the build.
    rename = getattr(sys.modules.get("_imp"), "_fix_co_filename", None)
    if not rename:
        mark()
        return compile(open(sys.argv[0], "rb").read() + b"\n", sys.argv[0], "exec", 0, True)
    code = marshal.loads(code)
    rename(code, sys.argv[0])
    if is_harness:
        globals()["mark_warm_start"] = mark
    else:
        mark()
    return code


# Python takes its objects apart one by one when a program ends, which costs more than most tests do. This leaves at
# once instead, but only where no code of the program's could still run and no output could be lost.
class Ending:
    import sys, gc

    def __enter__(self):
        self.known = set(self.sys.modules)
        self.streams = self.sys.stdout, self.sys.stderr
        self.leave = getattr(self.sys.modules.get("posix"), "_exit", None)

    # These share the program's globals, where any built-in name may have been taken.
    def __exit__(self, kind, error, trace, hasattr=hasattr, SystemExit=SystemExit, Exception=Exception):
        try:
            if (kind is None or kind is SystemExit and error.code is None) and self.is_all_done():
                for stream in self.streams:
                    stream.flush()
                self.leave(0)
        except Exception:
            pass
        # The program's globals are among the frozen objects. Unless they are collected, its files are not flushed.
        if hasattr(self.gc, "unfreeze"):
            self.gc.unfreeze()

    def is_all_done(self, any=any, hasattr=hasattr, map=map, set=set, type=type):
        sys = self.sys
        if not hasattr(self.gc, "freeze") or not hasattr(sys, "stdlib_module_names"):
            return False
        if (sys.stdout, sys.stderr) != self.streams or sys.gettrace() or sys.getprofile() or "atexit" in sys.modules:
            return False
        for name in sys.modules.keys() - self.known:
            name = name.partition(".")[0]
            if name in ("threading", "weakref", "_ctypes", "ctypes") or name not in sys.stdlib_module_names:
                return False
        # Files and generators have __del__ too. Python's own objects were frozen, and so are not listed.
        return not any(hasattr(kind, "__del__") for kind in set(map(type, self.gc.get_objects())))


with globals().pop("Ending")():
    exec(globals().pop("start")(*globals().pop("given")))
