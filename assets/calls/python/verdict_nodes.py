# Makes linked lists and binary trees from lists, and lists from them: see src/program/calls/nodes.ts.
from verdict_leetcode import GIVEN_NODES
from verdict_loading import code_of, is_library, nodes_in, trees

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LINKS = (("next",), ("left", "right"))
BACK_LINKS = ("parent", "prev", "previous")
LINK_NAMES = ("next", "left", "right", *BACK_LINKS)
VALUE_NAMES = ("val", "value", "data", "key", "item", "element", "elem", "info")


class NotNodes(BaseException):
    """A list cannot be passed as nodes. It holds the cause."""


def shape_of(node: "Any") -> "tuple[str, ...] | None":
    """A node's field for its value, and then its links."""
    kind = type(node)
    if kind in GIVEN_NODES.values():  # A solution may hang more fields on these.
        node = kind()
    elif is_library(kind):
        return None
    names = {*getattr(node, "__dict__", ()), *getattr(kind, "__slots__", ())}
    for links in LINKS:
        others = names.difference(links)
        if len(others) == 1 and all(name in names or getattr(kind, name, 0) is None for name in links):
            return (*others, *links)
    return None


class Cycle(int):
    """A link to the node that lies this many levels above."""


def flattened(first: "Any", shape: "tuple[str, ...]", most: int, is_named: "Any") -> "list[Any] | None":
    """Its values in level order. None if a list would hide something, such as a node of another class."""
    field, *links = shape
    queue, parents, seen = [first], [-1], set()
    items: "list[Any]" = []
    for at, node in enumerate(queue):
        if at > 2 * most:
            return items
        if node is None:
            items += [None] * (len(links) - 1)
            continue
        if type(node) is not type(first) or is_named(node) or not all(hasattr(node, name) for name in shape):
            return None
        above, levels = parents[at] if id(node) in seen else -1, 1
        while above >= 0 and queue[above] is not node:
            above, levels = parents[above], levels + 1
        items.append(Cycle(levels) if above >= 0 else getattr(node, field))
        if items[-1] is None and len(links) > 1:
            return None
        seen.add(id(node))
        for link in links if above < 0 else ():
            queue.append(getattr(node, link))
            parents.append(at)
    while len(links) > 1 and items[-1] is None:
        items.pop()
    return items


class NodeType:
    """A declared type that is a node, or lists of nodes `levels` deep. `lack` is set if only nodes will do."""

    def __init__(self, kind: "Any", levels: int, lack: str) -> None:
        self.lack = lack
        self.kind, self.levels, self.name = kind, levels, "nodes" + "[]" * levels
        code = code_of(kind)
        self.required = code.co_varnames[1 : code.co_argcount - len(kind.__init__.__defaults__ or ())] if code else ()

    def new(self, value: "Any") -> "Any":
        """Its first parameter that is not named as a link takes the value."""
        taker = next((name for name in self.required if name not in LINK_NAMES), None)
        return self.kind(*[value if name == taker else None for name in self.required])

    def fields(self, value: "Any") -> "tuple[str, tuple[str, ...], set[str]] | None":
        """The value's field, the links, and every other field. None if it is no node."""
        try:
            node = self.new(value)
        except Exception:
            if "node" not in self.kind.__name__.lower():
                return None
            raise NotNodes("constructor") from None
        names = {*getattr(node, "__dict__", ()), *getattr(self.kind, "__slots__", ())}
        names |= {name for name, it in vars(self.kind).items() if name[0] != "_" and it is None}
        links = next((links for links in reversed(LINKS) if names.issuperset(links)), None)
        if not links:
            return None
        others = names.difference(LINK_NAMES)
        values = others if len(others) == 1 else others.intersection(VALUE_NAMES)
        if len(values) != 1:
            raise NotNodes("fields")
        if (others - values).intersection(self.required):
            raise NotNodes("constructor")
        return [*values][0], links, names - values

    def link(self, items: "Any", levels: int) -> "Any":
        """Anything but a list of plain values is passed as it is."""
        if type(items) is not list:
            return items
        if levels > 0:
            linked = [self.link(item, levels - 1) for item in items]
            return items if all(new is old for new, old in zip(linked, items)) else linked
        if not items:
            return None
        if self.kind in map(type, items):
            return items
        shape = self.fields(items[0])
        if not shape and self.lack:
            raise NotNodes(self.lack)
        if not shape:
            return items
        field, links, others = shape
        nodes: "list[Any]" = []
        parents = []
        for at, item in enumerate(items):
            above, side = divmod(at - 1, len(links))
            if above >= len(nodes):
                break
            if item is not None or len(links) == 1:
                parents.append(nodes[above] if at > 0 else None)
                nodes.append(self.new(item))
                object.__setattr__(nodes[-1], field, item)
                if at > 0:
                    object.__setattr__(nodes[above], links[side], nodes[-1])
        for name in others:
            fill_in(name, nodes, parents, len(links) > 1)
        return nodes[0] if nodes else None


