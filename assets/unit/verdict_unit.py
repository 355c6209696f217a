# Runs a file of pytest or unittest tests in the sandbox: see src/program/unit/protocol.ts.
# The working folder holds the tests and the submission.
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    # main() sets these, once the submission's folder is off the path.
    import contextlib, re, time, traceback, unittest
    from typing import Any

    import verdict_gradescope as gradescope, verdict_guard as guard, verdict_loading as loading

    own: set[str]
    wanted: set[str]
    reply: Any

HOME = os.getcwd()
BUILD = __file__.rpartition("/")[0]
LONGEST_TEXT = 8000
STARTED = os.times().elapsed


def main(
    runner: str,
    test: str,
    folder: str,
    links: "list[list[str]]",
    modules: "list[str]",
    installed: "list[str]",
    tested: "list[str]",
    is_numbered: int,
) -> None:
    global contextlib, gradescope, guard, loading, own, re, reply, time, traceback, unittest, wanted
    mark, *ids = sys.stdin.read().split("\n")[:-1]
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    wanted = set(ids)
    own = {os.path.join(top, path) for path in modules for top in (HOME, BUILD)}
    # No module of the submission may stand in for one that the framework imports.
    sys.path[:] = [path for path in sys.path if not path.startswith(BUILD)] + installed
    import contextlib, json, math, re, time, traceback, unittest  # noqa: F401

    if runner == "pytest":
        import ast, pdb, pytest  # noqa: F401
        from _pytest.assertion import rewrite

        # A pytest that is too old for this Python imports well, and fails here.
        rewrite.rewrite_asserts(ast.parse("assert 1"), b"assert 1")
        rewrite.rewrite_asserts = with_guard(rewrite.rewrite_asserts)
    names = ["verdict_" + name for name in ("loading", "equality", "gradescope", "guard")]
    loading, _, gradescope, guard = (load(name, "%s/%s.py" % (BUILD, name)) for name in names)
    loading.FOLDER = HOME
    reply = replier(mark, json.dumps, json.encoder.encode_basestring_ascii, guard.suspicions)
    del mark
    gradescope.install()
    # A test file may end with this call, and have no "if __name__" around it.
    unittest.main = lambda *_, **__: None  # type: ignore
    reply(stage="started")
    prepare_imports(test, modules)
    prepare_folder(folder, links, modules)
    sys.argv = [test]
    guard.install(HOME, own, tested)
    guard.watch(globals())
    # The submission cannot import any of ours.
    _harness = [sys.modules.pop(name) for name in names + ["__main__"]]
    sys.modules["__main__"] = type(sys)("__main__")
    has_failed = False
    if runner == "pytest":
        has_failed = run_pytest(test)
    else:
        run_unittest(test, is_numbered)
    reply(stage="done")
    os._exit(has_failed)


def replier(mark: str, dumps: "Any", quote: "Any", suspicions: "Any") -> "Any":
    output = open(os.dup(1), "w")

    def reply(**fields: "Any") -> None:
        for stream in (sys.__stdout__, sys.__stderr__):
            if stream and not stream.closed:
                stream.flush()
        for kind, what in suspicions() if "status" in fields else ():
            output.write('\n%s {"suspect":"%s","what":%s}\n' % (mark, kind, quote(what)))
        output.write("\n%s %s\n" % (mark, dumps(fields)))
        output.flush()

    return reply


def with_guard(rewrite_asserts: "Any") -> "Any":
    """After pytest's own changes, so that its messages quote the tests as they were written."""

    def rewrite(tree: "Any", source: "Any", path: "Any" = None, *rest: "Any") -> None:
        rewrite_asserts(tree, source, path, *rest)
        guard.guarded(tree, str(path))

    return rewrite


def load(name: str, path: str) -> "Any":
    from importlib.util import module_from_spec, spec_from_file_location

    spec: Any = spec_from_file_location(name, path)
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def prepare_folder(folder: str, links: "list[list[str]]", modules: "list[str]") -> None:
    """Tests may run the submission as a command. `links` are the starter's dependencies, and where they lie."""
    os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    for path in modules:
        with contextlib.suppress(OSError):
            os.chmod(path, 0o755)
    for path, target in links:
        with contextlib.suppress(OSError):
            os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
            os.symlink(target, path)
    os.chdir(folder)


