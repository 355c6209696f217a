// Gives a Java file in LeetCode's style its imports and classes. They add no line to it.
import { posix } from "node:path";
import { assetText } from "../../assets.js";
import { writeFiles } from "../../build/write-files.js";
import { definesClass, implicitImports, isPasted, needImplicitNames } from "../../calls/leetcode.js";
import { blanked } from "../../lexer.js";
import { asArgument, type BuildContext } from "../../recipe.js";
import { fileOf, type SourceFile, textOf } from "../../source.js";

const HINT = "add at the top: import java.util.*;";
const PACKAGE = /^\s*package\s[^;]*;/;
/** Such a package may have a Stack or a ListNode of its own, which ours would make ambiguous or hide. */
const OTHER_PACKAGE = /\bimport\s+(?!static\s|java\.(util|io|math|lang|text)\b)[\w.]+\*/;

export function withImplicitNames(context: BuildContext, implicit = false): BuildContext {
  const sources = context.files.filter(({ path }) => context.sources.includes(asArgument(path)));
  const imports = `import ${Object.keys(implicitImports("java")).join(".*;import ")}.*;`;
  const added = new Map<string, SourceFile>();
  const files = context.files.map((file) => {
    if (!sources.includes(file) || !(implicit || isPasted(file))) return file;
    const [text, code] = [textOf(file), blanked(textOf(file))];
    if (OTHER_PACKAGE.test(code)) return file;
    const header = PACKAGE.exec(code)?.[0] ?? "";
    for (const name of ["ListNode", "TreeNode", "Pair"]) {
      const isLacking = new RegExp(`\\b${name}\\b`).test(code) && !code.includes(`.${name};`);
      if (!isLacking || sources.some((each) => definesClass(each, name))) continue;
      const path = posix.join(posix.dirname(file.path), `${name}.java`);
      // The student's file of that name may hold only the site's comment.
      const place = sources.some((each) => each.path === path) ? path.replace(/\.java$/, "_.java") : path;
      added.set(place, fileOf(place, header.trim() + assetText(`calls/leetcode/${name}.java`)));
    }
    return fileOf(file.path, text.slice(0, header.length) + imports + text.slice(header.length));
  });
  const changed = [...files.filter((file) => !context.files.includes(file)), ...added.values()];
  writeFiles(context.folder, changed);
  return {
    ...context,
    files: [...files, ...added.values()],
    sources: [...context.sources, ...[...added.keys()].map(asArgument)],
    run: async (...command) => withHint(withoutImports(await context.run(...command), imports), sources),
  };
}

function withHint(output: string | null, sources: SourceFile[]): string | null {
  const lacking = output?.match(/symbol: +class \w*(Map|Set|List|Deque|Queue|Stack)\b/);
  const isBare = lacking && needImplicitNames(sources) && !sources.some((file) => isPasted(file));
  return isBare && output ? output.replace(": error: cannot find symbol", `$&; ${HINT}`) : output;
}

/** javac quotes a line, and marks a place in it on the next. */
function withoutImports(output: string | null, imports: string): string | null {
  const lines = output?.split("\n");
  const mended = lines?.map((line, at) =>
    lines[at - 1]?.includes(imports)
      ? line.replace(" ".repeat(imports.length), "")
      : line.replace(imports, ""),
  );
  return mended?.join("\n") ?? null;
}
