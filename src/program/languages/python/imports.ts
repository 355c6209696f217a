// What a Python source imports.

import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { LibrarySearch } from "../../language.js";
import { blanked, captured, PYTHON_STYLE, uncommented } from "../../lexer.js";
import type { Toolchain } from "../../recipe.js";
import { type SourceFile, textOf } from "../../source.js";

const IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]+([\p{L}\w.]+)[ \t]*)?\bimport\b[ \t]*(\([^)]*\)|(?:\\\r?\n|[^\n;])*)/gmu;

/** The files that it always loads from its own folder. */
export function localImports(text: string, { modules = [] }: Toolchain): string[] {
  return importsIn(blanked(text, PYTHON_STYLE))
    .flatMap(({ from, names, isTop }) => (isTop ? from || names : []))
    .map((module) => module.split(".")[0] ?? "")
    .flatMap((name) => (name === "" || modules.includes(name) ? [] : `${name}.py`));
}

/** Modules in packages, those imported inside a function or by name, and scripts that are run. */
export function mayImport(text: string, { modules = [] }: Toolchain): string[] {
  const imports = importsIn(uncommented(text, PYTHON_STYLE));
  const submodules = imports.flatMap(({ from, names: [name = "", another] }) =>
    /^\w+ [a-z]\w*$/.test(`${from} ${name}`) && !another && new RegExp(`\\b${name}\\.\\w`).test(text)
      ? `${from}.${name}`
      : [],
  );
  const names = [
    ...imports.flatMap(({ from, names }) => from || names),
    ...submodules,
    ...captured(text, /\b(?:import_module|__import__|run_module)\(\s*["']([\w.]+)["']/g),
  ].filter((name) => !["", ...modules].includes(name.split(".")[0] ?? ""));
  const scripts = captured(text, /["' ]((?:\.\.?\/)?[\w/-]+\.py)["' ]/g);
  return [...names.map((name) => `${name.replaceAll(".", "/")}.py`), ...scripts].sort(
    (a, b) => b.length - a.length,
  );
}

/** The entry, with the modules and packages that it imports from its author's disk. */
export function withOwnModules(entry: SourceFile, { home, folders, exists }: LibrarySearch): SourceFile[] {
  const files = [entry];
  for (const file of files) {
    for (const path of importedBy(file).flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`])) {
      if (files.some((known) => known.path === path)) continue;
      const onDisk = [home, ...folders].map((folder) => join(folder, path)).find(exists);
      if (onDisk) files.push({ path, bytes: readFileSync(onDisk) });
    }
  }
  return files;
}

/** Each module that may be imported, and each package above it, as a path with no extension. */
function importedBy(file: SourceFile): string[] {
  return importsIn(uncommented(textOf(file), PYTHON_STYLE)).flatMap(({ from, names }) => {
    const dots = from.search(/[^.]|$/);
    const base = dots > 0 ? posix.join(file.path, "../".repeat(dots)) : "";
    return ["", ...names].flatMap((name) => {
      const parts = `${base}.${from}.${name}`.split(/[./]/).filter(Boolean);
      return parts.map((_, at) => parts.slice(0, at + 1).join("/"));
    });
  });
}

/** `from` is empty in `import a, b`. `isTop`: it starts its line, so it always runs. */
function importsIn(code: string): { from: string; names: string[]; isTop: boolean }[] {
  return [...code.matchAll(IMPORT)].map(([statement, from = "", list = ""]) => ({
    from,
    names: list.split(",").flatMap((item) => /[\p{L}\w.]+/u.exec(item)?.[0] ?? []),
    isTop: /^\w/.test(statement),
  }));
}
