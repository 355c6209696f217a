import { afterAll, describe, expect, test, vi } from "vitest";
import { reasonOf } from "../../src/check/reason.js";
import { CachedOutcomes } from "../../src/judge/cached-outcomes.js";
import { openJudge } from "../../src/judge/judge.js";
import { PLAIN_TEST } from "../../src/problem/test.js";
import { decodeBatch } from "../../src/program/batch.js";
import { classesIn } from "../../src/program/languages/java/class-files.js";
import { isSelfContained } from "../../src/program/languages/java/self-contained.js";
import { Store } from "../../src/store/store.js";

const store = new Store();
const judge = await openJudge({ store, jobs: 1, languages: {} });
vi.stubEnv("VERDICT_WARM", "off");
const freshJudge = await openJudge({ store, jobs: 1, languages: {} });
vi.unstubAllEnvs();
afterAll(async () => {
  await Promise.all([judge.sandbox.close(), freshJudge.sandbox.close()]);
  store.close();
});

const textRules = { mode: "tokens", absoluteTolerance: null, relativeTolerance: null, pattern: null };
const limits = { timeMs: 2000, memoryMiB: 128, outputBytes: 2 ** 20 };
const rules = { checking: { kind: "compare", rules: textRules }, limits, include: {} };
const sourceOf = (text) => ({
  language: "java",
  entry: "Main.java",
  files: [{ path: "Main.java", bytes: Buffer.from(`import java.io.*; import java.util.*;\n${text}`) }],
});

// One program, so that it is compiled once. Its input says what to do, and it should print "é1".
const SELF_CONTAINED = `public class Main {
  static int runs;
  static int depth(int n) { return n == 0 ? 1 : depth(n - 1) * 1 + 0; }
  public static void main(String[] args) throws Exception {
    runs++;
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    switch (in.ready() ? in.readLine() : "") {
      case "plain": break;
      case "remembers": runs = runs > 1 ? 1 : 0; break;
      case "closes": in.close(); System.out.print("é1"); System.out.close(); break;
      case "unflushed": System.out.print("é"); System.out.write('1'); return;
      case "throws": System.out.println("é1"); throw new IllegalStateException();
      case "complains": System.err.println("a note"); break;
      case "recurses": runs = depth(100000); break;
      case "overflows": runs = depth(-1); break;
      case "allocates": runs = new long[1 << 26].length; break;
      case "floods": for (int i = 0; i < 300; i++) System.out.print(new char[4096]); break;
      case "loops": while (runs > 0) {} break;
      default: return;
    }
    System.out.println("é" + runs);
  }
}`;

let serial = 0;
/** The outcome for each word, and how many processes they took. The cache has none of these tests. */
async function judged(text, words, { batches = true, calls = false, timeMs = limits.timeMs } = {}) {
  const tests = words.map((word) => ({
    input: store.put(Buffer.from(`${word}\n${process.pid} ${Date.now()} ${serial++}\n`)),
    answer: store.put(Buffer.from(calls ? '{"results":[{"returns":1}],"tuples":null,"exit":0}' : "é1\n")),
    ...(calls
      ? {
          given: { kind: "calls", steps: [{ kind: "call", name: "count", args: [word] }], files: {} },
          expected: { kind: "channels" },
        }
      : PLAIN_TEST),
  }));
  const chosen = batches ? judge : freshJudge;
  const outcomes = await CachedOutcomes.open(
    chosen,
    { ...rules, limits: { ...limits, timeMs } },
    sourceOf(text),
  );
  outcomes.expect(tests);
  const run = vi.spyOn(chosen.sandbox, "run");
  const shown = [];
  for (const each of tests) {
    const outcome = await outcomes.outcomeOn(each);
    const { verdict, output } = outcome;
    shown.push({ verdict, reason: reasonOf(outcome), output: verdict === "OLE" ? "" : output });
  }
  const processes = run.mock.calls.filter(([{ argv }]) => argv[0].endsWith("/java")).length;
  run.mockRestore();
  return { shown, processes, outcomes, tests };
}

