import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the libraries that esbuild put in a bundle. */
export function licencesOf(metafile, root) {
  const libraries = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(libraries)].sort().map((library) => {
    const read = (name) => readFileSync(join(root, library, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const files = readdirSync(join(root, library)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} has no licence file; keep it out of the bundle`);
    return `${name} ${version} (${license})\n\n${files.map(read).join("\n")}`;
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}
