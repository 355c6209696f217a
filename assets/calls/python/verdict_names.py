# Finds the file that defines each name in a test, and refuses a library's answer in its place.
import _ast

from verdict_equality import equals_anything
from verdict_leetcode import GIVEN_NODES, SolutionMethods
from verdict_loading import BUILTINS, FOLDER, as_list, code_of, definitions, implicit, is_borrowed, is_library
from verdict_loading import load_file, nodes_in, scopes, tree_of
from verdict_nodes import NotNodes, declared_types, node_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TEST_FILE = "<test>"


class Missing(BaseException):
    """A library would answer in place of this function or method of the submission."""


class Test:
    """One step, and which file's names it means. Its code runs among the names of `home`."""

    def __init__(self, step: "dict[str, Any]") -> None:
        self.step, self.error = step, None
        self.used: "list[str]" = []
        self.called, self.modules = set(), []
        self.known_types: "dict[Any, list[Any]]" = {}
        if step["kind"] != "code":
            self.used = [] if "on" in step else step["name"].split(".")[:1]
            self.called = {step["name"]}
            return
        try:
            self.setup = compile(step["setup"], TEST_FILE, "exec", _ast.PyCF_ONLY_AST)
            self.call: "Any" = compile(step["call"].strip(), TEST_FILE, "eval", _ast.PyCF_ONLY_AST)
        except (SyntaxError, ValueError) as error:
            self.error = error
            return
        nodes = [*nodes_in(self.call), *nodes_in(self.setup)]
        bound = names_bound(nodes)
        self.used = [*{node.id: 0 for node in nodes if isinstance(node, _ast.Name) and node.id not in bound}]
        self.called = {getattr(node.func, "id", None) for node in nodes if isinstance(node, _ast.Call)}
        self.modules = [node.module or "" for node in nodes if isinstance(node, _ast.ImportFrom)]
        self.modules += [name.name for node in nodes if isinstance(node, _ast.Import) for name in node.names]

    def find_names(self, paths: "list[str]") -> None:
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
        self.places: "dict[str, Any]" = {name: BUILTINS for name in self.used if name in BUILTINS}
        imported = scopes[paths[0]]
        self.places.update({name: imported for name in names if name in imported and name not in BUILTINS})
        self.places.update({name: scopes[path] for name, path in self.holders.items() if path})
        self.paths = paths
        lacking = [name for name, path in self.holders.items() if not path and name in self.called]
        solution = self.class_named("Solution") if lacking else None
        for name in lacking:
            if solution and name in vars(solution):
                self.holders[name], self.places[name] = home, SolutionMethods(solution)

    def class_named(self, name: str) -> "Any":
        # Only a class is worth loading a file for.
        paths = [path for path in self.paths if path in scopes or defines_class(path, name)]
        path = holder_of(name, True, paths)
        found = scopes[path].get(name) if path else GIVEN_NODES.get(name)
        return found if isinstance(found, type) else None

    def node_types(self, function: "Any") -> "list[Any]":
        """For each parameter and then the result."""
        is_plain = isinstance(function, type) or type(function).__name__ in ("function", "method", "_lru_cache_wrapper")
        code = code_of(function) if is_plain else None
        name = self.alias_of(function)
        if not name and (not code or code.co_filename not in scopes):
            return [None]
        key = name or (function if isinstance(function, type) else (code, hasattr(function, "__self__")))
        if key not in self.known_types:
            types = self.step["declared"][name] if name else self.types_of(function)
            self.known_types[key] = [node_type(each, self.class_named, self.step.get("nodes", [])) for each in types]
        return self.known_types[key]

    def alias_of(self, function: "Any") -> "str | None":
        """The reference's name for a function that has another of its own, as a lambda or a decorator's has."""
        for name in self.step.get("declared", ()):
            last = name.split(".")[-1]
            path, owner = self.holders.get(last), type(getattr(function, "__self__", None))
            is_method = vars(owner).get(last, owner) is getattr(function, "__func__", None)
            if getattr(function, "__name__", "") != last and (is_method or path and scopes[path].get(last) is function):
                return name
        return None

    def types_of(self, function: "Any") -> "list[str]":
        """The reference's hold for every submission, with annotations or without."""
        declared, name = self.step.get("declared", {}), function.__qualname__
        alike = [types for other, types in declared.items() if other.split(".")[-1] == name.split(".")[-1]]
        types = declared.get(name) or (alike or [None])[0]
        decides = "helpers" not in self.step or code_of(function).co_filename in implicit
        return types or (declared_types(function) if decides else [""])

    def linking(self, function: "Any") -> "Any":
        """The function, taking lists for nodes."""
        types = self.node_types(function)
        if not any(types[:-1]):
            return function
        return lambda *args, **keywords: function(*linked(function, args, types), **keywords)

    def check_names(self) -> None:
        """The names that the reference defines must be the submission's, and so must at least one name."""
        lacking = [name for name in self.used if not self.holders.get(name)]
        uses_none = lacking == self.used and not self.is_indirect and all(name in self.places for name in lacking)
        for name in lacking:
            if name in self.places and (uses_none or name in self.step.get("own", ())):
                raise Missing(name)

    def rewritten(self, node: "Any") -> "Any":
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
        if isinstance(node, _ast.Call):
            node.func = snippet("__test__.linking()", node.func)
        return node

    def value(self, name: str) -> "Any":
        return self.places[name][name]

    def owner(self, method: str, value: "Any") -> "Any":
        """A library's class may not lend a method that the reference writes, nor all of a class's methods."""
        kind = value if isinstance(value, type) else type(value)
        lender = next((base for base in kind.__mro__ if method in vars(base)), kind)
        is_plain = hasattr(kind, "_fields") or issubclass(kind, BaseException)
        if is_library(lender) and not is_library(kind) and not is_plain:
            members = [it for base in kind.__mro__ if not is_library(base) for it in vars(base).values()]
            is_empty = "helpers" not in self.step and not any(map(callable, members))
            # As with str(value), it does not matter where a special method comes from.
            is_own = "%s.%s" % (kind.__name__, method) in self.step.get("own", ())
            if is_empty or (is_own and method not in ("__str__", "__repr__", "__len__")):
                raise Missing(method)
        return value

    def honest(self, value: "Any") -> "Any":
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


