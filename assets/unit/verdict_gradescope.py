# Stands in for gradescope_utils, installed or not. Each decorator leaves the attribute that the real one does.
import functools
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

scores: "list[float]" = []  # What the running test gave set_score().


def install() -> None:
    def marking(name: str, default: "Any" = True) -> "Any":
        def decorator(*values: "Any", **keywords: "Any") -> "Any":
            def mark(test: "Any") -> "Any":
                setattr(test, "__%s__" % name, values[0] if values else keywords.get("val", default))
                return test

            return mark

        return decorator

    decorators = {name: marking(name) for name in ("weight", "number", "visibility", "tags")}
    decorators["hide_errors"] = marking("hide_errors", "Test failed")
    decorators.update(leaderboard=leaderboard, partial_credit=partial_credit)
    package = "gradescope_utils.autograder_utils"
    for name, members in [
        ("gradescope_utils", {}),
        (package, {}),
        (package + ".decorators", decorators),
        (package + ".files", {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": os.getcwd()}),
        (package + ".json_test_runner", {"JSONTestRunner": None, "JSONTestResult": None}),
    ]:
        module = sys.modules[name] = type(sys)(name)
        module.__dict__.update(members, __path__=[])
        parent, _, own = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], own, module)


def leaderboard(*_: "Any", **__: "Any") -> "Any":
    def mark(test: "Any") -> "Any":
        test.__weight__ = getattr(test, "__weight__", 0)
        return given(test, set_leaderboard_value=lambda value: None)

    return mark


def partial_credit(weight: float) -> "Any":
    def mark(test: "Any") -> "Any":
        test.__weight__ = weight
        return given(test, set_score=lambda score: scores.append(float(score)))

    return mark


def given(test: "Any", **more: "Any") -> "Any":
    return functools.wraps(test)(lambda *args, **keywords: test(*args, **dict(keywords, **more)))


def check_submitted_files(paths: "list[str]", base: "Any" = None) -> "list[str]":
    return [path for path in paths if not os.path.isfile(path)]
