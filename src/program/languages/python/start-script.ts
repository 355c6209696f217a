import { WARM_MARK } from "../../../sandbox/run.js";
import { HARNESS } from "./calls.js";
import { END } from "./end-script.js";

// Both scripts run under Python 2 and 3.

/**
 * Starts the program. Python is run without its `site` module, which takes a third of its start-up, so this
 * gives back what programs use of it: exit(), quit(), help() and the installed packages.
 */
const START = `${END}
def start():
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
            sys.modules["posix"].kill(${WARM_MARK}, 0)
        except (KeyError, OSError):
            pass
    folder = sys.argv[0].rpartition("/")[0]
    sys.argv[0] = globals()["__file__"] = folder + "/" + %(entry)r
    sys.path[0:1] = [sys.argv[0].rpartition("/")[0], folder]
    sys.path.extend(%(packages)r)
    if %(forks)r:
        # An import may run a file of the submission's. Only the first mark counts.
        mark()
        # From 3.14 the default way to start a process needs a socket, which the sandbox refuses.
        from multiprocessing import context
        context._default_context._default_context = context.ForkContext()
    # The code must know its file by the full path, for inspect. That path was not yet known at the build.
    rename = getattr(sys.modules.get("_imp"), "_fix_co_filename", None)
    if not rename:
        mark()
        return compile(open(sys.argv[0], "rb").read() + b"\\n", sys.argv[0], "exec", 0, True)
    code = marshal.loads(%(code)r)
    rename(code, sys.argv[0])
    if %(entry)r == "${HARNESS}":
        globals()["mark_warm_start"] = mark
    else:
        mark()
    return code
with globals().pop("Ending")():
    exec(globals().pop("start")())
`;

/**
 * Checks the syntax of the entry and of the modules that it always imports, and writes the entry, compiled,
 * behind START. Arguments: entry, output, whether there are modules, packages.
 */
export const BUILD_SCRIPT = `
import sys
del sys.path[0]
import marshal
entry, output, many = sys.argv[1:4]
if not entry:
    # One warm process checks many submissions, so each names its entry on standard input.
    import posix
    compile("pass", "", "exec", 1024)
    try:
        posix.kill(${WARM_MARK}, 0)
    except OSError:
        entry = posix.read(0, 65536)
        entry = entry if str is bytes else entry.decode()
def read(path):
    try:
        return open(path, "rb").read() + b"\\n"
    except IOError:
        return None
def check(path, flags=0):
    try:
        return compile(read(path), path, "exec", flags, True)
    except (SyntaxError, ValueError, OverflowError, MemoryError, RuntimeError) as error:
        place = [path, getattr(error, "lineno", None)]
        message = "%s: %s" % (type(error).__name__, getattr(error, "msg", error))
        line = (getattr(error, "text", None) or "").strip()
        sys.exit("%s: %s\\n    %s" % (":".join(str(part) for part in place if part), message, line))
code = check(entry)
ONLY_AST = 1024
home = entry[:entry.rfind("/") + 1]
paths = [entry] if many else []
for path in paths:
    for node in check(path, ONLY_AST).body:
        kind = type(node).__name__
        names = [alias.name for alias in node.names] if kind in ("Import", "ImportFrom") else []
        base = home
        if kind == "ImportFrom":
            base = "/".join(path.split("/")[:-node.level] + [""]) if node.level else home
            names = [node.module or ""] + [((node.module or "") + "." + name).lstrip(".") for name in names]
        for name in names:
            stem = base + name.replace(".", "/")
            module = stem + ("/__init__.py" if read(stem + "/__init__.py") else ".py")
            if name not in sys.builtin_module_names and module not in paths and read(module):
                check(module)
                paths.append(module)
forks = sys.version_info >= (3, 14) and any(
    word in read(path) for path in paths or [entry] for word in (b"multiprocessing", b"ProcessPool"))
if read("${HARNESS}"):
    entry = "${HARNESS}"
    code = check(entry)
start = ${JSON.stringify(START)} % {
    "entry": entry, "forks": forks, "packages": sys.argv[4:], "code": marshal.dumps(code)}
if sys.version_info[0] == 2:
    import imp
    header = imp.get_magic() + b"\\0" * 4
else:
    import _frozen_importlib_external as loading
    header = loading.MAGIC_NUMBER + b"\\0" * (12 if sys.version_info >= (3, 7) else 8)
with open(output, "wb") as file:
    file.write(header + marshal.dumps(compile(start, "<start>", "exec")))
if not sys.argv[1]:
    posix._exit(0)
`;
