# Runs a student's notebook once, with the teacher's otter or nbgrader tests among its cells.
# See src/program/unit/protocol.ts, and src/judge/graders/unit/resume.ts for its arguments.
import ast
import io
import itertools
import json
import linecache
import os
import re
import sys
import time
import traceback
from types import ModuleType
from typing import Any

import verdict_notebook as notebooks

HOME = os.getcwd()
LONGEST_TEXT = 8000
TOO_SLOW = "ran out of time"
ENDINGS = {"cpu": TOO_SLOW, "wall": TOO_SLOW, "memory": "ran out of memory", "output": "printed too much"}


class Stopped(BaseException):
    """An earlier pass ended in this statement."""


class Stream(io.TextIOBase):
    """As in Jupyter, what a cell prints is kept with it."""

    encoding, text = "utf-8", ""

    def __init__(self, number: int) -> None:
        self.number = number

    def write(self, text: str) -> int:
        if len(self.text) < LONGEST_TEXT:
            self.text += text[:LONGEST_TEXT]
        return len(text)

    def fileno(self) -> int:
        return self.number


def main() -> None:
    with open(notebooks.FOLDER + "/verdict_cells.json") as file:
        plan = json.load(file)
    mark, *ids = sys.stdin.read().split("\n")[:-1]
    one = Pass(plan, mark, set(ids))
    one.reply(stage="started")
    one.reply(stage="loaded")
    for one.step, step in enumerate(plan["steps"]):
        one.statements = itertools.count()
        one.perform(step)
        if ids and not one.wanted:
            break
    one.reply(stage="done")
    os._exit(0)


