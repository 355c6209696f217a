# Makes linked lists and binary trees from lists, and lists from them: see src/program/calls/nodes.ts.
from verdict_leetcode import GIVEN_NODES
from verdict_loading import code_of, is_library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LINKS = (("next",), ("left", "right"))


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
    """A declared type that is a node, or lists of nodes `levels` deep."""

    def __init__(self, kind: "Any", levels: int) -> None:
        self.kind, self.levels, self.name = kind, levels, "nodes" + "[]" * levels
        self.required = code_of(kind).co_argcount - 1 - len(kind.__init__.__defaults__ or ()) if code_of(kind) else 0

    def new(self, value: "Any") -> "Any":
        return self.kind(*[value, None, None][: self.required])

    def link(self, items: "Any", levels: int) -> "Any":
        """Anything but a list of plain values is passed as it is."""
        if type(items) is not list:
            return items
        if levels > 0:
            linked = [self.link(item, levels - 1) for item in items]
            return items if all(new is old for new, old in zip(linked, items)) else linked
        if not items:
            return None
        shape = None if self.kind in map(type, items) else shape_of(self.new(items[0]))
        if not shape:
            return items
        field, *links = shape
        nodes: "list[Any]" = []
        for at, item in enumerate(items):
            above, side = divmod(at - 1, len(links))
            if above >= len(nodes):
                break
            if item is not None or len(links) == 1:
                nodes.append(self.new(item))
                object.__setattr__(nodes[-1], field, item)
                if at > 0:
                    object.__setattr__(nodes[above], links[side], nodes[-1])
        return nodes[0] if nodes else None


def node_type(declared: str, class_named: "Any") -> "NodeType | None":
    """`declared` is a type as any of our languages writes it."""
    words = "".join(letter if letter.isalnum() or letter == "_" else " %s " % letter for letter in declared).split()
    levels = 0
    for at, word in enumerate(words):
        levels += word in ("[", "<") and words[at - 1] not in ("Optional", "Union", "ForwardRef")
        kind = class_named(word) if word.isidentifier() else None
        if not isinstance(kind, type):
            continue
        names = {name for name, default in vars(kind).items() if default is None}
        names.update(getattr(code_of(kind), "co_names", ()), getattr(code_of(kind), "co_varnames", ()))
        if any(names.issuperset(links) for links in LINKS):
            return NodeType(kind, levels + "".join(words[at:]).count("[]"))
    return None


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
