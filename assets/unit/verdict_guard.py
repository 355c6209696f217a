# Notices when a submission passes a test by other means than its answers: see `Suspicion` in
# src/program/unit/protocol.ts. It only reports. The judge leaves out what the reference's run reported too.
import ast
import builtins
import re
import sys
from itertools import islice
from types import BuiltinFunctionType, FunctionType, ModuleType

# A copy, so that a submission cannot replace what this file calls.
__builtins__ = BUILTINS = dict(vars(builtins))
WATCHED = """builtins math json json.encoder unittest unittest.case unittest.result unittest.suite unittest.util
pytest pluggy._callers _pytest.runner _pytest.reports _pytest.python _pytest.python_api _pytest.raises
_pytest.outcomes _pytest.unittest""".split()
# Programs replace these for their own ends.
FREE = {"input", "print", "open", "exit", "quit", "help", "default"}
JUDGES = re.compile(r"assert|fail$|approx$|raises$|(is|all)close$")
COMPARES = re.compile(r"assert.*([Ee]qual|In$|close|call)")
DEEP_LOOKS, MOST_ITEMS = 20, 1000  # For each comparison in a test, so that its loops stay quick.
SCALARS = {int, float, str, bool, bytes, type(None)}
NUMBER = 918273645546372819
STRANGERS = (object(), NUMBER, -0.918e99, str(NUMBER), [NUMBER], (NUMBER,), {NUMBER}, {NUMBER: NUMBER})

found, lasting, looks, blind, watched = {}, [], {}, {}, []


def install(home, own_paths, own_names):
    """`own_paths` are the submission's files, and `own_names` what the reference defines for the tests."""
    global HOME, OWN, NAMES
    HOME, OWN, NAMES = home + "/", own_paths, set(own_names)
    builtins.__verdict_compared__, builtins.__verdict_judge__, builtins.__verdict_own__ = compared, judge, own

    # unittest takes this exception for the end of a test that has passed.
    def stop(kind, *args):
        note_own_frames(sys._getframe(), "unittest's _ShouldStop")
        return Exception.__new__(kind, *args)

    sys.modules["unittest.case"]._ShouldStop.__new__ = stop
    for name in WATCHED:
        if name in sys.modules:
            watch(vars(sys.modules[name]))
    watch(globals())


def suspicions():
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


def note_own_frames(frame, subject):
    while frame:
        if frame.f_code.co_filename in OWN:
            found["replaced", subject] = True
        frame = frame.f_back


# Replaced functions


def watch(scope, name=None, inherited=BUILTINS):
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


def watch_tests(module):
    # "from solution import *" must not change what abs() or sorted() means in a test.
    for name in BUILTINS.keys() & vars(module).keys() - NAMES if NAMES else ():
        if file_of(vars(module)[name]) in OWN:
            del vars(module)[name]
    watch(vars(module))
    for value in list(vars(module).values()):
        # It can also bring a TestCase of its own.
        if isinstance(value, type) and value.__module__ == module.__name__:
            for base in value.__mro__:
                if file_of(base) in OWN and issubclass(base, sys.modules["unittest"].TestCase):
                    lasting.append(("replaced", "unittest.TestCase"))


def file_of(value):
    return getattr(sys.modules.get(getattr(value, "__module__", None)), "__file__", None)


# The teacher's code, with a look at each value that it compares, judges with, or takes from the submission


def is_teachers(path):
    return isinstance(path, str) and path.startswith(HOME) and path not in OWN


def guarded(tree, path):
    if not is_teachers(path):
        return tree
    return ast.fix_missing_locations(Guarding(path[len(HOME) :]).visit(tree))


