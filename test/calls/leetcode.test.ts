// Solutions as they are pasted from LeetCode, and linked lists and trees that tests write as lists.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isSameValue } from "../../src/check/calls/compare-values.js";
import { levelOrder } from "../../src/input/spec/binary-tree.js";
import { assetText } from "../../src/program/assets.js";
import { folded, inOrder, unfolded, VALUE_NAMES } from "../../src/program/calls/nodes.js";
import { folderWith, missing, verdict } from "../harness.js";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";

/** Each has `fails` on line 4. */
const PASTED = {
  "python.py": `# class ListNode:
#     def __init__(self, val=0, next=None): ...
class Solution:
    def fails(self, head: Optional[ListNode]) -> int: return head.val
    calls = 0
    def fresh(self) -> int: self.calls += 1; return self.calls
    def reverse(self, head: Optional[ListNode]) -> Optional[ListNode]:
        done = None
        while head: head.next, head, done = done, head.next, head
        return done
    def merge(self, lists: List[Optional[ListNode]]) -> Optional[ListNode]:
        values = []
        for at in lists:
            while at: heappush(values, at.val); at = at.next
        return reduce(lambda rest, value: ListNode(value, rest), heapq.nlargest(len(values), values), None)
    def mirror(self, root: Optional[TreeNode]) -> None:
        if root: root.left, root.right = root.right, root.left; self.mirror(root.left); self.mirror(root.right)
    def children(self, root: TreeNode) -> List[Optional[TreeNode]]: return [root.left, root.right]
    def twins(self, root: TreeNode) -> TreeNode: return TreeNode(0, root, root)
    def loop(self, head: ListNode) -> ListNode: head.next.next = head; return head
    def ones(self, grid: List[List[str]]) -> int: return Counter(chain(*grid))["1"]
    def nothing(self, root: Optional[TreeNode]) -> List[int]: return None if not root else [root.val]
class Walker:
    def __init__(self, head: Optional[ListNode]): self.at = head
    def step(self) -> int: value, self.at = self.at.val, self.at.next; return value
`,
  "java/Solution.java": `/** public class ListNode { int val; ListNode next; }
 */
class Solution {
  public int fails(ListNode head) { return head.val; }
  int calls;
  public int fresh() { return ++calls; }
  public ListNode reverse(ListNode head) {
    ListNode done = null;
    while (head != null) { ListNode next = head.next; head.next = done; done = head; head = next; }
    return done;
  }
  public ListNode merge(ListNode[] lists) {
    Queue<Integer> values = new PriorityQueue<>(Comparator.reverseOrder());
    for (ListNode at : lists) for (; at != null; at = at.next) values.add(new Pair<>(0, at.val).getValue());
    ListNode all = null;
    while (!values.isEmpty()) all = new ListNode(values.poll(), all);
    return all;
  }
  public void mirror(TreeNode root) {
    if (root == null) return;
    TreeNode left = root.left; root.left = root.right; root.right = left; mirror(root.left); mirror(root.right);
  }
  public List<TreeNode> children(TreeNode root) { return Arrays.asList(root.left, root.right); }
  public TreeNode twins(TreeNode root) { return new TreeNode(0, root, root); }
  public ListNode loop(ListNode head) { head.next.next = head; return head; }
  public long ones(char[][] grid) { return Stream.of(grid).flatMapToInt(row -> new String(row).chars()).filter(c -> c == '1').count(); }
  public List<Integer> nothing(TreeNode root) { return null; }
}
class Walker {
  ListNode at;
  Walker(ListNode head) { at = head; }
  int step() { int value = at.val; at = at.next; return value; }
}`,
  "cpp.cpp": `/** struct ListNode { int val; ListNode *next; };
 */
class Solution { public:
  int fails(ListNode* head) { if (!head) throw out_of_range("line " + to_string(__LINE__)); return 0; }
  int calls = 0;
  int fresh() { return ++calls; }
  ListNode* reverse(ListNode* head) {
    ListNode* done = nullptr;
    while (head) { swap(head->next, done); swap(head, done); }
    return done;
  }
  ListNode* merge(vector<ListNode*>& lists) {
    priority_queue<int> values;
    for (auto at : lists) for (; at; at = at->next) values.push(at->val);
    ListNode* all = nullptr;
    for (; !values.empty(); values.pop()) all = new ListNode(values.top(), all);
    return all;
  }
  void mirror(TreeNode* root) { if (root) swap(root->left, root->right), mirror(root->left), mirror(root->right); }
  vector<TreeNode*> children(TreeNode* root) { return {root->left, root->right}; }
  TreeNode* twins(TreeNode* root) { return new TreeNode(0, root, root); }
  ListNode* loop(ListNode* head) { return head->next->next = head; }
  int ones(vector<vector<char>>& grid) { int n = 0; for (auto& row : grid) n += count(row.begin(), row.end(), '1'); return n; }
  optional<vector<int>> nothing(TreeNode* root) { return {}; }
};
class Walker { ListNode* at; public:
  Walker(ListNode* head) : at(head) {}
  int step() { return exchange(at, at->next)->val; }
};`,
};

