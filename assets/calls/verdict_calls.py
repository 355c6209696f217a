# Loads a Python submission and makes a test's calls, in the sandbox: see src/program/calls/protocol.ts.
# It imports only what is built in, since json and ast alone would double the time of a run.
import _ast
import _frozen_importlib_external as importing
import posix
import sys

try:
    from _json import encode_basestring_ascii as quote, make_scanner
except ImportError:  # PyPy
    from json import JSONDecoder, dumps as quote

    make_scanner = lambda _: JSONDecoder().scan_once

import builtins

# This file and a test's code use a copy, so that a submission cannot replace what they call.
__builtins__ = BUILTINS = dict(vars(builtins))
FOLDER = __file__.rpartition("/")[0]
OWN_FILE = sys._getframe().f_code.co_filename
TEST_FILE = "<test>"
FUTURE_FLAGS = 0x1FE0000
GET_ARGUMENTS = compile("lambda *a, **k: (a, k)", TEST_FILE, "eval", _ast.PyCF_ONLY_AST).body
MAX_DEPTH, MAX_VALUES, MAX_SAFE = 500, 3_000_000, 2**53 - 1
MAX_STATE = 2000  # Items read from an object that the test made.
made = {}  # By id: each object that the test made, with its variable.
skipped = []
trees = {}
scopes = {}  # By path: the names of each file that has been loaded.
definitions = {}  # By path, then by name: each function and class as it was defined.
opened = []  # Files open for writing. We end without Python's own exit, which would flush them.
before_loading = {}  # By path: what a file held before a top-level statement wrote to it.
real_open = open
statements = {}


def main(files):
    prepare(files[0])
    globals().get("mark_warm_start", int)()
    line = b""
    while not line.endswith(b"\n"):
        line += posix.read(0, 1)
    mark, length = line.decode().split()
    request = bytearray()
    while len(request) < int(length):
        request += posix.read(0, int(length) - len(request))
    steps = parse_json(request.decode())
    output = open(posix.dup(1), "wb")

    def reply(text):
        flush(sys.stdout, sys.__stdout__, sys.stderr, sys.__stderr__, *opened)
        output.write(("\n%s %s\n" % (mark, text)).encode())
        output.flush()

    errors = posix.dup(2)
    posix.dup2(1, 2)  # What loading prints there is dropped with the rest.
    harness, sys.modules["__main__"] = sys.modules["__main__"], type(sys)("__main__")
    tests = load(files, steps)
    reply('{"loaded":%s}' % texts(skipped))
    posix.dup2(errors, 2)
    for test in tests:
        try:
            reply(perform(test, lambda: reply('{"begin":[]}')))
        except BaseException as error:
            reply(failure(error))
            code = error.code if isinstance(error, SystemExit) else 0
            posix._exit(code & 255 if isinstance(code, int) else int(code is not None))
    posix._exit(0)


def flush(*streams):
    for stream in streams:
        try:
            stream.flush()
        except Exception:  # The submission closed or replaced it.
            pass


# Loading


class ReadsInput(BaseException):
    pass


class Input:
    """Standard input. The submission may keep it, as in "input = sys.stdin.readline"."""

    is_loading = True

    def __init__(self, stream):
        self.stream = stream

    def __getattr__(self, name):
        if name == "buffer":
            return Input(self.stream.buffer)
        if not name.startswith("read"):
            return getattr(self.stream, name)
        return lambda *args: self.refuse() if Input.is_loading else getattr(self.stream, name)(*args)

    def __iter__(self):
        return self

    def __next__(self):
        return self.readline() or next(iter(()))

    def refuse(self):
        # A menu often reads inside "try: ... except:", so its handler is interrupted too.
        frame = sys._getframe()
        while frame:
            if frame.f_code.co_filename in trees:
                frame.f_trace = self.interrupt
            frame = frame.f_back
        sys.settrace(lambda *_: None)
        raise ReadsInput

    def interrupt(self, frame, event, _):
        if event == "line":
            raise ReadsInput
        return self.interrupt


def watched_open(file, mode="r", *args, **keywords):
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