class WrongSignature(Exception):
    """It holds the function, and why a list is not passed as nodes, if that is the cause."""


def linked(function: "Any", args: "Any", types: "list[Any]") -> "list[Any]":
    kinds = types[:-1] + [None] * len(args)
    try:
        return [kind.link(arg, kind.levels) if kind else arg for arg, kind in zip(args, kinds)]
    except NotNodes as cause:
        raise WrongSignature(function, *cause.args) from None


def defines_class(path: str, name: str) -> bool:
    try:
        return any(isinstance(node, _ast.ClassDef) and node.name == name for node in tree_of(path).body)
    except (SyntaxError, ValueError):
        return False


def snippet(call: str, *more_arguments: "Any") -> "Any":
    node = compile(call, TEST_FILE, "eval", _ast.PyCF_ONLY_AST).body  # type: ignore[attr-defined]
    node.args += more_arguments
    return node


def names_bound(nodes: "Any") -> "set[Any]":
    names: set[Any] = set()
    for node in nodes:
        if isinstance(node, _ast.Name) and not isinstance(node.ctx, _ast.Load):
            names.add(node.id)
        elif isinstance(node, _ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        else:
            names.add(node.arg if isinstance(node, _ast.arg) else getattr(node, "name", None))
    return names


def holder_of(name: str, is_called: bool, paths: "list[str]") -> "str | None":
    """The file that defines a name: not one that only imports it, or uses it for a value in its trial code."""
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


def top_level_names(path: str) -> "Any":
    try:
        return names_bound(
            nodes_in(tree_of(path), lambda node: not isinstance(node, (_ast.FunctionDef, _ast.ClassDef)))
        )
    except (SyntaxError, ValueError):
        return ()