const PASSING = [
  { call: "reverse([1, 2, 3])", returns: [3, 2, 1] },
  { call: "Solution().reverse([])", returns: [] },
  { call: "new Solution().reverse(null)", returns: null },
  { call: "reverse([1, 2])", returns: { val: 2, next: { val: 1, next: null } } },
  { call: "merge([[1, 4], [], [2]])", returns: [1, 2, 4] },
  { call: "merge([])", returns: [] },
  { call: "mirror([1, null, 2, 3])", leaves: [1, 2, null, null, 3, null] },
  { call: "mirror([])", leaves: [] },
  { call: "children([1, null, 2, 3])", returns: [[], [2, 3]] },
  { call: "twins([1, 2])", returns: [0, 1, 1, 2, null, 2] },
  { call: 'ones([["1", "0"], ["1", "1"]])', returns: 3 },
  { setup: "fresh()", call: "fresh()", returns: 1 },
  { setup: "s = Solution(); s.fresh()", call: "s.fresh()", returns: 2 },
  { setup: "w = Walker([7, 8]); w.step()", call: "w.step()", returns: 8 },
];
const FAILING = [
  { call: "loop([1, 2, 3])", returns: [1, 2] },
  { call: "mirror([1, 2])", leaves: [1, 2] },
  { call: "nothing([])", returns: [] },
  { call: "fails([])", returns: 0 },
];