def restore_files():
    """A trial call may have overwritten one of the test's files, or added to one that the test will read."""
    flush(*opened)
    for path, content in before_loading.items():
        try:
            if content is not None:
                with real_open(path, "wb") as file:
                    file.write(content)
        except OSError:
            pass


def prepare(entry):
    """Compiles the entry, which warm runs then share. A compiler may import, so the hand-in is off the path."""
    path = sys.path[:]
    sys.path[:] = [folder for folder in path if not folder.startswith(FOLDER)]
    try:
        statements_of(FOLDER + "/" + entry)
    except Exception:
        pass  # Loading meets it again.
    sys.path[:] = path


def load(files, steps):
    """Loads the entry, and each other file that defines a name which a step uses."""
    exec_module = importing.SourceFileLoader.exec_module
    importing.SourceFileLoader.exec_module = lambda loader, module: (
        run_file(loader.path, module) if loader.path.startswith(FOLDER + "/") else exec_module(loader, module)
    )
    sys.path.insert(0, (FOLDER + "/" + files[0]).rpartition("/")[0])
    sys.argv = [files[0]]
    sys.stdin = Input(sys.__stdin__)
    builtins.open = BUILTINS["open"] = watched_open
    paths = [FOLDER + "/" + path for path in files]
    load_file(paths[0])
    tests = [Test(step) for step in steps]
    for test in tests:
        test.find_names(paths)
    for path in scopes:
        restore_functions(path, {name for test in tests for name in test.used if name not in test.called})
    restore_files()
    Input.is_loading = False
    sys.stdin = sys.__stdin__
    return tests


def load_file(path):
    if path not in scopes:
        folder, _, file = path.rpartition("/")
        module = type(sys)(file.rpartition(".")[0].strip("_"))
        module.__file__ = path
        sys.modules.setdefault(module.__name__, module)
        sys.path.append(folder)
        run_file(path, module)
    return scopes[path]


def run_file(path, module):
    """Runs each top-level statement by itself, and skips those that raise, read input or exit."""
    scope, defined = module.__dict__, definitions.setdefault(path, {})
    scope.setdefault("__builtins__", vars(builtins))
    scopes[path] = scope
    for (line, code), node in zip(statements_of(path), tree_of(path).body):
        try:
            if isinstance(code, Exception):
                raise code
            exec(code, scope)
            if isinstance(node, (_ast.FunctionDef, _ast.ClassDef)):
                defined[node.name] = scope[node.name]
        except BaseException as error:
            why = "it reads input" if isinstance(error, ReadsInput) else describe(error)
            skipped.append("%s:%d: %s" % (path[len(FOLDER) + 1 :], line, why))
        sys.settrace(None)


def restore_functions(path, read):
    """A trial call may have taken a function's name, as in "area = area(3)" or "sum = add(1, 2)"."""
    scope, defined = scopes[path], definitions[path]
    for name in [*defined, *(scope.keys() & BUILTINS.keys())]:
        if name in defined and is_borrowed(name, scope.get(name)):  # By a later "from math import *".
            scope[name] = defined[name]
        elif not (name[0] == "_" or callable(scope.get(name, id)) or name in read or is_variable(name, path)):
            scope[name] = defined.get(name, BUILTINS.get(name))


def is_variable(name, path):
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


def statements_of(path):
    """Each top-level statement's line, with its code or the error of compiling it alone."""

    def compiled(statement):
        try:
            return compile(_ast.Module([statement], []), path, "exec", flags, True)
        except Exception as error:
            return error

    if path not in statements:
        flags = compile(tree_of(path), path, "exec", 0, True).co_flags & FUTURE_FLAGS
        statements[path] = [(statement.lineno, compiled(statement)) for statement in tree_of(path).body]
    return statements[path]


def tree_of(path):
    if path not in trees:
        with open(path, "rb") as file:
            trees[path] = compile(file.read() + b"\n", path, "exec", _ast.PyCF_ONLY_AST, True)
    return trees[path]


def nodes_in(node, enter=lambda node: True):
    for field in node._fields:
        for child in as_list(getattr(node, field, None)):
            if isinstance(child, _ast.AST):
                yield child
                if enter(child):
                    yield from nodes_in(child, enter)


# Names


class Missing(BaseException):
    """A library would answer in place of this function or method of the submission."""