def prepare_imports(test: str, modules: "list[str]") -> None:
    """The submission loads as it does for a call, so that a prompt at its top level does not stop the tests."""
    from importlib.machinery import SourceFileLoader

    folders = [os.path.dirname(os.path.join(HOME, path)) for path in [test, "."] + modules]
    # A module in one of the submission's packages must not hide a library's of the same name.
    sys.path[:] = dict.fromkeys(folders[:2] + sys.path + folders[2:])
    with open(test, errors="replace") as file:
        imported = re.findall(r"^\s*(?:from|import)\s+(\w+)", file.read(), re.M)
    for name in imported:
        # An exercise may be called queue or calendar.
        if name + ".py" in modules:
            sys.modules.pop(name, None)

    source_to_code = SourceFileLoader.source_to_code

    def compile_guarded(loader: "Any", source: "Any", path: str, *args: "Any", **keywords: "Any") -> "Any":
        if guard.is_teachers(path):
            source = guard.guarded(compile(source, path, "exec", guard.ast.PyCF_ONLY_AST, True), path)
        return source_to_code(loader, source, path, *args, **keywords)

    exec_module = SourceFileLoader.exec_module
    keyboard = loading.Input(sys.stdin)

    def holds_tests(module: "Any") -> bool:
        path: Any = guard.fields_of(module).get("__file__")
        return guard.is_teachers(path) and path.endswith(("/" + test, "/conftest.py"))

    def exec_own(loader: "Any", module: "Any") -> None:
        if os.path.abspath(loader.path) not in own:
            return exec_module(loader, module)
        # A test that imports a script, to run it on input of its own making, gets Python's own behaviour.
        stdin, is_outermost = sys.stdin, sys.stdin is not keyboard
        is_real = not is_outermost or stdin is sys.__stdin__ or type(stdin).__name__ == "DontReadFromInput"
        if Test.has_begun and not (is_real and type(input) is type(len)) or module.__name__ == "__main__":
            return exec_module(loader, module)
        loading.Input.is_loading, sys.stdin = True, keyboard
        try:
            with guard.unchanged([vars(each) for each in list(sys.modules.values()) if holds_tests(each)]):
                loading.run_file(loader.path, module)
        finally:
            if is_outermost:
                loading.Input.is_loading, sys.stdin = False, stdin

    SourceFileLoader.exec_module, SourceFileLoader.source_to_code = exec_own, compile_guarded  # type: ignore


class Test:
    """One test, from its beginning to its reply. Of several failures, as with subtests, the first counts."""

    has_begun = False
    result: "dict[str, Any] | None"

    def __init__(self, id: str, function: "Any", owner: "Any", name: "str | None" = None) -> None:
        self.id, self.name, self.function, self.owner, self.result = id, name or id, function, owner, None
        Test.has_begun = True
        del gradescope.scores[:]
        times = os.times()
        reply(begin=id, cpuMs=sum(times[:4]) * 1000, wallMs=(times.elapsed - STARTED) * 1000)
        self.start = time.process_time(), time.perf_counter()

    def note(self, result: "dict[str, Any]") -> None:
        if self.result is None or self.result["status"] == "passed":
            self.result = result

    def end(self) -> None:
        marked: Any = lambda name: getattr(self.function, "__%s__" % name, None)
        result = self.result or {"status": "skipped"}
        if marked("hide_errors") and result["status"] != "passed":
            result.update(message=str(marked("hide_errors")), trace="")
        weight = None if marked("weight") is None else float(marked("weight"))
        reply(
            id=self.id,
            name=self.name.replace(HOME + "/", ""),
            cpuMs=max(0, time.process_time() - self.start[0]) * 1000,
            wallMs=max(0, time.perf_counter() - self.start[1]) * 1000,
            weight=weight,
            hidden=(marked("visibility") or getattr(self.owner, "__visibility__", None)) not in (None, "visible"),
            share=min(1, max(0, gradescope.scores[-1] / weight)) if gradescope.scores and weight else None,
            **result,
        )


