# Scores otter's questions as otter does, and stands in for it, installed or not.
import ast
import doctest
import inspect
import sys
import textwrap
from types import ModuleType
from typing import Any


class Notebook:
    """The harness runs each check, so the notebook's own calls do nothing."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return lambda *_, **__: None


def test_case(name: Any = None, points: Any = None, hidden: bool = False, *_: Any, **more: Any) -> Any:
    about = {"points": points, "hidden": hidden, "failure": more.get("failure_message"), "form": "function"}
    return lambda function: Case(about, function=function)


class Case(dict):
    pass


def install() -> None:
    files = sys.modules["otter.test_files"] = ModuleType("otter.test_files")
    otter = sys.modules["otter"] = ModuleType("otter")
    vars(files).update(test_case=test_case)
    vars(otter).update(Notebook=Notebook, test_files=files, __path__=[])


def tests_of(question: Any, cases: Any, compile_guarded: Any) -> "list[dict[str, Any]]":
    """Each has a `name`, `points`, `hidden` and its `cases`."""
    if question["source"]:
        question, cases = read_file(question, compile_guarded)
    worths = points_of(question.get("points"), [case.get("points") for case in cases])
    tests = [dict(case, points=worth, cases=[case]) for case, worth in zip(cases, worths)]
    if not question.get("whole") or not cases:
        return tests
    return [dict(name=question["name"], points=sum(worths), hidden=any(it["hidden"] for it in cases), cases=cases)]


def read_file(question: Any, compile_guarded: Any) -> Any:
    scope: "dict[str, Any]" = {}
    exec(compile_guarded(question["source"], question["name"], "exec"), scope)
    cases: Any = [value for value in scope.values() if isinstance(value, Case)]
    about = scope if cases else scope["test"]
    for suite in about.get("suites", ()):
        for case in suite["cases"]:
            cases.append(dict(case, form="doctest", source=case["code"], failure=case.get("failure_message")))
    # The hidden cases cannot be cut out of a file, so they make all of it secret.
    hidden = any(case.get("hidden", True) for case in cases)
    cases = [dict(case, name="%s - %d" % (question["name"], at), hidden=hidden) for at, case in enumerate(cases, 1)]
    return dict(question, points=about.get("points"), whole=about.get("all_or_nothing")), cases


def points_of(total: Any, stated: "list[Any]") -> "list[float]":
    """Cases with no points of their own share what is left. A question with no points at all is worth 1."""
    if isinstance(total, list):
        total, stated = None, (total + stated[len(total) :])[: len(stated)]
    if isinstance(total, dict):
        total = total["each"] * len(stated)
    given = sum(points or 0 for points in stated)
    left = max(0, (given or 1 if total is None else total) - given)
    return [left / stated.count(None) if points is None else points for points in stated]


def check(case: Any, scope: "dict[str, Any]", compile_guarded: Any) -> "str | None":
    """Why the case fails, if it does. It raises what the case's code raises."""
    if case["form"] == "function":
        function = case.get("function")
        if not function:
            # The cell may go on to call it.
            definition: Any = ast.parse(case["source"]).body[0]
            own: "dict[str, Any]" = {}
            exec(compile_guarded(ast.unparse(definition), case["name"], "exec"), own)
            function = own[definition.name]
        function(
            **{name: scope if name == "env" else scope.get(name) for name in inspect.signature(function).parameters}
        )
        return None
    text = textwrap.dedent(case["source"]) if case["form"] == "doctest" else as_doctest(case)
    faults: "list[Any]" = []

    class Runner(doctest.DocTestRunner):
        def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
            texts = example.source.strip(), got.strip() or "nothing", example.want.strip() or "nothing"
            faults.append("%s gave %s, but should give %s" % texts)

        def report_unexpected_exception(self, out: Any, test: Any, example: Any, error: Any) -> None:
            faults.append(error[1])

    vars(doctest)["compile"] = compile_guarded
    Runner(verbose=False).run(doctest.DocTestParser().get_doctest(text, scope, case["name"], None, None))
    if faults and isinstance(faults[0], BaseException):
        raise faults[0]
    return faults[0] if faults else None


def as_doctest(case: Any) -> str:
    """A master notebook's cell should give the output that was saved with it."""
    statements = [ast.unparse(node).strip().replace("\n", "\n... ") for node in ast.parse(case["source"]).body]
    return "".join(">>> %s\n" % statement for statement in statements) + (case["output"] if statements else "")