class Test:
    """One step, and which file's names it means. Its code runs among the names of `home`."""

    def __init__(self, step):
        self.step, self.error = step, None
        self.used, self.called, self.modules = [], set(), []
        if step["kind"] != "code":
            self.used = [] if "on" in step else step["name"].split(".")[:1]
            self.called = {step["name"]}
            return
        try:
            self.setup = compile(step["setup"], TEST_FILE, "exec", _ast.PyCF_ONLY_AST)
            self.call = compile(step["call"].strip(), TEST_FILE, "eval", _ast.PyCF_ONLY_AST)
        except (SyntaxError, ValueError) as error:
            self.error = error
            return
        nodes = [*nodes_in(self.call), *nodes_in(self.setup)]
        bound = names_bound(nodes)
        self.used = [*{node.id: 0 for node in nodes if isinstance(node, _ast.Name) and node.id not in bound}]
        self.called = {getattr(node.func, "id", None) for node in nodes if isinstance(node, _ast.Call)}
        self.modules = [node.module or "" for node in nodes if isinstance(node, _ast.ImportFrom)]
        self.modules += [name.name for node in nodes if isinstance(node, _ast.Import) for name in node.names]

    def find_names(self, paths):
        helpers = BUILTINS.keys() & self.step.get("helpers", ())
        names = [name for name in self.used if name not in helpers]
        self.holders = {name: holder_of(name, True, paths) for name in names if name in self.called}
        found = [path for path in self.holders.values() if path]
        home = found[0] if found and paths[0] not in found else paths[0]
        self.holders.update({name: holder_of(name, False, [home, *paths]) for name in names if name not in self.called})
        self.home = scopes[home]
        stems = {part for path in paths for part in path[len(FOLDER) : path.rindex(".")].split("/")}
        # It may reach the submission without using one of its names.
        self.is_indirect = any(name.split(".")[0] in {*stems, "importlib", "runpy"} for name in self.modules)
        self.is_indirect |= any(name in ("eval", "exec", "globals", "dir", "__import__") for name in self.used)
        # Built-ins, and what the entry imports, serve as helpers.
        self.places = {name: BUILTINS for name in self.used if name in BUILTINS}
        imported = scopes[paths[0]]
        self.places.update({name: imported for name in names if name in imported and name not in BUILTINS})
        self.places.update({name: scopes[path] for name, path in self.holders.items() if path})

    def check_names(self):
        """The names that the reference defines must be the submission's, and so must at least one name."""
        lacking = [name for name in self.used if not self.holders.get(name)]
        uses_none = lacking == self.used and not self.is_indirect and all(name in self.places for name in lacking)
        for name in lacking:
            if name in self.places and (uses_none or name in self.step.get("own", ())):
                raise Missing(name)

    def rewritten(self, node):
        """Each name is read where it is defined. Methods, and values that are compared, are checked first."""
        for field in [field for field in node._fields if field != "pattern"]:
            old = getattr(node, field, None)
            new = [self.rewritten(each) if isinstance(each, _ast.AST) else each for each in as_list(old)]
            setattr(node, field, new if isinstance(old, list) else new[0])
        if isinstance(node, _ast.Name) and node.id in self.places and node.id not in ("super", "__name__"):
            return snippet("__test__.value(%r)" % node.id)
        if isinstance(node, _ast.Compare) and not isinstance(node.ops[0], (_ast.Is, _ast.IsNot)):
            node.left, *node.comparators = [snippet("__test__.honest()", it) for it in [node.left, *node.comparators]]
        if isinstance(node, _ast.Call) and isinstance(node.func, _ast.Attribute):
            node.func.value = snippet("__test__.owner(%r)" % node.func.attr, node.func.value)
        return node

    def value(self, name):
        return self.places[name][name]

    def owner(self, method, value):
        """A library's class may not lend a method that the reference writes, nor all of a class's methods."""
        kind = value if isinstance(value, type) else type(value)
        lender = next((base for base in kind.__mro__ if method in vars(base)), kind)
        is_plain = hasattr(kind, "_fields") or issubclass(kind, BaseException)
        if is_library(lender) and not is_library(kind) and not is_plain:
            members = [it for base in kind.__mro__ if not is_library(base) for it in vars(base).values()]
            is_empty = "helpers" not in self.step and not any(map(callable, members))
            if is_empty or "%s.%s" % (kind.__name__, method) in self.step.get("own", ()):
                raise Missing(method)
        return value

    def honest(self, value):
        """Refuses what would pass any comparison, as mock.ANY does."""
        parts, seen = [value], set()
        for part in parts:
            if id(part) in seen or type(part) in (int, float, str):
                continue
            seen.add(id(part))
            if isinstance(part, (list, tuple, set, frozenset, dict)):
                parts += dict.items(part) if isinstance(part, dict) else part
            if type(part) not in (list, tuple, set, frozenset, dict) and equals_anything(part):
                raise AssertionError("the test was given a value that equals anything")
        return value


