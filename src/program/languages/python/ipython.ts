// Has IPython run the notebooks of a build.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { JudgeError } from "../../../errors.js";
import { assetFile } from "../../assets.js";
import type { Extra } from "../../language.js";
import type { Launch, Plan, Toolchain } from "../../recipe.js";
import { fileOf, textOf } from "../../source.js";
import { HARNESS, start } from "./calls.js";
import { isListing } from "./cells.js";

/** Where apt puts packages. Those in plain Python also serve a python3 that is not the system's. */
export const SYSTEM_PACKAGES = "/usr/lib/python3/dist-packages";
/** What IPython's own start may take, on top of the problem's limits. */
const START = { cpuMs: 1000, memoryMiB: 64 };

/** The folder that holds this package, as a list. */
export function findPackage(name: string, { modulePath = [] }: Toolchain): string[] | null {
  const folder = [...modulePath, SYSTEM_PACKAGES].find((path) => existsSync(join(path, name)));
  return folder ? [folder] : null;
}

export const ipython: Extra = {
  name: "IPython",
  install: "IPython (apt install python3-ipython, or pip install ipython)",
  packages: { [`${SYSTEM_PACKAGES}/IPython`]: "python3-ipython" },
  find: (toolchain) => findPackage("IPython", toolchain),
  isNeededBy: (files) => files.some((file) => /\.(py|ipynb)$/i.test(file.path) && isListing(file)),
  addTo,
};

function addTo({ source, recipe }: Plan, toolchain: Toolchain): Plan {
  const installed = ipython.find(toolchain);
  if (!installed)
    throw new JudgeError(`a notebook needs IPython, which is missing; install ${ipython.install}`);
  // Calls and unit tests have a harness already, and meet the notebook as they import it.
  const harness = recipe.start && source.files.find(({ path }) => path === HARNESS);
  const text = harness
    ? textOf(harness)
    : `verdict_notebook.main(${JSON.stringify(source.entry)}, globals())\n`;
  const added = [
    fileOf(
      HARNESS,
      `import verdict_notebook\nverdict_notebook.install(${JSON.stringify(installed)})\n${text}`,
    ),
    assetFile("python/verdict_notebook.py"),
    assetFile("python/verdict_shell.py"),
    assetFile("calls/python/verdict_forks.py"),
  ];
  const files = [...source.files.filter(({ path }) => !added.some((file) => file.path === path)), ...added];
  const withStart =
    (launch: Launch): Launch =>
    (limits) => {
      const how = launch(limits);
      const extraMemoryMiB = (how.extraMemoryMiB ?? 0) + START.memoryMiB;
      return { ...how, extraMemoryMiB, extraCpuMs: START.cpuMs, forksAfterLoading: true };
    };
  const launch: typeof recipe.launch = (built, shared) => {
    const usual = recipe.launch(built, shared);
    return typeof usual === "string" ? usual : withStart(usual);
  };
  return { source: { ...source, files }, recipe: { ...recipe, start, launch } };
}