describe("Java tests in one JVM", () => {
  test("static fields and closed streams start anew, in one process", async () => {
    const { shown, processes, outcomes, tests } = await judged(SELF_CONTAINED, [
      "plain",
      "closes",
      "plain",
      "recurses",
    ]);
    expect([processes, ...shown.map(({ verdict }) => verdict)]).toEqual([1, "AC", "AC", "AC", "AC"]);
    outcomes.save();
    const reopened = (timeMs) =>
      CachedOutcomes.open(judge, { ...rules, limits: { ...limits, timeMs } }, sourceOf(SELF_CONTAINED));
    expect((await reopened(3000)).known(tests[0])).toBeDefined();
    expect((await reopened(1000)).known(tests[0])).toBeUndefined();
    expect((await reopened(2000)).forgetBatches().known(tests[0])).toBeUndefined();
  });

  test.each([
    ["remembers", "WA"],
    ["unflushed", "WA"],
    ["throws", "RTE"],
    ["complains", "AC"],
    ["overflows", "RTE"],
    ["allocates", "MLE"],
    ["floods", "OLE"],
    ["loops", "TLE"],
  ])("a test that %s is %s, as in a JVM of its own", async (word, verdict) => {
    const timeMs = word === "loops" ? 500 : 4000;
    const warm = await judged(SELF_CONTAINED, ["plain", word, "plain"], { timeMs });
    const fresh = await judged(SELF_CONTAINED, [word], { batches: false, timeMs });
    expect(warm.shown.map((each) => each.verdict)).toEqual(["AC", verdict, "AC"]);
    expect(warm.shown[1]).toEqual(fresh.shown[0]);
  });

  test("a program that changes the JVM, starts a thread and exits gets a JVM for each test", async () => {
    const text = `public class Main { public static void main(String[] args) throws Exception {
      int runs = Integer.getInteger("runs", 0) + 1;
      System.setProperty("runs", "" + runs);
      System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8"));
      new Thread() { public void run() { System.out.println("é" + runs); System.exit(0); } }.start();
    } }`;
    const { shown, processes } = await judged(text, ["a", "b", "c"]);
    expect([processes, ...shown.map(({ verdict }) => verdict)]).toEqual([3, "AC", "AC", "AC"]);
  });

  test("calls share a JVM, and no state", async () => {
    const text = `public class Main { static int runs;
      static int count(String word) { runs++; System.out.close(); return word.equals("wrong") ? runs - 1 : runs; } }`;
    const { shown, processes } = await judged(text, ["a", "wrong", "b", "c"], { calls: true });
    expect([processes, ...shown.map(({ verdict }) => verdict)]).toEqual([2, "AC", "WA", "AC", "AC"]);
    expect(shown[1].reason).toContain("returned 0");
  });

  test("the switch turns it off", async () => {
    expect((await judged(SELF_CONTAINED, ["plain", "plain", "plain"], { batches: false })).processes).toBe(3);
  });

  test("output that was cut short ends the results", () => {
    const whole = Buffer.from("0000000161ffffffff000000026263ffffffff", "hex");
    const outputs = (length) => decodeBatch(whole.subarray(0, length)).map(({ stdout }) => String(stdout));
    expect([8, 9, 14, 18, 19].map(outputs)).toEqual([[], ["a"], ["a"], ["a"], ["a", "bc"]]);
  });
});

describe("what a program in a shared JVM may use", async () => {
  const CASES = [
    [true, "try (Scanner in = new Scanner(System.in).useLocale(Locale.US)) { assert in.nextInt() > 0; }"],
    [true, 'PrintWriter out = new PrintWriter(System.out); out.printf("%d", new int[1].clone()[0]);'],
    [true, "Arrays.asList(1).stream().map(x -> x + 1).forEach(System.out::println);"],
    [true, "for (Map.Entry<Long, Long> each : new HashMap<Long, Long>().entrySet()) each.getKey();"],
    [true, "class Node {} new ArrayDeque<Node>().add(new Node());"],
    [false, "class Node {} new HashSet<Node>().add(new Node());"],
    [false, "System.exit(0);"],
    [false, "java.util.function.IntConsumer end = System::exit;"],
    [false, "System.setIn(null);"],
    [false, 'System.setProperty("a", "b");'],
    [false, "System.nanoTime();"],
    [false, "Locale.setDefault(Locale.FRANCE);"],
    [false, "Runtime.getRuntime().addShutdownHook(null);"],
    [false, "new Thread().start();"],
    [false, "new Timer();"],
    [false, "new ArrayList<Long>() { { parallelStream(); } };"],
    [false, "new FileInputStream(FileDescriptor.in);"],
    [false, 'new PrintWriter("kept.txt");'],
    [false, 'new PrintStream("kept.txt") {};'],
    [false, 'new Formatter("kept.txt");'],
    [false, '"".getClass().getDeclaredFields();'],
    [false, '"".intern();'],
    [false, "new Object() { protected void finalize() {} };"],
    [false, "try { run(); } catch (StackOverflowError error) {}"],
  ];
  const classes = CASES.map(([, code], at) => `class Case${at} { void run() throws Exception { ${code} } }`);
  const main = "public class Main { public static void main(String[] args) {} }";
  const { program } = await judge.builder.build(sourceOf([main, ...classes].join("\n")));
  const compiled = classesIn(program.folder);
  test.each(CASES.map((each, at) => [...each, at]))("%s: %s", (allowed, _code, at) => {
    expect(isSelfContained(compiled.filter(({ name }) => name.split("$")[0] === `Case${at}`))).toBe(allowed);
  });
});