def equals_anything(value):
    for other in (object(), -918273645546372819, -9182.73645, "\0?", ["\0?"], ("\0?",), {"\0?": 0}):
        try:
            answer = value == other
            if not hasattr(answer, "shape") and answer:
                return True
        except Exception:
            pass
    return False


def as_list(value):
    return value if isinstance(value, list) else [value]


def snippet(call, *more_arguments):
    node = compile(call, TEST_FILE, "eval", _ast.PyCF_ONLY_AST).body
    node.args += more_arguments
    return node


def names_bound(nodes):
    names = set()
    for node in nodes:
        if isinstance(node, _ast.Name) and not isinstance(node.ctx, _ast.Load):
            names.add(node.id)
        elif isinstance(node, _ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        else:
            names.add(node.arg if isinstance(node, _ast.arg) else getattr(node, "name", None))
    return names


def holder_of(name, is_called, paths):
    """The file that defines a name: not one that only imports it, or has a trial variable of that name."""
    for path in paths:
        if path not in scopes and name not in top_level_names(path):
            continue
        scope = load_file(path)
        for value in [names[name] for names in (scope, definitions[path]) if name in names]:
            is_function = is_called or name in BUILTINS and path != paths[0]
            if (callable(value) or not is_function) and not is_borrowed(name, value):
                module = getattr(value, "__module__", None) if callable(value) else None
                homes = [at for at, names in scopes.items() if names["__name__"] == module and names.get(name) is value]
                return (homes or [path])[0]
    return None


def top_level_names(path):
    try:
        return names_bound(nodes_in(tree_of(path), lambda node: not isinstance(node, (_ast.FunctionDef, _ast.ClassDef))))
    except (SyntaxError, ValueError):
        return ()


def is_own_module(module):
    return str(getattr(module, "__dict__", {}).get("__file__")).startswith(FOLDER + "/")


def is_borrowed(name, value):
    """Whether it is a library's function, class or module under its own name."""
    if isinstance(value, type(sys)):
        return not is_own_module(value)
    if not callable(value) or getattr(getattr(value, "__code__", None), "co_filename", None) in trees:
        return False
    modules = [module for module in [*sys.modules.values()] if getattr(module, "__dict__", {}).get(name) is value]
    return value is BUILTINS.get(name) or not all(map(is_own_module, modules))


def is_library(kind):
    if all(scope["__name__"] != kind.__module__ for scope in scopes.values()):
        return True
    module = sys.modules.get(kind.__module__)  # A file may have the name of a library's module.
    return not is_own_module(module) and getattr(module, kind.__name__, None) is kind


# Calling


class WrongSignature(Exception):
    pass


def perform(test, begin):
    step, scope, keywords = test.step, test.home, {}
    if test.error:
        raise test.error
    test.check_names()
    if step["kind"] == "code":
        scope["__test__"] = test
        before = dict(scope)
        exec(compile(test.rewritten(test.setup), TEST_FILE, "exec"), scope)
        for name, value in scope.items():
            if value is not before.get(name) and not is_library(type(value)):
                made[id(value)] = (name, value)
        is_call = isinstance(test.call.body, _ast.Call)
        node = test.rewritten(test.call).body
        begin()
        if not is_call:
            return '{"returns":%s,"args":[]}' % encode(evaluate(node, scope))
        # The outermost call is made here, so that its arguments can be read afterwards.
        function = evaluate(node.func, scope)
        node.func = GET_ARGUMENTS
        args, keywords = evaluate(node, scope)
    else:
        begin()
        args = [decode(arg) for arg in step["args"]]
        if "on" in step:
            target = next(it for name, it in made.values() if name == step["on"])
            function = getattr(test.owner(step["name"], target), step["name"])
        else:
            function = eval(compile(step["name"], TEST_FILE, "eval"), {name: test.value(name) for name in test.places})
    try:
        result = function(*args, **keywords)
    except TypeError as error:
        if error.__traceback__.tb_next is None and (code_of(function) or isinstance(function, type)):
            raise WrongSignature(function)
        raise
    if step["kind"] == "create":
        made[id(result)] = (step["as"], result)
    after = "[%s]" % ",".join(encode(arg) for arg in [*args, *keywords.values()])
    if result is None and not returns_values(function):
        return '{"args":%s}' % after
    return '{"returns":%s,"args":%s}' % (encode(result), after)


def evaluate(node, scope):
    return eval(compile(_ast.Expression(node), TEST_FILE, "eval"), scope)


def code_of(function):
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return getattr(function.__init__ if isinstance(function, type) else function, "__code__", None)


def returns_values(function):
    """Whether its None is an answer, as from a search that finds nothing."""
    code = code_of(function)
    if code is None or code.co_filename not in trees:
        return False
    for node in nodes_in(trees[code.co_filename], lambda node: not isinstance(node, _ast.expr)):
        if isinstance(node, _ast.FunctionDef) and (node.decorator_list or [node])[0].lineno == code.co_firstlineno:
            inside = nodes_in(node, lambda inner: not isinstance(inner, (_ast.FunctionDef, _ast.expr)))
            values = [inner.value for inner in inside if isinstance(inner, _ast.Return) and inner.value]
            return any(getattr(value, "value", True) is not None for value in values)
    return False


def failure(error):
    if isinstance(error, Missing):
        return '{"missing":%s,"defined":[],"borrowed":true}' % quote(error.args[0])
    if isinstance(error, WrongSignature):
        from inspect import signature

        return '{"signature":%s}' % quote("%s%s" % (error.args[0].__name__, signature(error.args[0])))
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename in (OWN_FILE, TEST_FILE):
        trace = trace.tb_next
    if trace is None and isinstance(error, (NameError, AttributeError)) and "'" in str(error):
        missing = str(error).split("'")[-2]
        names = [name for scope in scopes.values() for name in scope]
        owner = names if isinstance(error, NameError) else dir(getattr(error, "obj", None))
        defined = [name for name in owner if not name.startswith("__") and name != missing]
        return '{"missing":%s,"defined":%s}' % (quote(missing), texts(defined))
    inner = trace
    while inner and inner.tb_next:
        if inner.tb_next.tb_frame.f_code is watched_open.__code__:
            inner.tb_next = None
        inner = inner.tb_next
    if not isinstance(error, SystemExit):
        sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    elif not isinstance(error.code, (int, type(None))):
        print(error.code, file=sys.stderr)
    if isinstance(error, MemoryError):
        sys.stderr.flush()
        posix._exit(1)
    classes = [kind.__name__ for kind in type(error).__mro__[:-1]]
    return '{"raises":%s,"message":%s}' % (texts(classes), quote(describe(error).partition(": ")[2]))


def describe(error):
    try:
        return ("%s: %s" % (type(error).__name__, error))[:500]
    except BaseException:
        return type(error).__name__


# Values


class JsonOptions:
    strict, memo, parse_int = True, {}, int
    parse_float = parse_constant = float

    def __getattr__(self, hook):  # Versions differ in the hooks that they ask for.
        return None


def parse_json(text):
    return make_scanner(JsonOptions())(text, 0)[0]


def decode(value, as_key=False):
    if isinstance(value, list):
        items = [decode(item, as_key) if isinstance(item, (list, dict)) else item for item in value]
        return tuple(items) if as_key else items
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind == "map":
        return {decode(key, True): decode(item) for key, item in content}
    if kind == "set":
        return (frozenset if as_key else set)(decode(content, True))
    if kind == "tuple":
        return tuple(decode(content, as_key))
    return int(content) if kind == "int" else float(content)


def texts(items):
    return "[%s]" % ",".join(map(quote, items))


class TooLarge(Exception):
    pass


def encode(value):
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 8 * MAX_DEPTH))
    getattr(sys, "set_int_max_str_digits", id)(100_000)
    try:
        return Encoder().value(value)
    except TooLarge as error:
        return '{"opaque":"%s"}' % error
    except ValueError:
        return '{"opaque":"a number of over 100,000 digits"}'
    finally:
        sys.setrecursionlimit(limit)


