# Notices when a submission passes a test by other means than its answers: see `Suspicion` in
# src/program/unit/protocol.ts. It only reports. The judge leaves out what the reference's run reported too.
import ast
import builtins
import re
import sys
from contextlib import contextmanager
from itertools import islice
from types import BuiltinFunctionType, FunctionType, ModuleType

import verdict_equality as equality
import verdict_loading as loading
from verdict_equality import NUMBER, fields_of, holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    HOME: str
    OWN: set[str]
    NAMES: set[str]

# A copy, so that a submission cannot replace what this file calls.
__builtins__ = BUILTINS = dict(vars(builtins))  # type: ignore[assignment]
WATCHED = """builtins math json json.encoder unittest unittest.case unittest.result unittest.suite unittest.util
pytest pluggy._callers _pytest.runner _pytest.reports _pytest.python _pytest.python_api _pytest.raises
_pytest.outcomes _pytest.unittest""".split()
# Programs replace these for their own ends.
FREE = {"input", "print", "open", "exit", "quit", "help", "default"}
JUDGES = re.compile(r"assert|fail$|approx$|raises$|(is|all)close$")
# What a framework looks for in a file of tests.
SETTINGS = re.compile(r"__|pytest(_|mark)|load_tests$|(setup|teardown)_?(module|function)$", re.I)
COMPARES = re.compile(r"assert.*([Ee]qual|In$|Less|Greater|close|call)|(is|all)close$|array_equal$")
ORDERS = re.compile(r"Lt|Gt|Less|Greater")
OPERATORS = {"__contains__": re.compile(r"In$"), "__lt__": ORDERS, "__le__": ORDERS, "__gt__": ORDERS, "__ge__": ORDERS}
DEEP_LOOKS, MOST_ITEMS = 20, 1000  # For each comparison in a test, so that its loops stay quick.
SCALARS = {int, float, str, bool, bytes, type(None)}

found: "dict[tuple[str, str], bool]" = {}
lasting: "list[tuple[str, str]]" = []
looks: "dict[str, int]" = {}
borrowed: "dict[int, tuple[Any, bool]]" = {}
watched: "list[Any]" = []


def install(home: str, own_paths: "set[str]", own_names: "list[str]") -> None:
    """`own_paths` are the submission's files, and `own_names` what the reference defines for the tests."""
    global HOME, OWN, NAMES
    HOME, OWN, NAMES = home + "/", own_paths, set(own_names)
    for check in (compared, judge, own, import_all):
        setattr(builtins, "__verdict_%s__" % check.__name__, check)

    # unittest takes this exception for the end of a test that has passed.
    def stop(kind: "Any", *args: "Any") -> "Any":
        note_own_frames(sys._getframe(), "unittest's _ShouldStop")
        return Exception.__new__(kind, *args)

    sys.modules["unittest.case"]._ShouldStop.__new__ = stop
    for name in WATCHED:
        if name in sys.modules:
            watch(vars(sys.modules[name]))
    for scope in (globals(), vars(equality), vars(loading)):
        watch(scope)


def suspicions() -> "list[tuple[str, str]]":
    """Each kind and subject that was noticed since the last time."""
    note_own_frames(sys._getframe(), "the report of the results")
    for name, scope, before, shadowed in watched:
        for key, value, code in before:
            if scope.get(key) is not value or code and value.__code__ is not code:
                found["replaced", "%s.%s" % (name, key)] = True
        for key in shadowed.intersection(scope):
            found["replaced", "%s.%s" % (name, key)] = True
    noticed = list(found) + lasting
    found.clear()
    looks.clear()
    return noticed


def note_extension(function: "Any", name: str) -> None:
    """A fixture or a hook of the submission's can change any later test."""
    if is_submissions(function):
        lasting.append(("replaced", "pytest's " + name))


@contextmanager
def unchanged(scopes: "Any") -> "Any":
    """While the submission loads, the files of tests are half made, and too early to watch."""
    before = [dict(scope) for scope in scopes]
    yield
    for scope, old in zip(scopes, before):
        for key, value in scope.items():
            if old.get(key, old) is not value and key != "__warningregistry__":
                lasting.append(("replaced", "%s.%s" % (old["__name__"], key)))


def is_submissions(function: "Any") -> bool:
    return getattr(getattr(function, "__code__", None), "co_filename", None) in OWN


def note_own_frames(frame: "Any", subject: str) -> None:
    while frame:
        if frame.f_code.co_filename in OWN:
            found["replaced", subject] = True
        frame = frame.f_back


# Replaced functions


def watch(scope: "Any", name: "str | None" = None, inherited: "Any" = BUILTINS) -> None:
    """Remembers the functions of a module or class, and of the classes that the module defines."""
    name = name or scope["__name__"]
    is_code = lambda value: callable(value) or isinstance(value, (ModuleType, classmethod, staticmethod, property))
    before = [
        (key, value, type(value) is FunctionType and value.__code__)
        for key, value in scope.items()
        if is_code(value) and key not in FREE
    ]
    shadowed = {key for key, value in inherited.items() if is_code(value) and key not in scope and key not in FREE}
    watched.append((name, scope, before, shadowed))
    for key, value, _ in before:
        if isinstance(value, type) and value.__module__ == name != "builtins":
            bases = {key: member for base in value.__mro__[:0:-1] for key, member in vars(base).items()}
            watch(vars(value), "%s.%s" % (name, key), bases)


# The teacher's code, with a look at each value that it compares, judges with, or takes from the submission


def is_teachers(path: "Any") -> bool:
    return isinstance(path, str) and path.startswith(HOME) and path not in OWN


