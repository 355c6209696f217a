// Bundles the style and the scripts of the judge's pages into dist/site/.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { licencesOf } from "./licences.mjs";

const root = fileURLToPath(new URL("../", import.meta.url));
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ["site.css", "site.ts", "editor.ts"].map((name) => `assets/server/${name}`),
  outdir: "dist/site",
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
writeFileSync(join(root, "dist/site/licenses.txt"), licencesOf(metafile, root));