class Fields(dict):
    """A library's value that is neither a number nor a collection."""


def read_numpy(value):
    kind = value.dtype.kind
    if kind in "mM" and value.dtype.name.endswith(("[ns]", "[ps]")):  # These would become integers.
        return value.astype(kind + "8[us]").tolist()
    plain = value.tolist()
    return (complex if kind == "c" else float)(value) if type(plain) is type(value) else plain


def read_column(column):
    """NaN, None, NA and NaT all mean that a value is missing."""
    is_missing = sys.modules["pandas"].isna
    plain = (int, str, bool)
    return [item if type(item) in plain or is_missing(item) is not True else None for item in column.tolist()]


def read_table(table):
    columns = [read_column(table.iloc[:, at]) for at in range(table.shape[1])]
    return Fields(columns=table.columns, index=table.index, values=columns)


def read_moment(moment):
    if moment.utcoffset() is not None:
        moment = moment.astimezone(sys.modules["datetime"].timezone.utc)
    return Fields(text=moment.isoformat())


def read_decimal(value):
    is_large = value.is_finite() and 15 < value.adjusted() < 100_000
    return int(value) if is_large and value == int(value) else float(value)


def read_fraction(value):
    try:
        return value.numerator if value.denominator == 1 else float(value)
    except OverflowError:
        return Fields(numerator=value.numerator, denominator=value.denominator)


