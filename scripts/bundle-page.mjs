// Bundles the report page's script, with highlight.js for each built-in language, into dist/page.js.
// dist/served.js is the same with what the served page adds, and dist/broken.js is for a report that cannot be shown.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { BUILT_IN } from "../dist/program/languages.js";

const root = new URL("../", import.meta.url);
const grammars = Object.entries(BUILT_IN).filter(([, { grammar }]) => grammar);
const entry = [
  'const hljs = require("highlight.js/lib/core");',
  ...grammars.map(
    ([key, { grammar }]) =>
      `hljs.registerLanguage("${key}", require("highlight.js/lib/languages/${grammar.name}"));`,
  ),
  ...["theme", "grid", "grid-header", "print"].map((name) => `require("./assets/report/${name}.ts");`),
];
const core = createRequire(import.meta.url).resolve("highlight.js/lib/core");
const start = 'require("./assets/report/drawer.ts").followAddress();';
for (const [name, lines] of Object.entries({
  page: [...entry, start],
  served: [...entry, 'require("./assets/report/marking.ts");', start],
  broken: ['require("./assets/report/broken.ts");'],
})) {
  const { outputFiles } = await build({
    stdin: { contents: lines.join("\n"), resolveDir: fileURLToPath(root) },
    bundle: true,
    write: false,
    minify: true,
    format: "esm",
    banner: { js: `/* highlight.js\n\n${readFileSync(core.replace(/lib.core\.js$/, "LICENSE"), "utf8")}*/` },
  });
  // "<!--" may not appear inside a script element, and a browser hashes the text after it has changed line ends.
  const script = outputFiles[0].text.replaceAll("<!--", "\\x3c!--").replaceAll("\r\n", "\n");
  writeFileSync(new URL(`dist/${name}.js`, root), script);
}