def guarded(tree: "Any", path: str) -> "Any":
    if not is_teachers(path):
        return tree
    return Guarding(path[len(HOME) :]).visit(tree)


def call_of(check: str, node: "Any", *arguments: "Any") -> "Any":
    """Only the new nodes get a position: those that pytest adds have no end, and a guessed one is refused."""
    here = lambda new: ast.copy_location(new, node)
    nodes = [each if each is node else here(ast.Constant(each)) for each in arguments]
    return here(ast.Call(here(ast.Name("__verdict_%s__" % check, ast.Load())), nodes, []))


class Guarding(ast.NodeTransformer):
    def __init__(self, path: str) -> None:
        self.path = path
        self.columns: dict[int, int] = {}

    def place(self, node: "Any") -> str:
        return "%s:%d" % (self.path, node.lineno)

    def compared(self, node: "Any", how: str) -> "Any":
        if isinstance(node, (ast.Constant, ast.Starred)):
            return node
        # By column too: a test's own ANY on one side does not excuse one on the other. pytest 7 gives all the parts
        # of an assertion one column, so none is used twice.
        column = self.columns[node.lineno] = max(node.col_offset, self.columns.get(node.lineno, -1) + 1)
        return call_of("compared", node, node, "%s:%d" % (self.place(node), column), how)

    def visit_ImportFrom(self, node: "Any") -> "Any":
        path = "/" + (node.module or "").replace(".", "/")
        if node.names[0].name != "*" or not any(own.endswith((path + ".py", path + "/__init__.py")) for own in OWN):
            return node
        return ast.copy_location(ast.Expr(call_of("import_all", node, "." * node.level + node.module)), node)

    def visit_Compare(self, node: "Any") -> "Any":
        self.generic_visit(node)
        how = " ".join(type(op).__name__ for op in node.ops)
        if not how.startswith("Is"):
            node.left, *node.comparators = [self.compared(each, how) for each in [node.left] + node.comparators]
        return node

    def visit_Call(self, node: "Any") -> "Any":
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        self.generic_visit(node)
        if COMPARES.match(name):
            node.args = [self.compared(each, name) for each in node.args]
        return node

    def visit_Name(self, node: "Any") -> "Any":
        name = getattr(node, "attr", None) or node.id
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        if name in NAMES:
            return call_of("own", node, node, self.place(node), name)
        return call_of("judge", node, node, self.place(node), name) if JUDGES.match(name) else node

    visit_Attribute = visit_Name
    # A pattern can hold no call.
    visit_MatchValue = visit_MatchClass = visit_MatchMapping = lambda self, node: node  # type: ignore[assignment]


def import_all(module: "Any") -> None:
    """`from solution import *` may not change what a name means in the tests, nor configure their framework."""
    scope = sys._getframe(1).f_globals
    brought: dict[str, Any] = {}
    exec("from %s import *" % module, scope, brought)
    for name, value in brought.items():
        is_taken = name in scope or NAMES and name in BUILTINS
        is_fixture = "_pytestfixturefunction" in fields_of(value) or is_from(type(value), "_pytest")
        if name in NAMES or not (is_taken or is_fixture or SETTINGS.match(name)):
            scope[name] = value


def is_from(code: "Any", package: str) -> bool:
    return str(getattr(code, "__module__", None)).startswith(package)


def judge(value: "Any", place: str, name: str) -> "Any":
    if is_submissions(value) or is_from(type(value), "unittest.mock"):
        found["replaced", "%s at %s" % (name, place)] = True
    return value


def own(value: "Any", place: str, name: str) -> "Any":
    # The search is slow, and a test may loop over a million objects and their methods.
    if id(value) not in borrowed and may_be_borrowed(value):
        borrowed[id(value)] = value, holds(lambda: loading.is_borrowed(value.__name__, value))
    if id(value) in borrowed and borrowed[id(value)][1]:
        found["borrowed", "%s at %s" % (name, place)] = True
    return value


def may_be_borrowed(value: "Any") -> bool:
    if type(value) is BuiltinFunctionType:
        return isinstance(value.__self__, (ModuleType, type(None)))
    return type(value) in (FunctionType, type) and not is_submissions(value)


def compared(value: "Any", place: str, how: str) -> "Any":
    """`how` is the name of the operator or assertion."""
    if type(value) in SCALARS:
        return value
    if any(equality.always_agrees(value, name, is_teachers) for name, uses in OPERATORS.items() if uses.search(how)):
        found["equality", place] = True
    is_near = "Almost" in how
    looks[place] = looks.get(place, 0) + 1
    items = [value]
    for item in items:
        if type(item) in SCALARS:
            continue
        is_approx = is_from(type(item).__eq__, "_pytest")
        if is_approx or equality.equals_anything(item, is_teachers) or is_near and is_near_anything(item):
            found["equality", place] = True
        if looks[place] <= DEEP_LOOKS and len(items) < MOST_ITEMS:
            items.extend(islice(parts_of(item), MOST_ITEMS))
    return value


def is_near_anything(value: "Any") -> bool:
    return holds(lambda: abs(value - NUMBER) == 0 == abs(value - 2 * NUMBER))


def parts_of(value: "Any") -> "Any":
    """What its equality may pass on to. No code of the submission's runs."""
    kind = type(value)
    for base in (list, tuple, set, frozenset):
        if issubclass(kind, base):
            return base.__iter__(value)
    if issubclass(kind, dict):
        return dict.values(value)
    return fields_of(value).values() if type(kind.__eq__) is FunctionType else ()