# By package and class: what a library's value, or one of a subclass, is compared as.
READERS = {
    "builtins.complex": lambda value: Fields(real=float(value.real), imag=float(value.imag)),
    "decimal.Decimal": read_decimal,
    "fractions.Fraction": read_fraction,
    "datetime.datetime": read_moment,
    "datetime.date": lambda value: Fields(text=value.isoformat()),
    "datetime.time": lambda value: Fields(text=value.isoformat()),
    "datetime.timedelta": lambda value: Fields(seconds=value.total_seconds()),
    "pathlib.PurePath": lambda value: Fields(text=value.as_posix()),
    "enum.Enum": lambda value: Fields(name=value.name),
    "_io.StringIO": lambda value: None if value.closed else value.getvalue(),
    "re.Match": lambda value: Fields(span=value.span(), groups=(value.group(), *value.groups())),
    "uuid.UUID": lambda value: Fields(text=str(value)),
    "numpy.ndarray": read_numpy,
    "numpy.generic": read_numpy,
    "pandas.DataFrame": read_table,
    "pandas.Series": lambda value: Fields(index=value.index, values=read_column(value)),
    "pandas.Index": read_column,
    "pandas.ExtensionArray": read_column,
    "pandas.NAType": lambda value: None,
    "pandas.NaTType": lambda value: None,
    "torch.Tensor": lambda value: value.tolist(),
}