describe.skipIf(missing("python3") || missing("javac") || missing("g++"))("LeetCode's style", () => {
  test("the same written tests hold in Python, Java and C++", async () => {
    const { rows } = await gradeClass(testsYaml([...PASSING, ...FAILING]), PASTED, "--no-explain");
    for (const id of ["python", "java", "cpp"]) {
      expect(verdictsOf(rows[id]), id).toBe(`${"AC ".repeat(PASSING.length)}WA WA WA RTE`);
      expect(rows[id].message).toContain("returned [1, 2, <cycle>], but should return [1, 2]");
    }
    const { rows: crashed } = await gradeClass(testsYaml(FAILING.slice(-1)), PASTED, "--no-explain");
    expect(JSON.stringify(crashed.python)).toMatch(/python\.py\\", line 4/);
    expect(JSON.stringify(crashed.java)).toContain("Solution.java:4");
    expect(crashed.cpp.message).toContain("line 4");
  });

  test("a list and a tree may be 100,000 nodes deep", async () => {
    const spec = `export default (input) => {
      const values = Array.from({ length: 1e5 }, (_, at) => at);
      input.int("unused", 0, 0);
      input.call("reverse", values);
      input.call("mirror", values.flatMap((value) => [value, null]));
    };`;
    const problem = { "input.ts": spec, "submissions/accepted/a.py": PASTED["python.py"] };
    const { rows } = await gradeClass(problem, PASTED, "--no-explain", "--time-limit", "20");
    expect(Object.values(rows).map((row) => row.verdict)).toEqual(["AC", "AC", "AC"]);
  });

  test("no other file gets imports, a file's own names win, and errors keep their lines", async () => {
    const { rows } = await gradeClass(
      testsYaml([{ call: "f([2, 1])", returns: 2 }]),
      {
        "plain-py.py": "# class Solution:\ndef f(xs): return len(deque(xs))",
        "plain-java/A.java": "class A { int f(List<Integer> xs) { return 2; } }",
        "plain-cpp.cpp": "int f(vector<int> xs) { return 2; }",
        "own-py.py": "def gcd(xs): return pow(2, 1, 5)\nclass Solution:\n def f(self, xs): return gcd(xs)",
        "own-java/A.java":
          "class Stack { int n = 2; } class Solution { int f(List<Integer> xs) { return new Stack().n; } }",
        "own-cpp.cpp":
          "struct stack { int n = 2; }; stack s; struct Solution { int f(int *xs) { return s.n; } };",
        "typo-java/A.java": "class Solution { int f(List<Integer> xs) { return y; } }",
        "typo-cpp.cpp": "struct Solution {\n int f(vector<int> xs) { return y; } };",
      },
      "--no-explain",
    );
    expect(Object.fromEntries(Object.values(rows).map((row) => [row.id, row.verdict]))).toEqual({
      ...{ "plain-py": "RTE", "plain-java": "CE", "plain-cpp": "CE", "typo-java": "CE", "typo-cpp": "CE" },
      ...{ "own-py": "AC", "own-java": "AC", "own-cpp": "AC" },
    });
    expect(JSON.stringify(rows["typo-java"])).toContain("A.java:1: error");
    expect(JSON.stringify(rows["typo-cpp"])).toMatch(/typo-cpp\.cpp:2:\d+: error: .y./);
    expect(JSON.stringify(rows)).not.toMatch(/verdict-program|java\.util\.stream/);
  });

  test("students define the node, with or without annotations", async () => {
    const python = (typed: string, result = "Node(0, head)") =>
      `class Node:\n def __init__(self, data, next): self.data, self.next = data, next\ndef push(head${typed}: return ${result}`;
    const { rows } = await gradeClass(
      {
        ...testsYaml([{ call: "push([1, 2])", returns: [0, 1, 2] }, { call: "push([])" }]),
        "submissions/accepted/a.py": python(": Node) -> Node"),
      },
      {
        "bare.py": python(")"),
        "slots.py": python(")").replace(" def", " __slots__ = ('data', 'next')\n def"),
        "list.py": python(")", "[0, 1, 2] if head else [0]"),
        "java/A.java": `class A { class Node<T> { private T data; Node<T> next; Node(T d) { data = d; } }
          Node<Long> push(Node<Long> head) { Node<Long> n = new Node<>(0L); n.next = head; return n; } }`,
        "cpp.cpp": `struct Node { int data; Node *next; Node(int d) : data(d) {} };
          Node *push(Node *&head) { Node *n = new Node(0); n->next = head; return head = n; }`,
        "c.c": `#include <stdlib.h>\ntypedef struct node { struct node *next; int data; } Node;
          Node *push(Node **head) { Node *n = malloc(sizeof *n); *n = (Node){*head, 0}; return *head = n; }`,
      },
      "--no-explain",
    );
    const { list, ...right } = rows;
    expect(verdictsOf(list)).toBe("WA WA");
    for (const [id, row] of Object.entries(right)) expect(verdictsOf(row), id).toBe("AC AC");
  });

  test("a node is made by any usual constructor, with its parent, height and size, or a doubt says why not", async () => {
    const top = "string top(N *n) { return n->left->data; }";
    const cpp = (node: string, code = top) =>
      `#include <string>\n#include <memory>\nusing namespace std;\n${node};\n${code}`;
    const java = (node: string, type = "N", result = "n.left.data") =>
      `${node}\nclass A { static String top(${type} n) { return ${result}; } }`;
    const python = (init: string, result = "n.left.data") =>
      `class N:\n ${init}\ndef top(n): return ${result}`;
    const linked = "n.left.parent == n && n.parent == null && n.height == 3 && n.size == 4";
    const { rows } = await gradeClass(
      {
        ...testsYaml([{ call: 'top(["b", "a", "c", null, null, null, "d"])', returns: "a" }]),
        "submissions/accepted/a.py": python("data = left = right = None").replace("(n)", "(n: N)"),
      },
      {
        "value.cpp": cpp(
          "struct N { string data; N *left, *right; explicit N(const string &d) : data(d) {} }",
        ),
        "links.cpp": cpp("struct N { N *left; string data; N *right; N(N *l, string d, N *r) : data(d) {} }"),
        "template.cpp": cpp(
          "template <class T> struct N { T data; N *left, *right; N(T d = 0, N *l = 0, N *r = 0) : data(d) {} }",
          "template <class T> T top(N<T> *n) { return n->left->data; }",
        ),
        "avl.cpp": cpp(
          "struct N { string data; N *left, *right, *parent; int height = 1, size; N(string) {} }",
          `string top(N *n) { return ${linked.replaceAll(".", "->").replace("null", "0")} ? n->left->data : ""; }`,
        ),
        "c.c":
          "struct n { char *data; struct n *left, *right, *parent; };\nchar *top(struct n *n) { return n->right->parent->left->data; }",
        "generic/A.java": java(
          "class N<T> { T data; N<T> left, right; N(N<T> other) { data = other.data; } N(T d, N<T> l, N<T> r) {} }",
          "N<String>",
        ),
        "javl/A.java": java(
          "class N { String data; N left, right, parent; int height, size; N() {} N(String d) { height = 1; } }",
          "N",
          `${linked} ? n.left.data : ""`,
        ),
        "pavl.py": python(
          "def __init__(s, parent, data): s.data, s.parent, s.left, s.right, s.height, s.size = data, parent, None, None, 1, 1",
          `${linked.replaceAll("&&", "and").replace("null", "None")} and n.left.data`,
        ),
        "no-ctor.cpp": cpp("struct N { string data; N *left, *right; N(string, int) {} }"),
        "no-links.cpp": cpp(
          "struct N { string data; shared_ptr<N> left, right; }",
          top.replace("N *", "shared_ptr<N> "),
        ),
        "no-value/A.java": java("class N { String data, key; N left, right; }"),
        "no-py.py": python("def __init__(s, data, h): s.data, s.h, s.left, s.right = data, h, None, None"),
        "no-name.py": python("data = left = right = None", "n.left.data or n.right").replace("N:", "Tree:"),
      },
      "--no-explain",
    );
    const causes = {
      ctor: "constructor",
      links: "plain pointers",
      value: "one value",
      py: "constructor",
      name: "class",
    };
    for (const [id, row] of Object.entries(rows)) {
      if (!id.startsWith("no-")) expect(row.verdict, `${id}: ${row.message}`).toBe("AC");
      else expect(row.doubts.join(), id).toContain(causes[id.slice(3)]);
    }
  });

  test("nodes with more fields equal the reference's, and a list in their place is named", async () => {
    const python = (more: string, body: string) =>
      `class Node:\n def __init__(s, val): s.val, s.next = val, None${more}\ndef rest(head: Node) -> Node: return ${body}`;
    const { rows } = await gradeClass(
      {
        ...testsYaml([
          { call: "rest([1])" },
          { call: "rest([1, 2, 3])" },
          { call: "rest([1, 2])", returns: [2] },
        ]),
        "submissions/accepted/a.py": python("", "head.next"),
      },
      {
        "prev.py": python("; s.prev = None", "head.next"),
        "same.py": python("; s.prev = None", "head"),
        "list.py": python("", "head.next or []"),
        "cpp.cpp": "struct N { int val; N *next, *prev; }; N *rest(N *head) { return head->next; }",
      },
      "--no-explain",
    );
    expect([rows.prev, rows.cpp, rows.same].map(verdictsOf)).toEqual(["AC AC AC", "AC AC AC", "WA WA WA"]);
    expect(rows.list.message).toContain("returned [], but should return None: that is a list, not a node");
  });

  test("a reference that needs the site's imports gives them to all, and otherwise an error says what to add", async () => {
    const bare = {
      "py.py": "class Box:\n def get(self, n): return len(deque([n]))",
      "java/Box.java": "class Box { List<Integer> all = new ArrayList<>(); int get(int n) { return 1; } }",
      "cpp.cpp": "#include <list>\nstruct Box { list<int> all; int get(int n) { return 1; } };",
    };
    const folder = folderWith({ ...bare, "calls.txt": "b = Box()\nb.get(5) -> 1" });
    const run = (words: string) => verdict(words.split(" "), { cwd: folder });
    expect(await run("init p --ref py.py --calls calls.txt")).toMatchObject({ exitCode: 0 });
    const graded = JSON.parse((await run("grade p py.py cpp.cpp java/Box.java --json --out out")).stdout);
    expect(graded.submissions.map((row) => row.verdict)).toEqual(["AC", "AC", "AC"]);
    expect(await run("stress p cpp.cpp --runs 3")).toMatchObject({ exitCode: 0 });

    const { rows } = await gradeClass(
      testsYaml([{ setup: "b = Box()", call: "b.get(5)", returns: 1 }]),
      bare,
    );
    expect(rows.java.message).toContain("import java.util.*;");
    expect(rows.cpp.message).toContain("using namespace std;");
  });

  test("rules see the imports that a hand-in uses without writing them", async () => {
    const python = (result: string) => `class Solution: pass\ndef least(a): return ${result}`;
    const java = (result: string) => `class Solution { int least(int[] a) { return ${result}; } }`;
    const cpp = (result: string) => `struct Solution { int least(vector<int> a) { return ${result}; } };`;
    const tests = testsYaml([{ call: "least([3, 1])", returns: 1 }]);
    const { rows } = await gradeClass(
      { ...tests, "verdict.yaml": "forbid: [heapq, java.util, algorithm, math, bisect.bisect]" },
      {
        "no-name.py": python("nsmallest(1, a)[0]"),
        "no-module.py": python("heapq.nsmallest(1, a)[0]"),
        "no-comment.py": "# Definition for singly-linked list.\ndef least(a): return isqrt(a[1])",
        "no-java/A.java": java("Arrays.stream(a).min().getAsInt()"),
        "no-cpp.cpp": cpp("std::sort(a.begin(), a.end()), a[0]"),
        "no-bare.cpp": cpp("*min_element(a.begin(), a.end())"),
        "other.py": python("bisect.bisect_left([0], deque(a)[0])"),
        "own.py": `${python("nsmallest(a)")}\ndef nsmallest(merge): return min(merge)`,
        "java/A.java": java("Math.min(a[0], a[1])"),
        "cpp.cpp": cpp("a[1]"),
      },
      "--no-explain",
    );
    for (const [id, row] of Object.entries(rows))
      if (id.startsWith("no-")) expect(row.message, id).toMatch(/line \d: uses .* not allowed/);
      else expect([row.verdict, row.doubts ?? []], id).toEqual(["AC", []]);

    const { rows: required } = await gradeClass(
      {
        ...tests,
        "verdict.yaml": "ref: a.py\nrequire: [heapq.nsmallest]",
        "a.py": python("nsmallest(1, a)[0]"),
      },
      { "bare.py": "def least(a): return nsmallest(1, a)[0]", "without.py": python("min(a)") },
      "--no-explain",
    );
    expect([required.bare.verdict, required.without.verdict]).toEqual(["AC", "WA"]);
  });

  test("handing back the argument does not turn nodes into a list", async () => {
    const node = "class Node:\n def __init__(s, val): s.val, s.next = val, None\n";
    const right = `${node}def items(head: Node) -> list: return [head.val] + items(head.next) if head else []`;
    const tests = testsYaml([[1, 2], []].map((returns) => ({ call: `items([${returns}])`, returns })));
    const { rows } = await gradeClass(
      { ...tests, "submissions/accepted/a.py": right },
      {
        "empty.py": "class Node: pass\ndef items(head): return head",
        "none.py": "def items(head): return head",
        "lambda.py": `${node}items = lambda head: head`,
        "java/A.java": "class A { class N { int val; N next; } N items(N head) { return head; } }",
        "right.py": `${node}items = lambda head: [head.val] + items(head.next) if head else []`,
      },
      "--no-explain",
    );
    expect(Object.values(rows).filter(({ score }) => score > 0)).toMatchObject([{ id: "right", score: 100 }]);

    const { rows: alone } = await gradeClass(
      tests,
      {
        "list.py": `${node}def items(head: Node) -> list: return head`,
        "unknown.py": `${node}def items(head: Node): return head or []`,
      },
      "--no-explain",
    );
    expect([alone.list, alone.unknown].map(verdictsOf)).toEqual(["WA WA", "AC AC"]);
  });

  test("init takes a header, and asks for the annotation that a node needs", async () => {
    const folder = folderWith({
      "ref.h": "struct Node { int val; Node *next; };\nint first(Node *head) { return head->val; }",
      "ref.py": "def first(head): return head.val if head.next else 0",
      "calls.txt": "first([3, 1])",
    });
    const run = (words: string) => verdict(words.split(" "), { cwd: folder });
    expect((await run("init q --ref ref.py --calls calls.txt")).stderr).toContain("Annotate the parameter");
    expect(await run("init p --ref ref.h --calls calls.txt")).toMatchObject({ exitCode: 0 });
    expect(await run("test p ref.h")).toMatchObject({ exitCode: 0 });
  });

  test("a node with no default constructor may be deleted under memory checks", async () => {
    const { rows } = await gradeClass(
      { ...testsYaml([{ call: "pop([1, 2])", returns: [2] }]), "verdict.yaml": "memory-errors: fail" },
      {
        "a.cpp":
          "struct N { int v; N *next; N(int) {} }; N *pop(N *h) { N *n = h->next; delete h; return n; }",
      },
    );
    expect(rows.a.verdict).toBe("AC");
  });

  test("init drafts search trees for a Solution, and a counterexample is a small list", async () => {
    const solution = (body: string) =>
      `class Solution:\n def least(self, root: Optional[TreeNode]) -> int:\n  ${body}\n`;
    const folder = folderWith({
      "ref.py": solution("return self.least(root.left) if root.left else root.val"),
      "calls.txt": `Solution().least([5, 3, 8, null, 4]) -> 3\ns = Solution()\ns.least([1, null, 2, null, 9]) -> 1
        Solution().least([7, 2, 9]) -> 2\nSolution().least([6]) -> 6`,
      "wrong.py": solution("return (root.left or root).val"),
    });
    const at = (name: string) => join(folder, name);
    await verdict(["init", at("p"), "--ref", at("ref.py"), "--calls", at("calls.txt")]);
    expect(readFileSync(at("p/input.ts"), "utf8")).toMatch(
      /sorted: true.*"Solution.least", input.binaryTree/s,
    );
    const { stdout } = await verdict(["grade", at("p"), at("wrong.py"), "--json", "--out", at("out")]);
    expect(JSON.parse(stdout).submissions[0].counterexample.input).toMatch(
      /^Solution\(\)\.least\(\[\d, \d, None, \d\]\)\n$/,
    );
  });
});

test.each(["java/Nodes.java", "python/verdict_nodes.py"])(
  "%s has the same names for a node's value",
  (file) => {
    expect(/VALUE_NAMES = (.*)/.exec(assetText(`calls/${file}`))[1].match(/\w+/g)).toEqual(VALUE_NAMES);
  },
);

test("any ranks make a tree that keeps its values in order, and equals itself as objects", () => {
  const rules = { tolerance: { absoluteTolerance: 0, relativeTolerance: 0 }, tuples: false, stated: false };
  fc.assert(
    fc.property(fc.array(fc.nat(5), { minLength: 1 }), (ranks) => {
      const tree = { nodes: levelOrder([...ranks.keys()], ranks), of: ["T", "val", "left", "right"] };
      expect(inOrder(tree.nodes)).toEqual([...ranks.keys()]);
      expect(folded(unfolded(tree)).nodes).toEqual(tree.nodes);
      expect(isSameValue(unfolded(tree), tree, rules) && isSameValue(tree, unfolded(tree), rules)).toBe(true);
    }),
  );
});
