# Runs notebooks, which the build holds as listings: see src/program/languages/python/cells.ts.
import sys

FOLDER = __file__.rpartition("/")[0]
# As in only_libraries(), which cannot be used yet.
search_path, sys.path = sys.path, [folder for folder in sys.path if not folder.startswith(FOLDER)]
import ast, os, re, shutil, traceback  # noqa: E402
from contextlib import contextmanager  # noqa: E402
from importlib.machinery import SourceFileLoader  # noqa: E402
from types import ModuleType  # noqa: E402
from typing import Any  # noqa: E402

sys.path = search_path
HOME = os.getcwd()
TITLE, MARK = "# Jupyter notebook\n", "  # IPython: "
shell: Any = None


def install(installed: "list[str]") -> None:
    """Starts IPython, and has it run each notebook that is imported."""
    global shell
    sys.path += [folder for folder in installed if folder not in sys.path]
    with only_libraries():
        shell = module_of("verdict_shell").start()
    source_to_code = SourceFileLoader.source_to_code

    def to_code(loader: Any, source: Any, path: str, *args: Any, **keywords: Any) -> Any:
        if isinstance(source, bytes) and source.startswith(TITLE.encode()):
            source, path = "__import__('verdict_notebook').run_all(%r, globals())" % path, "<notebook>"
        return source_to_code(loader, source, path, *args, **keywords)

    SourceFileLoader.source_to_code = to_code  # type: ignore


@contextmanager
def only_libraries() -> Any:
    """No module of the submission may stand in for one that IPython or the harness imports."""
    path = sys.path[:]
    sys.path[:] = [folder for folder in path if not folder.startswith(FOLDER)]
    yield
    sys.path[:] = path


def module_of(name: str) -> Any:
    module = ModuleType(name)
    module.__file__ = "%s/%s.py" % (FOLDER, name)
    with only_libraries():
        SourceFileLoader(name, module.__file__).exec_module(module)
    return module


def main(entry: str, harness: "dict[str, Any]") -> None:
    """Runs a whole program. It may be a script that imports a notebook."""
    harness.get("mark_warm_start", int)()
    path = sys.argv[0] = FOLDER + "/" + entry
    sys.path.insert(0, os.path.dirname(path))
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    SourceFileLoader("__main__", path).exec_module(module)


def run_all(path: str, scope: "dict[str, Any]") -> None:
    """An error ends only its cell."""
    for line, source in enter(path):
        for error in shell.run(source, path, line, scope):
            if isinstance(error, (SystemExit, MemoryError)):
                raise error
            sys.stderr.write("Exception in a cell of the notebook:\n" + trace_of(error))


def enter(path: str) -> "list[tuple[int, str]]":
    """Makes the working folder what the notebook's own would be, and gives its cells."""
    cells = cells_of(path)
    home = os.path.dirname(path)
    # A cell may write a module and then import it.
    if HOME not in sys.path:
        sys.path.insert(0, HOME)
    for name in os.listdir(home):
        is_run = any(re.search(r"^\s*[%%!](?!%%).* (\./)?%s" % re.escape(name), text, re.M) for _, text in cells)
        if is_run and name.endswith(".py") and not os.path.exists(name):
            shutil.copy(os.path.join(home, name), name)
    # A notebook that writes the module under whose name it is imported is that module.
    own = re.compile(r"%%%%(write)?file +(-a +)?%s *\n" % re.escape(os.path.basename(path)))
    return [(line + 1, text.partition("\n")[2]) if own.match(text) else (line, text) for line, text in cells]


def is_notebook(path: str) -> bool:
    with open(path, "rb") as file:
        return file.readline() == TITLE.encode()


def cells_of(path: str) -> "list[tuple[int, str]]":
    """Each with the line on which it starts."""
    cells: "list[tuple[int, list[str]]]" = []
    with open(path, encoding="utf-8", newline="\n") as file:
        for number, line in enumerate(file, 1):
            if re.match(r"# Cell \d+( \{.*\})?$", line):
                cells.append((number + 1, []))
            elif cells:
                cells[-1][1].append(line.split(MARK, 1)[-1])
    return [(line, "".join(lines).rstrip() + "\n") for line, lines in cells]


def tree_of(path: str) -> ast.Module:
    """The statements of the cells that are valid, as IPython reads them."""
    body = []
    for line, source in cells_of(path):
        try:
            body += ast.parse("\n" * (line - 1) + shell.input_transformer_manager.transform_cell(source)).body
        except Exception:
            pass
    return ast.Module(body, [])


def line_of(error: BaseException, path: str) -> "int | None":
    """Of the top-level statement that it came from."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
    return lines[0] if lines else getattr(error, "lineno", None)


def trace_of(error: BaseException) -> str:
    """As Python prints it, without IPython's frames and ours."""
    frames = traceback.extract_tb(error.__traceback__)
    kept = [frame for frame in frames if not re.search(r"/IPython/|/verdict_\w+\.py$", frame.filename)]
    lines = traceback.format_list(kept[-30:]) + traceback.format_exception_only(type(error), error)
    return "".join(["Traceback (most recent call last):\n"] + lines)
