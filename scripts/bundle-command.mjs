// Bundles the command into dist/cli/bundle.cjs, since loading its 500 modules takes longer than most of its work.
// A module that is imported lazily still runs only when it is needed. The library stays as separate modules.
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { licencesOf } from "./licences.mjs";

const root = fileURLToPath(new URL("../", import.meta.url));
const folder = join(root, "dist/cli");

/** These find files of their own, or are large and seldom needed. Each must work with `require`. */
const EXTERNAL = [
  "esbuild",
  "bullmq",
  "ioredis",
  "luxon",
  "fast-xml-parser",
  "tar",
  "chardet",
  "yauzl",
  "yazl",
  "hono",
  "@hono/node-server",
  "libsql",
  "busboy",
  "markdown-it",
  "katex",
];

const ownModules = {
  name: "own-modules",
  setup({ onLoad }) {
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (!path.startsWith(join(root, "dist", sep))) return;
      const place = JSON.stringify(relative(folder, path).replaceAll(sep, "/"));
      const contents = readFileSync(path, "utf8")
        // Each module keeps its own address, so that it finds the same files as it does outside the bundle.
        .replace(/(?<=(?:URL\(.*, |createRequire\())import\.meta\.url(?=\)(?!;'))/g, `addressOf(${place})`)
        // In this form, esbuild can leave out what we do not use, such as 50 translations.
        .replace('import { z } from "zod"', 'import * as z from "zod"');
      return { contents };
    });
  },
};

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.19",
  legalComments: "none",
};
const main = join(folder, "main.js");
await build({ ...common, entryPoints: [main], outfile: main, allowOverwrite: true, format: "esm" });
const { metafile } = await build({
  ...common,
  entryPoints: [join(folder, "command.js")],
  outfile: join(folder, "bundle.cjs"),
  format: "cjs",
  // Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  external: EXTERNAL,
  supported: { "dynamic-import": false },
  banner: {
    js: `"use strict";
// The licences of the libraries in this file are in bundle.licenses.txt.
const addressOf = (path) => new URL(path, require("node:url").pathToFileURL(__filename)).href;`,
  },
  logOverride: { "empty-import-meta": "error" },
  metafile: true,
  plugins: [ownModules],
});

writeFileSync(join(folder, "bundle.licenses.txt"), licencesOf(metafile, root));
