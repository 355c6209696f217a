# Loads a Python submission's files, and tells its own code from a library's.
import _ast
import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The harness and a test's code use a copy, so that a submission cannot replace what they call.
__builtins__ = BUILTINS = dict(vars(builtins))  # type: ignore[assignment]
FOLDER = __file__.rpartition("/")[0]
notebooks: "Any" = sys.modules.get("verdict_notebook")  # Only a build with a notebook has it.
FUTURE_FLAGS = 0x1FE0000
skipped: "list[str]" = []
trees: "dict[str, Any]" = {}
scopes: "dict[str, dict[str, Any]]" = {}  # By path: the names of each file that has been loaded.
definitions: "dict[str, dict[str, Any]]" = {}  # By path, then by name: each function and class as it was defined.
implicit: "dict[str, dict[str, Any]]" = {}  # By path: the names that a file has without importing them.
opened: "list[Any]" = []  # Files open for writing. We end without Python's own exit, which would flush them.
before_loading: "dict[Any, bytes | None]" = {}  # By path: what a file held before a top-level statement wrote to it.
real_open = open
statements: "dict[str, list[tuple[int, Any]]]" = {}


class ReadsInput(BaseException):
    pass


class Input:
    """Standard input. The submission may keep it, as in "input = sys.stdin.readline"."""

    is_loading = True

    def __init__(self, stream: "Any") -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> "Any":
        if name == "buffer":
            return Input(self.stream.buffer)
        if not name.startswith("read"):
            return getattr(self.stream, name)
        return lambda *args: self.refuse() if Input.is_loading else getattr(self.stream, name)(*args)

    def __iter__(self) -> "Any":
        return self

    def __next__(self) -> "Any":
        return self.readline() or next(iter(()))

    def refuse(self) -> None:
        # A menu often reads inside "try: ... except:", so its handler is interrupted too.
        frame: Any = sys._getframe()
        while frame:
            if frame.f_code.co_filename in trees:
                frame.f_trace = self.interrupt
            frame = frame.f_back
        sys.settrace(lambda *_: None)
        raise ReadsInput

    def interrupt(self, frame: "Any", event: str, _: "Any") -> "Any":
        if event == "line":
            raise ReadsInput
        return self.interrupt


def watched_open(file: "Any", mode: "Any" = "r", *args: "Any", **keywords: "Any") -> "Any":
    writes = isinstance(mode, str) and mode.strip("rbt")
    if writes and Input.is_loading and not isinstance(file, int) and file not in before_loading:
        try:
            with real_open(file, "rb") as old:
                before_loading[file] = old.read()
        except OSError:
            before_loading[file] = b"" if "a" in mode else None
    stream = real_open(file, mode, *args, **keywords)
    if writes:
        from _weakref import proxy  # A file that is no longer used must still close itself.

        opened.append(proxy(stream))
    return stream


def restore_files() -> None:
    """A call at the top level may have overwritten one of the test's files, or added to one that the test will read."""
    flush(*opened)
    for path, content in before_loading.items():
        try:
            if content is not None:
                with real_open(path, "wb") as file:
                    file.write(content)
        except OSError:
            pass


def load_file(path: str) -> "dict[str, Any]":
    if path not in scopes:
        folder, _, file = path.rpartition("/")
        module = type(sys)(file.rpartition(".")[0].strip("_"))
        module.__file__ = path
        sys.modules.setdefault(module.__name__, module)
        sys.path.append(folder)
        run_file(path, module)
    return scopes[path]


def run_file(path: str, module: "Any") -> None:
    """Runs each top-level statement by itself, and skips those that raise, read input or exit."""
    scope, defined = module.__dict__, definitions.setdefault(path, {})
    scope.setdefault("__builtins__", vars(builtins))
    scope.update(implicit.get(path, {}))
    scopes[path] = scope
    if notebooks and notebooks.is_notebook(path):
        return run_cells(path, scope, defined)
    for (line, code), node in zip(statements_of(path), tree_of(path).body):
        try:
            if isinstance(code, Exception):
                raise code
            exec(code, scope)
            if isinstance(node, (_ast.FunctionDef, _ast.ClassDef)):
                defined[node.name] = scope[node.name]
        except BaseException as error:
            skip(path, line, error)
        sys.settrace(None)


def run_cells(path: str, scope: "dict[str, Any]", defined: "dict[str, Any]") -> None:
    names = {node.name for node in tree_of(path).body if isinstance(node, (_ast.FunctionDef, _ast.ClassDef))}

    def after_statement(code: "Any") -> None:
        sys.settrace(None)
        for name in names.intersection(code.co_names):
            if callable(scope.get(name)) and not is_borrowed(name, scope[name]):
                defined[name] = scope[name]

    for line, source in notebooks.enter(path):
        for error in notebooks.shell.run(source, path, line, scope, after_statement):
            skip(path, notebooks.line_of(error, path) or line, error)