def failure(error: BaseException, is_assertion: bool = False) -> "dict[str, str]":
    is_assertion = is_assertion or isinstance(error, AssertionError)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(HOME + "/")]
    said = traceback.format_exception_only(type(error), error)
    message = (str(error) if is_assertion else said[-1]).strip()
    if not message and frames:
        message = frames[-1].line or ""
    if loading.skipped and isinstance(error, (NameError, ImportError, AttributeError)):
        message += " (skipped while loading: %s)" % loading.skipped[0]
    trace = "".join(["Traceback (most recent call last):\n"] + traceback.format_list(frames[-30:]) + said)
    cut = lambda text: text.replace(HOME + "/", "")[:LONGEST_TEXT]
    return {"status": "failed" if is_assertion else "raised", "message": cut(message), "trace": cut(trace)}


def is_from_submission(error: "Any") -> bool:
    return error and any(frame.f_code.co_filename in own for frame, _ in traceback.walk_tb(error.__traceback__))


def run_unittest(path: str, is_numbered: int) -> None:
    parts = path[:-3].split("/")
    is_in_package = os.path.exists(os.path.join(HOME, os.path.dirname(path), "__init__.py")) and len(parts) > 1
    name = ".".join(parts) if is_in_package else parts[-1]
    name_of = lambda case: case.id().replace(name + ".", "", 1).replace(HOME + "/", "").replace("\n", " ")
    method_of = lambda case: getattr(case, getattr(case, "_testMethodName", ""), None)
    numbers: dict[int, str] = {}
    id_of = lambda case: numbers.get(id(case)) or name_of(case)

    def cases_in(suite: "Any") -> "Any":
        for item in suite:
            yield from cases_in(item) if isinstance(item, unittest.TestSuite) else [item]

    class Result(unittest.TestResult):
        test: "Any" = None

        def startTest(self, case: "Any") -> None:
            self.test = Test(id_of(case), method_of(case), case, name_of(case))

        def stopTest(self, case: "Any") -> None:
            self.test.end()
            self.test = None

        def note(self, case: "Any", result: "dict[str, Any]") -> None:
            if self.test:
                return self.test.note(result)
            # Its description is as "setUpClass (module.Class)".
            scope = str(case).rpartition("(")[2].rstrip(")")[len(name) + 1 :]
            reply(id=scope and scope + ".", scope=True, **result)

        def addSuccess(self, case: "Any") -> None:
            self.note(case, {"status": "passed"})

        def addError(self, case: "Any", error: "Any") -> None:
            self.note(case, failure(error[1]))

        addFailure = addError  # type: ignore[assignment]

        def addSubTest(self, case: "Any", subtest: "Any", error: "Any") -> None:
            if error:
                result = failure(error[1])
                result["message"] = subtest.id()[len(case.id()) :].strip() + " " + result["message"]
                self.note(case, result)

        def addSkip(self, case: "Any", reason: str) -> None:
            # A subtest that the teacher skips leaves the others to decide.
            is_subtest = hasattr(case, "test_case") and not is_from_submission(sys.exc_info()[1])
            self.note(case, {"status": "passed"} if is_subtest else {"status": "skipped", "message": reason})

        def addExpectedFailure(self, case: "Any", error: "Any") -> None:
            self.note(case, {"status": "skipped", "message": "it is expected to fail"})

        def addUnexpectedSuccess(self, case: "Any") -> None:
            self.note(case, {"status": "failed", "message": "it was expected to fail"})

    try:
        module = load(name, os.path.join(HOME, path))
        cases = list(cases_in(unittest.defaultTestLoader.loadTestsFromModule(module)))
    except BaseException as error:
        return reply(id="", scope=True, **failure(error))
    teachers = [case for case in cases if is_numbered and not guard.is_submissions(method_of(case))]
    numbers.update((id(case), "#%d" % number) for number, case in enumerate(teachers, 1))
    guard.watch(vars(module))
    reply(stage="loaded")
    unittest.TestSuite(case for case in cases if not wanted or id_of(case) in wanted).run(Result())