def fill_in(name: str, nodes: "list[Any]", parents: "list[Any]", is_tree: bool) -> None:
    """Sets a field that follows from the links."""
    for node, parent in zip(reversed(nodes), reversed(parents)):
        if name in BACK_LINKS:
            object.__setattr__(node, name, parent)
        elif is_tree and name in ("size", "sz"):
            object.__setattr__(
                node, name, 1 + sum(getattr(it, name) for it in (node.left, node.right) if it is not None)
            )
        elif is_tree and name in ("height", "h", "ht") and parent is not None and type(getattr(node, name)) is int:
            object.__setattr__(parent, name, max(getattr(parent, name), getattr(node, name) + 1))


def takes_list_for_node(error: AttributeError, function: "Any", args: "Any") -> bool:
    """Whether the function, in a file that follows links, asked a list for a node's field."""
    code, words = code_of(function), str(error).split("'")
    if not code or code.co_filename not in trees or words[1:2] != ["list"] or list not in map(type, args):
        return False
    used = {getattr(node, "attr", "") for node in nodes_in(trees[code.co_filename])}
    return words[-2] in LINK_NAMES + VALUE_NAMES and any(used.issuperset(links) for links in LINKS)


def node_type(declared: str, class_named: "Any", nodes: "list[str]") -> "NodeType | None":
    """`declared` is a type as any of our languages writes it. `nodes` are the reference's classes of nodes."""
    words = "".join(letter if letter.isalnum() or letter == "_" else " %s " % letter for letter in declared).split()
    levels = 0
    for at, word in enumerate(words):
        levels += word in ("[", "<") and words[at - 1] not in ("Optional", "Union", "ForwardRef")
        kind = class_named(word) if word.isidentifier() else None
        depth = levels + "".join(words[at:]).count("[]")
        if word in nodes:
            return NodeType(kind or object, depth, "fields" if kind else "annotation")
        if not isinstance(kind, type):
            continue
        names = {name for name, default in vars(kind).items() if default is None}
        names.update(getattr(code_of(kind), "co_names", ()), getattr(code_of(kind), "co_varnames", ()))
        if any(names.issuperset(links) for links in LINKS):
            return NodeType(kind, depth, "")
    return None


def declares_list(function: "Any") -> bool:
    is_plain = type(function).__name__ in ("function", "method") and code_of(function)
    return bool(is_plain) and declared_types(function)[-1].split("[")[0] in ("list", "List", "typing.List")


def declared_types(function: "Any") -> "list[str]":
    """Those of its parameters and then of its result, from annotations or from a docstring's ":type head: ListNode"."""
    code = code_of(function)
    names = code.co_varnames[: code.co_argcount][isinstance(function, type) or hasattr(function, "__self__") :]
    owner = function.__init__ if isinstance(function, type) else function  # type: ignore[misc]
    lines = [line.strip().partition(": ") for line in str(owner.__doc__).replace(":rtype", ":type return").split("\n")]
    types = {key[6:]: text for key, _, text in lines if key.startswith(":type ")}
    try:
        types.update(owner.__annotations__)
    except (AttributeError, NameError):  # From Python 3.14 they are evaluated only now.
        pass
    found: "list[Any]" = [types.get(name, "") for name in (*names, "return")]
    return [each.__name__ if type(each) is type else str(each) for each in found]
