# Checks the syntax of the entry and of the modules that it always imports, and writes the entry, compiled, behind the
# text of start.py. `many` is empty where there are no modules.
# It runs under Python 2 and 3, so it has no annotations.
# mypy: ignore-errors
import sys

del sys.path[0]
import marshal  # noqa: E402 (only now, or a file of the submission could answer)

entry, output, many, harness, warm_mark, start = sys.argv[1:7]
warm_mark, packages = int(warm_mark), sys.argv[7:]
if not entry:
    # One warm process checks many submissions, so each names its entry on standard input.
    import posix

    compile("pass", "", "exec", 1024)
    try:
        posix.kill(warm_mark, 0)
    except OSError:
        entry = posix.read(0, 65536)
        entry = entry if str is bytes else entry.decode()


def read(path):
    try:
        text = open(path, "rb").read() + b"\n"
        # A notebook's cells are compiled one by one, as they run.
        return b"\n" if text.startswith(b"# Jupyter notebook\n") else text
    except IOError:
        return None


def check(path, flags=0):
    try:
        return compile(read(path), path, "exec", flags, True)
    except (SyntaxError, ValueError, OverflowError, MemoryError, RuntimeError) as error:
        place = [path, getattr(error, "lineno", None)]
        message = "%s: %s" % (type(error).__name__, getattr(error, "msg", error))
        line = (getattr(error, "text", None) or "").strip()
        sys.exit("%s: %s\n    %s" % (":".join(str(part) for part in place if part), message, line))


code = check(entry)
ONLY_AST = 1024
home = entry[: entry.rfind("/") + 1]
paths = [entry] if many else []
for path in paths:
    for node in check(path, ONLY_AST).body:
        kind = type(node).__name__
        names = [alias.name for alias in node.names] if kind in ("Import", "ImportFrom") else []
        base = home
        if kind == "ImportFrom":
            base = "/".join(path.split("/")[: -node.level] + [""]) if node.level else home
            names = [node.module or ""] + [((node.module or "") + "." + name).lstrip(".") for name in names]
        for name in names:
            stem = base + name.replace(".", "/")
            module = stem + ("/__init__.py" if read(stem + "/__init__.py") else ".py")
            if name not in sys.builtin_module_names and module not in paths and read(module):
                check(module)
                paths.append(module)
forks = sys.version_info >= (3, 14) and any(
    word in read(path) for path in paths or [entry] for word in (b"multiprocessing", b"ProcessPool")
)
if read(harness):
    entry = harness
    code = check(entry)
given = (entry, entry == harness, marshal.dumps(code), packages, forks, warm_mark)
start = "given = %r\n%s" % (given, start)
if sys.version_info[0] == 2:
    import imp

    header = imp.get_magic() + b"\0" * 4
else:
    import _frozen_importlib_external as loading

    header = loading.MAGIC_NUMBER + b"\0" * (12 if sys.version_info >= (3, 7) else 8)
with open(output, "wb") as file:
    file.write(header + marshal.dumps(compile(start, "<start>", "exec")))
if not sys.argv[1]:
    posix._exit(0)
