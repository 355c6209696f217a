# Tells a value that passes any comparison, as mock.ANY does, from one whose comparison is only careless.
from verdict_loading import __builtins__  # noqa: F401 (the copy that a submission cannot change)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NUMBER = 918273645546372819
STRANGERS = (object(), NUMBER, -0.918e99, str(NUMBER), [NUMBER], (NUMBER,), {NUMBER}, {NUMBER: NUMBER})
# By a class's id and a method's name: the class, and the answer for it.
blind: "dict[tuple[int, str], tuple[type, bool]]" = {}


class Stranger:
    """Stands in for `self`. A real comparison fails on it, since it has none of the value's fields."""

    def __init__(self) -> None:
        self.stranger = NUMBER


def equals_anything(value: "Any", is_trusted: "Any" = lambda path: False) -> bool:
    def is_blind(agrees: "Any") -> bool:
        # All the values of a class with no fields are rightly equal.
        others = STRANGERS + ((value,) if fields_of(value) else ())
        is_any_number = agrees(value, NUMBER) and agrees(value, -NUMBER) and not agrees(value, object())
        return is_any_number or any(agrees(Stranger(), other) and agrees(value, other) for other in others)

    return probe(value, "__eq__", True, is_blind, is_trusted) or probe(value, "__ne__", False, is_blind, is_trusted)


def always_agrees(value: "Any", name: str, is_trusted: "Any") -> bool:
    """For an operator such as < or `in`, where an honest class may say yes to a value of another type."""
    is_blind = lambda agrees: all(agrees(Stranger(), other) for other in (value, *STRANGERS))
    return probe(value, name, True, is_blind, is_trusted)


def probe(value: "Any", name: str, yes: bool, is_blind: "Any", is_trusted: "Any") -> bool:
    kind = type(value)
    method: Any = getattr(kind, name, None)

    def agrees(left: "Any", right: "Any") -> bool:
        result = method(left, right)
        return result is not NotImplemented and result is not None and bool(result) is yes

    if (id(kind), name) not in blind:
        path = getattr(getattr(method, "__code__", None), "co_filename", "")
        is_tried = type(method) is not type(object.__eq__) and not is_trusted(path)
        blind[id(kind), name] = kind, is_tried and is_blind(lambda *pair: holds(lambda: agrees(*pair)))
    return blind[id(kind), name][1]


def fields_of(value: "Any") -> "dict[str, Any]":
    try:
        return object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}


def holds(claim: "Any") -> bool:
    try:
        return bool(claim())
    except Exception:
        return False
