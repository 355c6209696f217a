import { spawnSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../", import.meta.url);
const tsc = fileURLToPath(new URL("node_modules/typescript/bin/tsc", root));

// A file that left src/ must not live on in the package.
rmSync(new URL("dist", root), { recursive: true, force: true });
const { status } = spawnSync(process.execPath, [tsc], { cwd: root, stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);
chmodSync(new URL("dist/cli/main.js", root), 0o755);

for (const [from, to] of [
  ["tree-sitter-c.wasm", "tree-sitter-c.wasm"],
  ["LICENSE", "tree-sitter-c.license.txt"],
]) {
  copyFileSync(new URL(`node_modules/tree-sitter-c/${from}`, root), new URL(`dist/${to}`, root));
}

// Hashed once here, and not at every start of the command.
const codeKeyModule = new URL("dist/store/code-key.js", root);
const { codeKey } = await import(codeKeyModule);
writeFileSync(codeKeyModule, `export const codeKey = () => "${codeKey()}";\n`);

await Promise.all([
  import("./bundle-page.mjs"),
  import("./bundle-site.mjs"),
  import("./bundle-command.mjs"),
  import("./write-schemas.mjs"),
]);