def skip(path: str, line: int, error: BaseException) -> None:
    why = "it reads input" if isinstance(error, ReadsInput) else describe(error)
    skipped.append("%s:%d: %s" % (path[len(FOLDER) + 1 :], line, why))


def restore_functions(path: str, read: "set[str]") -> None:
    """A call at the top level may have taken a function's name, as in "area = area(3)" or "sum = add(1, 2)"."""
    scope, defined = scopes[path], definitions[path]
    for name in [*defined, *(scope.keys() & BUILTINS.keys())]:
        if name in defined and is_borrowed(name, scope.get(name)):  # By a later "from math import *".
            scope[name] = defined[name]
        elif not (name[0] == "_" or callable(scope.get(name, id)) or name in read or is_variable(name, path)):
            scope[name] = defined.get(name, BUILTINS.get(name))


def is_variable(name: str, path: str) -> bool:
    """Whether a function uses the global of this name other than by calling it."""
    for function in nodes_in(tree_of(path)):
        if isinstance(function, (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.Lambda)):
            inside = list(nodes_in(function))
            called = [node.func for node in inside if isinstance(node, _ast.Call)]
            uses = [node for node in inside if isinstance(node, _ast.Name) and node.id == name and node not in called]
            is_global = any(isinstance(node, _ast.Global) and name in node.names for node in inside)
            is_parameter = any(isinstance(node, _ast.arg) and node.arg == name for node in nodes_in(function.args))
            is_local = is_parameter or any(isinstance(node.ctx, _ast.Store) for node in uses)
            if is_global or uses and not is_local:
                return True
    return False


def statements_of(path: str) -> "list[tuple[int, Any]]":
    """Each top-level statement's line, with its code or the error of compiling it alone."""

    def compiled(statement: "Any") -> "Any":
        try:
            return compile(_ast.Module([statement], []), path, "exec", flags, True)
        except Exception as error:
            return error

    if path not in statements:
        flags = compile(tree_of(path), path, "exec", 0, True).co_flags & FUTURE_FLAGS
        statements[path] = [(statement.lineno, compiled(statement)) for statement in tree_of(path).body]
    return statements[path]


def tree_of(path: str) -> "Any":
    if path not in trees and notebooks and notebooks.is_notebook(path):
        trees[path] = notebooks.tree_of(path)
    if path not in trees:
        with open(path, "rb") as file:
            trees[path] = compile(file.read() + b"\n", path, "exec", _ast.PyCF_ONLY_AST, True)
    return trees[path]


def nodes_in(node: "Any", enter: "Any" = lambda node: True) -> "Any":
    for field in node._fields:
        for child in as_list(getattr(node, field, None)):
            if isinstance(child, _ast.AST):
                yield child
                if enter(child):
                    yield from nodes_in(child, enter)


def as_list(value: "Any") -> "list[Any]":
    return value if isinstance(value, list) else [value]


def flush(*streams: "Any") -> None:
    for stream in streams:
        try:
            stream.flush()
        except Exception:  # The submission closed or replaced it.
            pass


def describe(error: BaseException) -> str:
    try:
        return ("%s: %s" % (type(error).__name__, error))[:500]
    except BaseException:
        return type(error).__name__


def is_own_module(module: "Any") -> bool:
    path = str(getattr(module, "__dict__", {}).get("__file__"))
    return path.startswith(FOLDER + "/") or bool(notebooks) and path.startswith(notebooks.HOME + "/")


def is_borrowed(name: str, value: "Any") -> bool:
    """Whether it is a library's function, class or module under its own name."""
    if isinstance(value, type(sys)):
        return not is_own_module(value)
    if not callable(value) or getattr(getattr(value, "__code__", None), "co_filename", None) in trees:
        return False
    modules = [module for module in [*sys.modules.values()] if getattr(module, "__dict__", {}).get(name) is value]
    return value is BUILTINS.get(name) or not all(map(is_own_module, modules))


def is_library(kind: type) -> bool:
    if all(scope["__name__"] != kind.__module__ for scope in scopes.values()):
        return True
    module = sys.modules.get(kind.__module__)  # A file may have the name of a library's module.
    return not is_own_module(module) and getattr(module, kind.__name__, None) is kind


def code_of(function: "Any") -> "Any":
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return getattr(function.__init__ if isinstance(function, type) else function, "__code__", None)  # type: ignore[misc]
