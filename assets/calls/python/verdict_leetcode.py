# What LeetCode gives a solution: see src/program/calls/leetcode.ts.
import _ast
import sys

from verdict_loading import BUILTINS, nodes_in, tree_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RECURSION_LIMIT = 550_000


class ListNode:
    def __init__(self, val: "Any" = 0, next: "Any" = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: "Any" = 0, left: "Any" = None, right: "Any" = None) -> None:
        self.val, self.left, self.right = val, left, right


GIVEN_NODES: "dict[str, Any]" = {"ListNode": ListNode, "TreeNode": TreeNode}


def implicit_names(path: str, imports: "dict[str, str]") -> "dict[str, Any]":
    """Only those that the file uses, since each module takes time to import. Its own definitions replace them."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    names = dict(GIVEN_NODES)
    wanted = global_names(compile(tree_of(path), path, "exec", 0, True))
    wanted &= {node.id for node in nodes_in(tree_of(path)) if isinstance(node, _ast.Name)}
    wanted -= {*BUILTINS, *names, "Solution"}
    for name, listed in imports.items():
        public = listed.split()
        if wanted.isdisjoint([name, *public]):
            continue
        try:
            module = __import__(name)
        except ImportError:
            continue
        names = {**{each: getattr(module, each) for each in wanted.intersection(public, dir(module))}, **names}
        # As in "bisect.bisect_left(a, x)", where the module has a function of its own name.
        if name in wanted and (name not in public or is_used_as_module(name, path)):
            names[name] = module
    return names


def global_names(code: "Any") -> "set[str]":
    """With those of attributes, and without local variables."""
    return set(code.co_names).union(*[global_names(each) for each in code.co_consts if hasattr(each, "co_names")])


def is_used_as_module(name: str, path: str) -> bool:
    owners = [node.value for node in nodes_in(tree_of(path)) if isinstance(node, _ast.Attribute)]
    return any(getattr(owner, "id", None) == name for owner in owners)


class SolutionMethods:
    """By name, each on a new object."""

    def __init__(self, solution: "Any") -> None:
        self.solution = solution

    def __getitem__(self, name: str) -> "Any":
        return getattr(self.solution(), name)
