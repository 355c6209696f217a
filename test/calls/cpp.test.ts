import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseSteps } from "../../src/program/calls/parse-steps.js";
import { float, integer } from "../../src/program/calls/value.js";
import { gradeClass, testsYaml, verdictsOf } from "./grade-calls.js";
import { changedOnTheTrip, resultsOf, shownCalls } from "./harness-run.js";

const FUNCTIONS = `#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;
#define Type oops
#define item(x) x
int add(int a, int b = 10);
int add(int a, int b) { return a + b; }
int count(const vector<int> &v, int x) { return std::count(v.begin(), v.end(), x); }
string kind(int) { return "int"; }
string kind(double) { return "double"; }
string kind(const string &) { return "string"; }
void order(vector<int> &v) { sort(v.begin(), v.end()); }
void copied(vector<int> v) { v.clear(); }
void bump(int &x, int *a, int n) { x += a[n - 1]++; }
template <class T> T largest(const vector<T> &v) { return *max_element(v.begin(), v.end()); }
template <class T> T odd(T x) { return x % 2; }
template <class C> int length(const C &c) { return c.size(); }
auto square = [](int x) { return x * x; };
enum class Colour { red, green };
namespace shapes {
struct Point { int x, y; };
Point flip(Point p) { return {p.y, p.x}; }
}
struct Node { int value; unique_ptr<Node> next; Colour colour; };
unique_ptr<Node> one() { return unique_ptr<Node>(new Node{1, nullptr, Colour::green}); }
struct Maths { static long half(long x) { return x / 2; } };
struct Base { virtual int sides() = 0; int twice() { return 2 * sides(); } };
class Square final : public Base { int sides() override { return 4; } int never(); };
struct Unfinished { Unfinished(int); ~Unfinished(); int x; };
Unfinished *unfinished() { return nullptr; }
struct Empty : out_of_range { Empty() : out_of_range("no items") {} };
template <class T> class Stack {
  vector<T> items;
public:
  explicit Stack(int room = 1) { items.reserve(room); }
  Stack &push(const T &x) { items.push_back(x); return *this; }
  T pop();
};
template <class T> T Stack<T>::pop() { if (items.empty()) throw Empty(); T x = items.back(); items.pop_back(); return x; }
`;
const CALLS = {
  "add(1)": { returns: 11 },
  "count([1, 1, 2], 1)": { returns: 2 },
  "kind(1)": { returns: "int" },
  "kind(1.0)": { returns: "double" },
  'kind("a")': { returns: "string" },
  "order([2, 1])": { args: [[1, 2]] },
  "copied([2, 1])": { args: [[2, 1]] },
  "bump(1, [2])": { args: [3, [3]] },
  "largest([1, 3000000000])": { returns: 3000000000 },
  "largest([1, 1.5])": { returns: float(1.5) },
  'largest(["b", "ab"])': { returns: "b" },
  "odd(3)": { returns: 1 },
  "length([7, 7])": { returns: 2 },
  "square(3)": { returns: 9 },
  "shapes::flip({1, 2})": { returns: { fields: Object.entries({ x: 2, y: 1 }) } },
  "one()": { returns: { fields: Object.entries({ value: 1, next: null, colour: 1 }) } },
  "Maths.half(9)": { returns: 4 },
  "Square q": { args: [] },
  "q.twice()": { returns: 8 },
  "Stack<string> s(2)": { args: [2] },
  's.push("ab")': { returns: { made: "s" } },
  "s.pop()": { returns: "ab" },
};
const steps = parseSteps(Object.keys(CALLS).join(";"));

test("overloads, defaults, templates and classes are called", async () => {
  expect(await resultsOf("cpp", "a.cpp", FUNCTIONS, steps)).toMatchObject(Object.values(CALLS));
});

test.each([
  [
    "Stack s; s.pop()",
    { raises: expect.arrayContaining(["Empty", "std::out_of_range", "std::exception"]), message: "no items" },
  ],
  ["Square q; q.never()", { missing: "never", defined: ["sides", "twice"] }],
  ["Square q; q.sides()", { returns: 4 }],
  ['odd("ab")', { signature: "odd(T x)" }],
  ["Square.sides()", { signature: "sides(), which is a method and needs an object" }],
])("%s", async (calls, result) => {
  expect((await resultsOf("cpp", "a.cpp", FUNCTIONS, parseSteps(calls))).at(-1)).toMatchObject(result);
});

test("shown calls are C++ that compiles and does the same", async () => {
  const shown = await shownCalls("cpp", "a.cpp", FUNCTIONS, steps);
  expect(shown[5]).toBe("std::vector<int> arg5_1 = {2, 1};\norder(arg5_1)");
  const code = { kind: "code", setup: `${shown.slice(0, -1).join(";\n")};`, call: shown.at(-1) };
  expect(await resultsOf("cpp", "a.cpp", FUNCTIONS, [code], code)).toMatchObject([{ returns: "ab" }]);
});

