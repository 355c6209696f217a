// The statement of a Polygon or Library Checker problem, as the files of an ICPC package's statement folder.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile } from "../../program/source.js";
import { decodeText } from "../../text.js";
import { entriesOf } from "../folder-entries.js";
import type { Problem } from "../problem.js";

const SECTIONS = ["legend", "input", "output", "interaction", "scoring", "notes"];
const LANGUAGES = "en ru uk be kk uz az hy ka pl ro bg de fr es pt it tr ar fa he id vi th zh ja ko".split(
  " ",
);

/** The text is carried as it is written: macros of the other system stay. */
export function convertedStatement({ format, folder, name }: Problem & { folder: string }): SourceFile[] {
  const task = join(folder, "task.md");
  if (format === "library-checker" && existsSync(task))
    return [{ path: "problem.en.md", bytes: readFileSync(task) }];
  if (format !== "polygon") return [];

  const names = new Intl.DisplayNames("en", { type: "language" });
  const files = new Map<string, Buffer>();
  for (const language of LANGUAGES) {
    const english = names.of(language)?.toLowerCase() ?? "";
    // Older packages have no sections, only the whole statement.
    const [parts = [], whole = []] = ["statement-sections", "statements"].map((home) =>
      entriesOf(join(folder, home, english)),
    );
    const textOf = (file: string): string | undefined => {
      const found = [...parts, ...whole].find(({ name }) => name === `${file}.tex`);
      return found && decodeText(readFileSync(found.path)).trim();
    };
    const sections = SECTIONS.flatMap((section, at) => {
      const text = textOf(section);
      const title = section.replace(/./, (letter) => letter.toUpperCase());
      return text ? [at === 0 ? text : `\\section*{${title}}\n${text}`] : [];
    });
    const text = sections.join("\n\n") || textOf("problem");
    if (!text) continue;
    files.set(
      `problem.${language}.tex`,
      Buffer.from(`\\problemname{${textOf("name") ?? name}}\n\n${text}\n`),
    );
    for (const { name, path } of [...parts, ...whole])
      if (/^\w[\w.-]*\.(png|jpe?g|svg|pdf)$/i.test(name)) files.set(name, readFileSync(path));
  }
  return [...files].map(([path, bytes]) => ({ path, bytes }));
}