class Encoder:
    """Reads a value through the built-in types' own methods, so that a subclass cannot pose as another value."""

    def __init__(self):
        self.depths = {}
        self.left = MAX_VALUES
        self.described = set()

    def value(self, value):
        kind = type(value)
        if value is None or kind is bool:
            return {None: "null", True: "true", False: "false"}[value]
        if issubclass(kind, int):
            digits = int.__repr__(value)
            return digits if abs(int(digits)) <= MAX_SAFE else '{"int":"%s"}' % digits
        if issubclass(kind, float):
            text = float.__repr__(value)
            return '{"float":"%s"}' % text.replace("inf", "Infinity").replace("nan", "NaN")
        if issubclass(kind, str):
            return quote(value)
        if id(value) in made and id(value) not in self.depths:
            return self.made_object(value)
        if id(value) in self.depths:
            return '{"cycle":%d}' % (len(self.depths) - self.depths[id(value)])
        if len(self.depths) >= MAX_DEPTH:
            raise TooLarge("a value nested over %d levels deep" % MAX_DEPTH)
        self.depths[id(value)] = len(self.depths)
        text = self.compound(value, kind)
        del self.depths[id(value)]
        return text

    def made_object(self, value):
        """By its variable, and the first time also by its state, unless that is large."""
        name, state = quote(made[id(value)][0]), None
        if id(value) not in self.described:
            self.described.add(id(value))
            inner = Encoder()
            inner.described, inner.left, inner.depths = self.described, min(self.left, MAX_STATE), dict(self.depths)
            inner.depths[id(value)] = len(inner.depths)
            try:
                state = len(inner.depths) < MAX_DEPTH // 4 and inner.compound(value, type(value))
            except TooLarge:
                pass
        return '{"made":%s,"state":%s}' % (name, state) if state else '{"made":%s}' % name

    def compound(self, value, kind):
        for base, form in ((list, "%s"), (tuple, '{"tuple":%s}'), (set, '{"set":%s}'), (frozenset, '{"set":%s}')):
            if issubclass(kind, base):
                return form % self.items(base.__iter__(value))
        if issubclass(kind, dict):
            return '{"map":%s}' % self.pairs(dict.items(value))
        for base in kind.__mro__:
            read = READERS.get(str(base.__module__).partition(".")[0] + "." + base.__name__)
            if read and is_library(base):
                plain = read(value)
                name = kind.__name__ if base.__name__ in ("Enum", "PurePath") else base.__name__
                return self.record(name, plain.items()) if type(plain) is Fields else self.value(plain)
        if kind.__module__ in ("builtins", "collections", "array") and hasattr(kind, "__len__"):
            if hasattr(kind, "items"):
                return '{"map":%s}' % self.pairs(value.items())
            return ('{"set":%s}' if hasattr(kind, "isdisjoint") else "%s") % self.items(value)
        if issubclass(kind, type) or kind.__module__ == "builtins" and (callable(value) or kind is type(sys)):
            return '{"opaque":%s}' % quote("a " + ("class" if issubclass(kind, type) else kind.__name__))
        fields = self.fields(value, kind)
        if fields is None:
            return '{"opaque":%s}' % quote("a %s object" % kind.__name__)
        return self.record(kind.__name__, fields)

    def record(self, name, fields):
        return '{"object":%s,"fields":%s}' % (quote(name), self.pairs(fields))

    def fields(self, value, kind):
        """None for a library's object that does not show its value."""
        slots = [name for base in kind.__mro__ for name in getattr(base, "__slots__", ()) if name[:2] != "__"]
        fields = [*getattr(value, "__dict__", {}).items()]
        fields += [(name, getattr(value, name)) for name in slots if hasattr(value, name)]
        if isinstance(value, BaseException):
            fields += [("class", kind.__name__), ("args", value.args)]
        if not fields and hasattr(kind, "__next__") and not hasattr(kind, "fileno"):
            return [("items", self.take(value))]
        if not is_library(kind):
            inits = [code_of(base) for base in kind.__mro__ if is_library(base)]
            hidden = {name for code in inits if code for name in getattr(code, "co_names", ()) if name[0] == "_"}
            fields = [field for field in fields if field[0] not in hidden]
            return fields or ([] if kind.__repr__ is object.__repr__ else [("text", repr(value))])
        public = [field for field in fields if field[0][:1] != "_"]
        if public and len(public) == len(fields):
            return public
        # By custom, a repr in angle brackets does not hold the value.
        text = repr(value)
        return None if text[:1] == "<" or " at 0x" in text or "..." in text else [*public, ("text", text)]

    def take(self, items):
        taken = [item for _, item in zip(range(self.left + 1), items)]
        self.left -= len(taken)
        if self.left < 0:
            raise TooLarge("a value of over {:,} items".format(MAX_VALUES))
        return taken

    def items(self, items):
        items = self.take(items)
        if set(map(type, items)) == {int} and -MAX_SAFE <= min(items) and max(items) <= MAX_SAFE:
            return repr(items)
        return "[%s]" % ",".join([self.value(item) for item in items])

    def pairs(self, pairs):
        return "[%s]" % ",".join(["[%s,%s]" % (self.value(key), self.value(item)) for key, item in self.take(pairs)])
