# Reads and writes the `Value` of src/program/calls/value.ts.
import sys

from verdict_loading import code_of, is_library
from verdict_nodes import Cycle, flattened, shape_of

try:
    from _json import encode_basestring_ascii as quote, make_scanner
except ImportError:  # PyPy
    from json import JSONDecoder, dumps as quote

    make_scanner = lambda _: JSONDecoder().scan_once  # type: ignore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DEPTH, MAX_VALUES, MAX_SAFE = 500, 3_000_000, 2**53 - 1
MAX_STATE = 2000  # Items read from an object that the test made.
made: "dict[int, tuple[str, Any]]" = {}  # By id: each object that the test made, with its variable.


class JsonOptions:
    memo: "dict[str, str]" = {}
    strict, parse_int = True, int
    parse_float = parse_constant = float

    def __getattr__(self, hook: str) -> "Any":  # Versions differ in the hooks that they ask for.
        return None


def parse_json(text: str) -> "Any":
    return make_scanner(JsonOptions())(text, 0)[0]  # type: ignore[arg-type]


def decode(value: "Any", as_key: bool = False) -> "Any":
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


def texts(items: "Any") -> str:
    return "[%s]" % ",".join(map(quote, items))


class TooLarge(Exception):
    pass


def encode(value: "Any") -> str:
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


def read_numpy(value: "Any") -> "Any":
    kind = value.dtype.kind
    if kind in "mM" and value.dtype.name.endswith(("[ns]", "[ps]")):  # These would become integers.
        return value.astype(kind + "8[us]").tolist()
    plain = value.tolist()
    return (complex if kind == "c" else float)(value) if type(plain) is type(value) else plain


def read_column(column: "Any") -> "list[Any]":
    """NaN, None, NA and NaT all mean that a value is missing."""
    is_missing = sys.modules["pandas"].isna
    plain = (int, str, bool)
    return [item if type(item) in plain or is_missing(item) is not True else None for item in column.tolist()]


def read_table(table: "Any") -> "Fields":
    columns = [read_column(table.iloc[:, at]) for at in range(table.shape[1])]
    return Fields(columns=table.columns, index=table.index, values=columns)


def read_moment(moment: "Any") -> "Fields":
    if moment.utcoffset() is not None:
        moment = moment.astimezone(sys.modules["datetime"].timezone.utc)
    return Fields(text=moment.isoformat())


def read_decimal(value: "Any") -> float:
    is_large = value.is_finite() and 15 < value.adjusted() < 100_000
    return int(value) if is_large and value == int(value) else float(value)


def read_fraction(value: "Any") -> "Any":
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

    def __init__(self) -> None:
        self.depths: "dict[int, int]" = {}
        self.left = MAX_VALUES
        self.described: "set[int]" = set()

    def value(self, value: "Any") -> str:
        kind = type(value)
        if value is None or kind is bool:
            return {None: "null", True: "true", False: "false"}[value]
        if kind is Cycle:
            return '{"cycle":%d}' % value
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
        text = self.nodes(value) or self.compound(value, kind)
        del self.depths[id(value)]
        return text

    def nodes(self, first: "Any") -> "str | None":
        shape = None if isinstance(first, (list, tuple, dict, set, type)) else shape_of(first)
        items = shape and flattened(first, shape, self.left, lambda node: id(node) in made)
        if not shape or not items:
            return None
        return '{"nodes":%s,"of":%s}' % (self.items(items), texts([type(first).__name__, *shape]))

    def made_object(self, value: "Any") -> str:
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

    def compound(self, value: "Any", kind: "Any") -> str:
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

    def record(self, name: str, fields: "Any") -> str:
        return '{"object":%s,"fields":%s}' % (quote(name), self.pairs(fields))

    def fields(self, value: "Any", kind: "Any") -> "Any":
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

    def take(self, items: "Any") -> "list[Any]":
        taken = [item for _, item in zip(range(self.left + 1), items)]
        self.left -= len(taken)
        if self.left < 0:
            raise TooLarge("a value of over {:,} items".format(MAX_VALUES))
        return taken

    def items(self, items: "Any") -> str:
        items = self.take(items)
        if set(map(type, items)) == {int} and -MAX_SAFE <= min(items) and max(items) <= MAX_SAFE:
            return repr(items)
        return "[%s]" % ",".join([self.value(item) for item in items])

    def pairs(self, pairs: "Any") -> str:
        return "[%s]" % ",".join(["[%s,%s]" % (self.value(key), self.value(item)) for key, item in self.take(pairs)])