test("a value survives the trip to C++ and back", async () => {
  const text = fc.string({ unit: "binary", maxLength: 4 });
  const few = (item) => fc.array(item, { maxLength: 3 });
  const set = (item) => fc.uniqueArray(item, { maxLength: 3 }).map((set) => ({ set }));
  const map = (key, item) =>
    fc.uniqueArray(fc.tuple(key, item), { maxLength: 3, selector: ([k]) => k }).map((map) => ({ map }));
  const tuple = (...items) => fc.tuple(...items).map((tuple) => ({ tuple }));
  const long = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(integer);
  const types = {
    "vector<vector<bool>>": few(few(fc.boolean())),
    "deque<pair<string, double>>": few(tuple(text, fc.double().map(float))),
    "list<optional<long long>>": few(fc.option(long)),
    "tuple<array<int, 2>, char, unordered_set<int>>": tuple(
      fc.tuple(fc.integer(), fc.integer()),
      fc.constantFrom("a", '"'),
      set(fc.integer()),
    ),
    "map<string, unordered_map<int, set<string>>>": map(text, map(fc.integer(), set(text))),
  };
  const headers = "string vector deque list optional tuple array set unordered_set map unordered_map".split(
    " ",
  );
  const opening = `${headers.map((name) => `#include <${name}>\n`).join("")}using namespace std;`;
  expect(await changedOnTheTrip("cpp", "a.cpp", opening, types)).toEqual([]);
});

describe("a class on written calls", async () => {
  const COUNTER = `#include <stdexcept>
class Counter {
  int n = 0;
public:
  void add(int k) { n += k; }
  int take() { if (!n) throw std::out_of_range("none"); return n--; }
};
`;
  const NOISY = `#include <iostream>\n#define int long long\nbool fast = std::ios::sync_with_stdio(false);\n`;
  const { rows } = await gradeClass(
    testsYaml([
      { setup: "Counter c; c.add(2)", call: "c.take()", returns: 2, show: true },
      { setup: "Counter c", call: "c.take()", raises: "logic_error" },
      { setup: "Counter c; for (int k : {1, 2}) c.add(k);", call: "c.take()", returns: 3 },
      { setup: "Counter c", call: "c.add(1)", stdout: "1 added" },
    ]),
    {
      "noisy.cpp": `${COUNTER.replace("#include <stdexcept>\n", NOISY).replace("n += k;", 'n += k; std::cout << k << " added";')}signed main() { for (;;); }`,
      "header.hpp": COUNTER,
      "renamed.cpp": COUNTER.replace("take", "Take"),
      "private.cpp": `${COUNTER}int peek(Counter c) { return c.n; }`,
    },
    "--no-explain",
  );
  test.each([
    ["noisy", "AC AC AC AC", "Passed"],
    ["header", "AC AC AC WA", "printed nothing"],
    ["renamed", "RTE RTE RTE WA", "take is not defined; there is Take"],
    ["private", "", "is private"],
  ])("%s", (id, verdicts, message) => {
    expect([verdictsOf(rows[id]), rows[id].message]).toEqual([verdicts, expect.stringContaining(message)]);
  });
});

test("beside a result, numbers passed by reference are judged, and the teacher is told of a changed list", async () => {
  const code = (and, sorts) => `#include <algorithm>
#include <vector>
bool take(double ${and}sum, int n) { if (n > sum) return false; sum -= n; return true; }
int least(std::vector<int> &v) { ${sorts} return *std::min_element(v.begin(), v.end()); }`;
  const problem = {
    ...testsYaml([{ call: "take(9.5, 2)" }, { call: "take(1.5, 2)" }, { call: "least({2, 1})" }]),
    "ref.cpp": code("&", "std::sort(v.begin(), v.end());"),
    "verdict.yaml": "ref: ref.cpp",
  };
  const handIns = { "right.cpp": code("&", ""), "copy.cpp": code("", "") };
  const { rows, stderr } = await gradeClass(problem, handIns, "--no-explain");
  expect([rows.right, rows.copy].map(verdictsOf)).toEqual(["AC AC AC", "WA AC AC"]);
  expect(stderr).toContain("least returns a value and also changes an argument");
});

test("a conversion operator is no field", async () => {
  const code = `struct Half { int n; Half(int n) : n(n) {} int get() { return n; } operator double() const; explicit operator bool() { return n; } };
Half::operator double() const { return n / 2.0; }`;
  const problem = testsYaml([{ setup: "Half h(3)", call: "h.get()", returns: 3 }]);
  expect(verdictsOf((await gradeClass(problem, { "a.cpp": code }, "--no-explain")).rows.a)).toBe("AC");
});