class Pass:
    step = 0
    statements: Any

    def __init__(self, plan: Any, mark: str, wanted: "set[str]") -> None:
        self.plan, self.mark, self.wanted, self.wants_all = plan, mark, wanted, not wanted
        self.limit_ms = int(sys.argv[1])
        self.stops = dict(stop.split("=") for stop in sys.argv[2:])
        self.stopped: "list[str]" = []
        self.raised: "list[tuple[str, str]]" = []
        self.unimported: "list[str]" = []
        self.path = os.path.join(HOME, plan["notebook"] or "verdict_cells.json")
        with notebooks.only_libraries():
            import unittest  # noqa: F401 (the guard watches it)

            for name in ("verdict_loading", "verdict_equality"):
                sys.modules[name] = notebooks.module_of(name)
        self.guard, self.otter = notebooks.module_of("verdict_guard"), notebooks.module_of("verdict_otter")
        self.otter.install()
        sys.path[:] = [os.path.dirname(self.path)] + [it for it in sys.path if not it.startswith(notebooks.FOLDER)]
        sys.argv = ["ipykernel_launcher.py"]
        # Its data lies beside it, or else beside the teacher's copy.
        homes = [os.path.dirname(os.path.join(HOME, path)) for path in (plan["test"], self.path)]
        sys.path.append(homes[0])
        os.chdir(next((home for home in homes if home != HOME and len(os.listdir(home)) > 1), HOME))
        self.output, self.places = open(os.dup(1), "w"), os.dup(2)
        for number in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
        self.stdout, self.stderr = sys.stdout, sys.stderr = Stream(1), Stream(2)
        self.harness, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        self.scope = vars(sys.modules["__main__"])
        self.guard.install(HOME, {os.path.join(HOME, path) for path in plan["modules"]}, [])
        self.guard.watch(globals())
        self.guard.watch(vars(self.otter))
        self.since = time.process_time()
        notebooks.shell.before_statement = self.arrive

    def reply(self, **fields: Any) -> None:
        self.output.write("\n%s %s\n" % (self.mark, json.dumps(fields)))
        self.output.flush()

    def arrive(self) -> None:
        place = "%d.%d" % (self.step, next(self.statements))
        if place in self.stops:
            raise Stopped(ENDINGS.get(self.stops[place], "ended the process"))
        os.write(self.places, b"at %s\n" % place.encode())

    def perform(self, step: Any) -> None:
        kind = step.get("kind")
        if kind is None:
            errors = self.run_cell(step["source"], self.path, step["line"])
            self.stopped += ["cell %d %s" % (step["number"], it) for it in errors if isinstance(it, Stopped)]
            missing = [it for it in errors if isinstance(it, ModuleNotFoundError)]
            self.unimported += ["cell %d failed: %s" % (step["number"], it) for it in missing]
            for error in errors[:1]:
                self.raised.append((step["source"], "cell %d raised %s" % (step["number"], type(error).__name__)))
        elif kind == "locked":
            self.run_cell(step["source"], self.teachers(step["source"], "locked cell"))
        elif kind == "manual" and self.wants_all:
            self.reply(id=step["name"], status="skipped")
        elif kind == "test":
            self.run_test(step, self.test_cell)
        elif kind == "question":
            cases = [case for case in self.plan["steps"] if case.get("question") == step["name"]]
            for test in self.otter.tests_of(step, cases, self.compile_guarded):
                self.run_test(test, self.otter_cases)

    def run_cell(self, source: str, path: str, line: int = 1) -> "list[BaseException]":
        self.seed()
        return notebooks.shell.run(source, path, line, self.scope)

    def seed(self) -> None:
        try:
            exec(self.plan["seeding"], self.scope)
        except ImportError:
            pass

    def teachers(self, source: str, name: str) -> str:
        """A path under which traces can quote this code."""
        path = "%s/%s [%s]" % (HOME, self.plan["test"], name)
        linecache.cache[path] = (len(source), None, source.splitlines(True), path)
        return path

    def compile_guarded(self, source: str, name: str, mode: str, *_: Any) -> Any:
        path = self.teachers(source, name)
        return compile(self.guard.guarded(ast.parse(source, path, mode), path), path, mode)

    def run_test(self, test: Any, judge: Any) -> None:
        """A test that is not asked for still runs, since later cells may use what it leaves."""
        name = test["name"]
        is_wanted = self.wants_all or name in self.wanted
        self.wanted.discard(name)
        start, wall_start = time.process_time(), time.perf_counter()
        # Every reply renews the time limit.
        self.reply(**{"begin": name, "cpuMs": start * 1000, "wallMs": 0} if is_wanted else {"stage": "loaded"})
        self.stdout.text = self.stderr.text = ""
        result = judge(test)
        suspicions = self.guard.suspicions()
        # The cells before it count up to a point, so that the reference's set a time limit which leaves room for them.
        cells_ms = min((start - self.since) * 1000, self.limit_ms * 0.8)
        self.since = time.process_time()
        if not is_wanted:
            return self.reply(stage="loaded")
        if self.stopped and result["status"] in ("failed", "raised"):
            result["message"] = "%s (before it, %s)" % (result["message"].split("\n\n")[0][:200], self.stopped[-1])
            result["status"] = "timeout" if self.stopped[-1].endswith(TOO_SLOW) else result["status"]
        elif self.unimported and result["status"] in ("failed", "raised"):
            result["message"] = "%s (before it, %s)" % (result["message"].split("\n\n")[0][:200], self.unimported[0])
        elif result.get("message", "").startswith("NameError: name '"):
            # A name is often undefined because the cell that defines it failed.
            word = r"\b%s\b" % re.escape(result["message"].split("'")[1])
            why = next((said for source, said in self.raised if re.search(word, source)), None)
            result["message"] += " (before it, %s)" % why if why else ""
        for kind, what in suspicions:
            self.reply(suspect=kind, what=what)
        self.output.write(self.stdout.text.encode(errors="replace").decode())
        times = {
            "cpuMs": max(cells_ms, (self.since - start) * 1000),
            "wallMs": (time.perf_counter() - wall_start) * 1000,
        }
        self.reply(id=name, weight=test["points"], hidden=test["hidden"], **times, **result)

    def test_cell(self, test: Any) -> "dict[str, Any]":
        """As nbgrader's determine_grade() has it."""
        shell, path = notebooks.shell, self.teachers(test["source"], test["name"])
        guarding = self.guard.Guarding(path[len(HOME) + 1 :])
        shell.ast_transformers.append(guarding)
        errors = self.run_cell(test["source"], path)
        shell.ast_transformers[:] = [each for each in shell.ast_transformers if each is not guarding]
        if errors:
            return failure(errors[0])
        if self.stderr.text:
            message = "it wrote to standard error, which nbgrader takes for a failure: " + self.stderr.text
            return {"status": "failed", "message": message}
        try:
            earned = float(repr(shell.result))
        except Exception:
            earned = -1
        if not 0 <= earned < test["points"]:
            return {"status": "passed"}
        if earned == 0:
            return {"status": "failed", "message": "the test cell gave it no points"}
        return {"status": "passed", "share": earned / test["points"]}

    def otter_cases(self, test: Any) -> "dict[str, Any]":
        for case in test["cases"]:
            try:
                self.arrive()
                self.seed()
                why = self.otter.check(case, self.scope, self.compile_guarded)
                result = why and {"status": "failed", "message": why[:LONGEST_TEXT]}
            except BaseException as error:
                result = failure(error)
            if result:
                return dict(result, message=" ".join(filter(None, [result["message"], case.get("failure")])))
        return {"status": "passed"}


def failure(error: BaseException) -> "dict[str, str]":
    if isinstance(error, Stopped):
        message = "MemoryError" if "memory" in str(error) else "it %s" % error
        return {"status": "timeout" if str(error) == TOO_SLOW else "raised", "message": message}
    cut = lambda text: text.replace(HOME + "/", "")[:LONGEST_TEXT]
    trace = cut(notebooks.trace_of(error))
    if not isinstance(error, AssertionError):
        said = traceback.format_exception_only(type(error), error)[-1]
        return {"status": "raised", "message": cut(said.strip()), "trace": trace}
    line = traceback.extract_tb(error.__traceback__)[-1].line
    return {"status": "failed", "message": cut(str(error).strip() or line or ""), "trace": trace}