class Guarding(ast.NodeTransformer):
    def __init__(self, path):
        self.path = path

    def through(self, function, node, *more):
        place = "%s:%d" % (self.path, getattr(node, "lineno", 0))
        arguments = [node] + [ast.Constant(each) for each in (place, *more)]
        return ast.copy_location(ast.Call(ast.Name("__verdict_%s__" % function, ast.Load()), arguments, []), node)

    def compared(self, node, is_near=False):
        is_plain = isinstance(node, (ast.Constant, ast.Starred))
        return node if is_plain else self.through("compared", node, is_near)

    def visit_Compare(self, node):
        self.generic_visit(node)
        if any(isinstance(op, (ast.Eq, ast.NotEq, ast.In, ast.NotIn)) for op in node.ops):
            node.left, *node.comparators = map(self.compared, [node.left] + node.comparators)
        return node

    def visit_Call(self, node):
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        self.generic_visit(node)
        if COMPARES.match(name):
            node.args = [self.compared(each, "Almost" in name) for each in node.args]
        return node

    def visit_Name(self, node):
        name = getattr(node, "attr", None) or node.id
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        if name in NAMES:
            return self.through("own", node, name)
        return self.through("judge", node, name) if JUDGES.match(name) else node

    visit_Attribute = visit_Name
    # A pattern can hold no call.
    visit_MatchValue = visit_MatchClass = visit_MatchMapping = lambda self, node: node


def judge(value, place, name):
    if getattr(getattr(value, "__code__", None), "co_filename", None) in OWN:
        found["replaced", "%s at %s" % (name, place)] = True
    return value


def own(value, place, name):
    kind = type(value)
    if kind is FunctionType and value.__code__.co_filename in OWN:
        return value
    is_function = kind is BuiltinFunctionType and isinstance(value.__self__, (ModuleType, type(None)))
    # A decorator's or a factory's inner function stands for the submission's own.
    is_named = (kind is FunctionType or kind is type) and "<" not in value.__qualname__
    is_library = is_named and value.__module__ in sys.modules and not (file_of(value) or "").startswith(HOME)
    if is_function or is_library and getattr(sys.modules[value.__module__], value.__name__, None) is value:
        found["borrowed", "%s at %s" % (name, place)] = True
    return value


def compared(value, place, is_near):
    if type(value) in SCALARS:
        return value
    looks[place] = looks.get(place, 0) + 1
    items = [value]
    for item in items:
        if type(item) in SCALARS:
            continue
        if equals_anything(item) or is_near and holds(lambda: abs(item - NUMBER) == 0 == abs(item - 2 * NUMBER)):
            found["equality", place] = True
        if looks[place] <= DEEP_LOOKS and len(items) < MOST_ITEMS:
            items.extend(islice(parts_of(item), MOST_ITEMS))
    return value


def parts_of(value):
    """What its equality may pass on to. No code of the submission's runs."""
    kind = type(value)
    for base in (list, tuple, set, frozenset):
        if issubclass(kind, base):
            return base.__iter__(value)
    if issubclass(kind, dict):
        return dict.values(value)
    return fields_of(value).values() if type(kind.__eq__) is FunctionType else ()


def fields_of(value):
    try:
        return object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}


class Stranger:
    def __init__(self):
        self.stranger = NUMBER


def equals_anything(value):
    """Whether its == says yes without a look at the value itself. A real one fails when its `self` is a stranger."""
    kind = type(value)
    if id(kind) not in blind:
        blind[id(kind)] = kind, is_blind(value, kind.__eq__, True) or is_blind(value, kind.__ne__, False)
    return blind[id(kind)][1]


def is_blind(value, method, yes):
    path = getattr(getattr(method, "__code__", None), "co_filename", "")
    if type(method) is type(object.__eq__) or is_teachers(path):
        return False

    def agrees(left, right):
        result = method(left, right)
        return result is not NotImplemented and result is not None and bool(result) is yes

    # All the values of a class with no fields are rightly equal.
    others = STRANGERS + ((value,) if fields_of(value) else ())
    return any(holds(lambda: agrees(Stranger(), other) and agrees(value, other)) for other in others)


def holds(claim):
    try:
        return bool(claim())
    except Exception:
        return False