def run_pytest(path: str) -> bool:
    """True if pytest says that the run failed."""
    import pytest

    known = {}
    counts: dict[str, int] = {}

    def identity_of(item: "Any") -> "tuple[str, str]":
        """Its id and name. The id is its function and its place among that function's cases: a conftest.py may
        change a node's id, and a case's label may be made from the submission's objects."""
        if id(item) not in known:
            classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
            function = ".".join(classes + [getattr(item, "originalname", None) or item.name]).replace("\n", " ")
            counts[function] = counts.get(function, 0) + 1
            known[id(item)] = "%s#%d" % (function, counts[function]), ".".join(classes + [item.name]), item
        return known[id(item)][:2]

    class Plugin:
        test: "Any" = None

        @pytest.hookimpl(hookwrapper=True)
        def pytest_load_initial_conftests(self, parser: "Any", args: "list[str]") -> "Any":
            yield
            # addopts may hold the options of a plugin that is missing or turned off, such as --cov.
            unknown = parser.parse_known_and_unknown_args(args)[1]
            args[:] = [word for word in args if word not in unknown]

        def pytest_configure(self, config: "Any") -> None:
            config.args[:] = [os.path.join(HOME, path)]

        def pytest_exception_interact(self, node: "Any", call: "Any", report: "Any") -> None:
            if report.when == "collect":
                error = call.excinfo.value
                reply(id="", scope=True, **failure(error.__cause__ or error))

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_itemcollected(self, item: "Any") -> "Any":
            identity_of(item)
            yield

        @pytest.hookimpl(trylast=True)
        def pytest_collection_modifyitems(self, items: "Any") -> None:
            items[:] = [item for item in items if not wanted or identity_of(item)[0] in wanted]
            for module in {getattr(item, "module", None) for item in items} - {None}:
                guard.watch(vars(module))
            reply(stage="loaded")

        @pytest.hookimpl(tryfirst=True)
        def pytest_fixture_setup(self, fixturedef: "Any") -> None:
            guard.note_extension(fixturedef.func, "fixture " + fixturedef.argname)

        def pytest_plugin_registered(self, plugin: "Any", manager: "Any") -> None:
            for hook in manager.get_hookcallers(plugin) or ():
                for each in hook.get_hookimpls():
                    guard.note_extension(each.function, "hook " + hook.name)

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_protocol(self, item: "Any") -> "Any":
            key, name = identity_of(item)
            self.test = Test(key, getattr(item, "obj", None), getattr(item, "cls", None), name)
            # pytest.exit() and KeyboardInterrupt end the whole run, and so the process.
            if (yield).excinfo:
                os._exit(1)
            self.test.end()

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, call: "Any") -> "Any":
            report = (yield).get_result()
            error = call.excinfo and call.excinfo.value
            if report.failed and error:
                self.test.note(failure(error, isinstance(error, pytest.fail.Exception)))
            elif report.failed:
                self.test.note({"status": "failed", "message": report.longreprtext[:LONGEST_TEXT]})
            elif report.skipped and (not hasattr(report, "context") or is_from_submission(error)):
                self.test.note({"status": "skipped", "message": str(error or "")})
            elif report.when == "call":
                self.test.note({"status": "passed"})

        def pytest_runtest_logreport(self, report: "Any") -> None:
            if report.failed:
                self.test.note({"status": "failed", "message": report.longreprtext[-LONGEST_TEXT:]})

    off = [
        "-pno:" + name
        for name in ("cacheprovider", "randomly", "random_order", "faulthandler", "xdist", "pytest_forked")
    ]
    flags = ["-qq", "--capture=tee-sys", "--tb=no", "--no-header", "--no-summary", "--maxfail=0"]
    code = pytest.main([os.path.join(HOME, path), "--rootdir", HOME, "--confcutdir", HOME] + off + flags, [Plugin()])
    if code in (3, 4):
        os._exit(1)
    return bool(code == 1)
