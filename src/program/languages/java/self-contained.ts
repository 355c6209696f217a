import { assetText } from "../../assets.js";
import type { SharedBuild, Toolchain } from "../../recipe.js";
import { isOfHarness } from "./calls.js";
import type { ClassFile } from "./class-files.js";
import { classFilesIn } from "./class-files.js";
import { harnessBuild, jarsIn } from "./compile.js";

/** What runs the tests of the program in this folder in one JVM. Null if a test could tell the difference. */
export function batchHarness(
  toolchain: Toolchain,
  folder: string,
  mainClass: string | undefined,
  hasHarness: boolean,
): SharedBuild | null {
  const found = classFilesIn(folder);
  const classes = found.flatMap((each) => each ?? []);
  const hasUsualMain = classes.find(({ name }) => name === mainClass)?.main?.isPublic;
  const isAllRead = classes.length === found.length && jarsIn(folder).length === 0;
  const own = hasHarness ? classes.filter(({ name }) => !isOfHarness(name)) : classes;
  if (!hasUsualMain || !isAllRead || !isSelfContained(own)) return null;
  return harnessBuild(toolchain, { "Batch.java": assetText("Batch.java") });
}

/**
 * Whether a program keeps all its state in its own classes, and reaches the outside only through the standard
 * streams. A new class loader and new streams are then as good as a new JVM. What is not listed here is refused:
 * threads, files, reflection, clocks, chance, exit, and the JVM's settings.
 */
export function isSelfContained(classes: readonly ClassFile[]): boolean {
  const own = new Map(classes.map((each) => [each.name.replaceAll(".", "/"), each]));
  const uses = classes.flatMap((each) => each.uses);
  const isAllowed = (use: string): boolean => {
    const [owner = ""] = use.split(".");
    return !REFUSED.test(use) && (own.has(owner) || CLASSES.test(owner) || MEMBERS.test(use));
  };
  // The order of such objects in a hash table depends on what the JVM did before.
  const hashesByIdentity = (use: string): boolean => {
    const created = own.get(/^(.*)\.<init>:/s.exec(use)?.[1] ?? "");
    return created !== undefined && !created.methods.includes("hashCode");
  };
  return (
    uses.every(isAllowed) &&
    ![...own.keys()].some((name) => JDK_PACKAGE.test(name)) &&
    !classes.some(({ methods }) => methods.includes("finalize")) &&
    !(uses.some((use) => HASHING.test(use)) && uses.some(hashesByIdentity))
  );
}

const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join("|")})$`, "s");

/** Classes whose every member is allowed, but for those in REFUSED. The first is any array. */
const CLASSES = anyOf(String.raw`
  \[.*
  java/lang/(Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Enum|Record|Throwable)
  java/lang/(Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number|Void)
  java/lang/(Comparable|Iterable|Runnable|Cloneable|AutoCloseable|AssertionError|NoSuchFieldError)
  java/(lang|io|util|text)/\w*Exception
  java/io/(Buffered)?(Reader|Writer|InputStream|OutputStream)
  java/io/(InputStreamReader|OutputStreamWriter|PrintStream|PrintWriter|StreamTokenizer|DataInputStream)
  java/io/(StringReader|StringWriter|Closeable|Serializable)
  java/util/(Scanner|StringTokenizer|StringJoiner|Locale|Arrays|Collections|Objects|Comparator|BitSet)
  java/util/(Abstract|Array|Linked|Hash|LinkedHash|Tree|Sorted|Navigable|Priority)?(Collection|List|Set|Map|Queue|Deque)(\$\w*Entry)?
  java/util/(Stack|Vector|Iterator|ListIterator|Optional\w*|\w+SummaryStatistics)
  java/util/(function|regex)/\w+
  java/util/stream/((Int|Long|Double)?Stream|Collectors?)
  java/util/concurrent/atomic/Atomic(Boolean|Integer|Long|Reference)
  java/math/\w+
  java/text/(NumberFormat|DecimalFormat|DecimalFormatSymbols)
  java/nio/charset/(Charset|StandardCharsets)
`);

/** Of other classes. The last two lines are what javac writes for lambdas, records, switches and joined strings. */
const MEMBERS = anyOf(String.raw`
  java/lang/System(\.(in|out|err|arraycopy|lineSeparator):.*)?
  java/lang/Class(\.(getName|getSimpleName|desiredAssertionStatus):.*)?
  java/lang/invoke/MethodHandles(\$Lookup)?
  java/lang/(invoke/(LambdaMetafactory|StringConcatFactory)|runtime/(ObjectMethods|SwitchBootstraps))(\..*)?
`);

/** Most go by name alone, since a class of the program's can inherit them. */
const REFUSED = anyOf(String.raw`
  .*\.(parallel\w*|random|shuffle|setDefault|intern|wait|getStackTrace|getInteger|getLong|getBoolean):.*
  .*\.printStackTrace:\(L.*
  .*\.skip(Bytes|NBytes)?:.*[JIV]
  java/io/Print\w+\.<init>:\(Ljava/lang/String;.*
`);

const HASHING = /^java\/util\/(Hash|stream\/Collectors)|\.(hashCode|hash):/;
const JDK_PACKAGE = /^(javax?|jdk|sun|com\/sun|netscape|org\/(w3c|xml|ietf|omg|jcp|graalvm))\//;
