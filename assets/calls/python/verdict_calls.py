# Makes a test's calls on a Python submission, in the sandbox: see src/program/calls/protocol.ts.
# The harness imports only what is built in, since json and ast alone would double the time of a run.
import _ast
import _frozen_importlib_external as importing
import builtins
import posix
import sys

from verdict_leetcode import SolutionMethods, implicit_names
from verdict_loading import BUILTINS, FOLDER, Input, code_of, describe, flush, is_library, load_file, nodes_in, opened
from verdict_loading import restore_files, restore_functions, run_file, scopes, skipped, statements_of, trees
from verdict_loading import implicit, notebooks, watched_open
from verdict_names import TEST_FILE, Missing, Test, WrongSignature, linked
from verdict_nodes import declares_list, takes_list_for_node
from verdict_values import decode, encode, made, parse_json, quote, texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OWN_FILE = sys._getframe().f_code.co_filename
READ_CALLERS_NAMES = ("eval", "exec", "globals", "locals")
GET_ARGUMENTS = compile("lambda *a, **k: (a, k)", TEST_FILE, "eval", _ast.PyCF_ONLY_AST).body  # type: ignore[attr-defined]


def main(files: "list[str]", pasted: "list[str]", imports: "dict[str, str]") -> None:
    prepare(files[0], pasted, imports)
    globals().get("mark_warm_start", int)()
    _harness, sys.modules["__main__"] = sys.modules["__main__"], type(sys)("__main__")
    if notebooks and sys.argv[1:]:
        notebooks.module_of("verdict_forks").serve(lambda: load_entry(files[0]), *sys.argv[1:])
    line = b""
    while not line.endswith(b"\n"):
        line += posix.read(0, 1)
    mark, length = line.decode().split()
    request = bytearray()
    while len(request) < int(length):
        request += posix.read(0, int(length) - len(request))
    steps = parse_json(request.decode())
    output = open(posix.dup(1), "wb")

    def reply(text: str) -> None:
        flush(sys.stdout, sys.__stdout__, sys.stderr, sys.__stderr__, *opened)
        output.write(("\n%s %s\n" % (mark, text)).encode())
        output.flush()

    errors = posix.dup(2)
    posix.dup2(1, 2)  # What loading prints there is dropped with the rest.
    if not scopes:
        load_entry(files[0])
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


def prepare(entry: str, pasted: "list[str]", imports: "dict[str, str]") -> None:
    """Compiles the entry, which warm runs then share. A compiler may import, so the hand-in is off the path."""
    path = sys.path[:]
    sys.path[:] = [folder for folder in path if not folder.startswith(FOLDER)]
    try:
        statements_of(FOLDER + "/" + entry)
        for name in pasted:
            implicit[FOLDER + "/" + name] = implicit_names(FOLDER + "/" + name, imports)
    except Exception:
        pass  # Loading meets it again.
    sys.path[:] = path


def load_entry(entry: str) -> None:
    loaders: Any = importing.SourceFileLoader
    exec_module = loaders.exec_module
    loaders.exec_module = lambda loader, module: (
        run_file(loader.path, module) if loader.path.startswith(FOLDER + "/") else exec_module(loader, module)
    )
    sys.path.insert(0, (FOLDER + "/" + entry).rpartition("/")[0])
    sys.argv = [entry]
    sys.stdin = Input(sys.__stdin__)
    builtins.open = BUILTINS["open"] = watched_open
    load_file(FOLDER + "/" + entry)
    flush(sys.stdout, sys.__stdout__, sys.stderr, sys.__stderr__, *opened)


def load(files: "list[str]", steps: "list[dict[str, Any]]") -> "list[Test]":
    """Loads each other file that defines a name which a step uses."""
    paths = [FOLDER + "/" + path for path in files]
    tests = [Test(step) for step in steps]
    for test in tests:
        test.find_names(paths)
    for path in scopes:
        restore_functions(path, {name for test in tests for name in test.used if name not in test.called})
    restore_files()
    Input.is_loading = False
    sys.stdin = sys.__stdin__
    return tests


def perform(test: "Test", begin: "Any") -> str:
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
        node = test.call.body
        is_call = isinstance(node, _ast.Call) and getattr(node.func, "id", None) not in READ_CALLERS_NAMES
        node = test.rewritten(test.call).body
        begin()
        if not is_call:
            return '{"returns":%s,"args":[]}' % encode(evaluate(node, scope))
        # The outermost call is made here, so that its arguments can be read afterwards.
        function = evaluate(node.func.args[0], scope)
        node.func = GET_ARGUMENTS
        args, keywords = evaluate(node, scope)
    else:
        begin()
        args = [decode(arg) for arg in step["args"]]
        if "on" in step:
            target = next(it for name, it in made.values() if name == step["on"])
            function = getattr(test.owner(step["name"], target), step["name"])
        elif step["name"].rpartition(".")[0] == "Solution" and "Solution" in test.places:
            function = SolutionMethods(test.value("Solution"))[step["name"].rpartition(".")[2]]
        else:
            function = eval(compile(step["name"], TEST_FILE, "eval"), {name: test.value(name) for name in test.places})
    types = test.node_types(function)
    args = linked(function, args, types)
    try:
        result = function(*args, **keywords)
    except TypeError as error:
        is_at_call = error.__traceback__ and error.__traceback__.tb_next is None
        if is_at_call and (code_of(function) or isinstance(function, type)):
            raise WrongSignature(function) from None
        raise
    except AttributeError as error:
        if not any(types[:-1]) and takes_list_for_node(error, function, [*args, *keywords.values()]):
            raise WrongSignature(function, "annotation") from None
        raise
    if step["kind"] == "create":
        made[id(result)] = (step["as"], result)
    after = "[%s]" % ",".join(encode(arg) for arg in [*args, *keywords.values()])
    if result is None and not returns_values(function):
        return '{"args":%s}' % after
    declared = '"type":"%s",' % types[-1].name if types[-1] else ""
    if "helpers" not in step and not declared and declares_list(function):
        declared = '"type":"list",'
    return '{"returns":%s,%s"args":%s}' % (encode(result), declared, after)


def evaluate(node: "Any", scope: "dict[str, Any]") -> "Any":
    return eval(compile(_ast.Expression(node), TEST_FILE, "eval"), scope)


def returns_values(function: "Any") -> bool:
    """Whether its None is an answer, as from a search that finds nothing."""
    code = code_of(function)
    if code is None or code.co_filename not in trees:
        return False
    for node in nodes_in(trees[code.co_filename], lambda node: not isinstance(node, _ast.expr)):
        if isinstance(node, _ast.FunctionDef) and first_line(node) == code.co_firstlineno:
            inside = nodes_in(node, lambda inner: not isinstance(inner, (_ast.FunctionDef, _ast.expr)))
            values = [inner.value for inner in inside if isinstance(inner, _ast.Return) and inner.value]
            return any(getattr(value, "value", True) is not None for value in values)
    return False


def first_line(function: "Any") -> int:
    return (function.decorator_list or [function])[0].lineno


def failure(error: BaseException) -> str:
    if isinstance(error, Missing):
        return '{"missing":%s,"defined":[],"borrowed":true}' % quote(error.args[0])
    if isinstance(error, WrongSignature):
        from inspect import signature

        function, *cause = error.args
        why = ',"uncallable":true,"nodes":%s' % quote(cause[0]) if cause else ""
        return '{"signature":%s%s}' % (quote("%s%s" % (getattr(function, "__name__", ""), signature(function))), why)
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
