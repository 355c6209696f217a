// Builds a C++ file in LeetCode's style inside a unit of ours, so that its own lines keep their numbers.
import { posix } from "node:path";
import { assetText } from "../../../assets.js";
import { writeFiles } from "../../../build/write-files.js";
import { definesClass, isPasted, needImplicitNames } from "../../../calls/leetcode.js";
import { type BuildContext, PROGRAM } from "../../../recipe.js";
import { fileOf, isSourceOf, textOf } from "../../../source.js";
import { HEADERS } from "../compile.js";

const UNIT = `${PROGRAM}-leetcode.cpp`;
const SOURCES = [".cpp", ".cc", ".cxx", ".c++", ".c"];
const HINT = "add at the top: #include <bits/stdc++.h> and using namespace std;";

/** A file that compiles as it is gets nothing: with all of `std`, its own `stack` or `count` would be ambiguous. */
export async function compileAsPasted(
  context: BuildContext,
  compile: (context: BuildContext) => Promise<string | null>,
  implicit = false,
): Promise<string | null> {
  const alone = await compile(context);
  if (alone === null) return null;
  const codes = context.files.filter(({ path }) =>
    isSourceOf({ extensions: [...SOURCES, ...HEADERS] }, path),
  );
  const lacking = codes.find((file) => needImplicitNames([file]));
  const pasted = codes.find((file) => isPasted(file)) ?? (implicit && (lacking ?? codes[0]));
  if (!pasted)
    return lacking
      ? alone.replace(/: error: .*(name a type|not declared|no template named).*/, `$&; ${HINT}`)
      : alone;
  const nodes = ["ListNode", "TreeNode"].map((name) => {
    const home = context.files.find((file) => definesClass(file, name));
    if (!home) return textOf(pasted).includes(name) ? assetText(`calls/leetcode/${name}.hpp`) : "";
    const isReached = home === pasted || textOf(pasted).includes(posix.basename(home.path));
    return isReached || !isSourceOf({ extensions: HEADERS }, home.path) ? "" : `#include "${home.path}"\n`;
  });
  const opening = `#include <bits/stdc++.h>\nusing namespace std;\n${[...new Set(nodes)].join("")}`;
  const files = [...context.files, fileOf(UNIT, `${opening}#include "${pasted.path}"\n`)];
  writeFiles(context.folder, files);
  const output = await compile({ ...context, files, sources: [...context.sources, UNIT] });
  if (output === null) return null;
  const errorsIn = (text: string): number => text.split(/\berror\b/).length;
  const hasHeaders = /^\s*#\s*include/m.test(textOf(pasted));
  if (hasHeaders && errorsIn(alone) < errorsIn(output)) return alone;
  return output.replace(/^.*verdict-program-leetcode.*\n/gm, "");
}
