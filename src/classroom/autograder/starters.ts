// Copies starters and solutions as they stand. They travel as a tar file, since a zip may lose modes and links.

import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { parseDocument } from "yaml";
import { isInside, walk } from "../../files/walk.js";
import { entriesOf, isFolder, type Warn } from "../../problem/folder-entries.js";
import type { Problem } from "../../problem/problem.js";
import { readConfigText } from "../../problem/settings/config-file.js";
import { readVerdictYaml } from "../../problem/settings/verdict-yaml.js";
import { readFolder } from "../../problem/starter/read-folder.js";

export interface Starters {
  /** What the tar file holds, by paths in the autograder. */
  packed: string[];
  /** The places of those that lie outside the problem's folder. */
  moved: Map<string, string>;
  /** The virtual environments, which cannot be moved: each one's path, and the arguments that make it again. */
  environments: { path: string; options: string[]; requirements: string[] }[];
}

/** The folders that `copyStarters` takes. Of a solution's dependencies, none is used. */
export function starterFolders(problems: Problem[]): { root: string; isStarter: boolean }[] {
  const folders = problems.flatMap(({ starter, settings, reference }) =>
    (starter ? [settings.starter, reference?.path] : []).flatMap((path, at) =>
      path && isFolder(path) ? [[resolve(path), at === 0] as const] : [],
    ),
  );
  return Array.from(new Map(folders), ([root, isStarter]) => ({ root, isStarter }));
}

/** Copies them from the problem's `folder` to "problem" in `top`. */
export function copyStarters(folder: string, problems: Problem[], top: string, warn: Warn): Starters {
  const found: Starters = { packed: [], environments: [], moved: new Map() };
  for (const { root, isStarter } of starterFolders(problems)) {
    const isOutside = !isInside(folder, root);
    const place = isOutside
      ? join("outside", String(found.moved.size), basename(root))
      : join("problem", relative(folder, root));
    if (isOutside) found.moved.set(root, place);
    const { files, emptyFolders, dependencies } = readFolder(root);
    found.packed.push(place);
    for (const path of ["", ...emptyFolders]) mkdirSync(join(top, place, path), { recursive: true });
    for (const { path } of files) cpSync(realpathSync(join(root, path)), join(top, place, path));

    for (const { path, onDisk } of isStarter ? dependencies : []) {
      const copy = join(top, place, path);
      const isEnvironment = existsSync(join(onDisk, "pyvenv.cfg"));
      // What the starter only links to stays a link, or it would count among the starter's own files.
      const isLinked = statSync(onDisk).isDirectory() && onDisk !== join(realpathSync(root), path);
      const home = isLinked
        ? join("linked", String(found.packed.length), basename(onDisk))
        : join(place, path);
      mkdirSync(dirname(copy), { recursive: true });
      if (isEnvironment) {
        found.environments.push({ path: join(place, path), ...recipeOf(onDisk, warn) });
        symlinkSync(onDisk, copy);
        continue;
      }
      cpSync(onDisk, join(top, home), { recursive: true, verbatimSymlinks: true });
      if (!isLinked) continue;
      found.packed.push(home);
      symlinkSync(relative(dirname(copy), join(top, home)), copy);
    }
  }
  return found;
}

/** Makes the copy of a verdict.yaml, at `place` in `top`, name the folders that were moved. False if it names none. */
export function renameMoved(original: string, top: string, place: string, moved: Starters["moved"]): boolean {
  const { settings } = readVerdictYaml(dirname(original));
  const document = parseDocument(readConfigText(original));
  const keys = (["starter", "ref"] as const).filter((key) => moved.has(resolve(settings[key] ?? original)));
  for (const key of keys)
    document.set(key, relative(dirname(place), moved.get(resolve(settings[key] ?? "")) ?? ""));
  if (keys.length > 0) writeFileSync(join(top, place), String(document));
  return keys.length > 0;
}

function recipeOf(environment: string, warn: Warn): { options: string[]; requirements: string[] } {
  const settings = readFileSync(join(environment, "pyvenv.cfg"), "utf8");
  const installed = entriesOf(join(environment, "lib")).flatMap(({ path }) => [
    ...walk(join(path, "site-packages"), { depth: 1 }),
  ]);
  const requirements = installed.flatMap(({ name, onDisk }) => {
    const [, project, version] = /^([\w.]+)-([\w.!+]+)\.dist-info$/.exec(name) ?? [];
    if (!project || project === "pip") return [];
    // It came from no index, where that name may be anyone's.
    if (!existsSync(`${onDisk}/direct_url.json`)) return `${project}==${version}`;
    warn(`The autograder does not install ${project} in ${environment}; do so in autograder-setup.sh`);
    return [];
  });
  const seesSystem = /^include-system-site-packages\s*=\s*true/im.test(settings);
  return { options: seesSystem ? ["--system-site-packages"] : [], requirements };
}
