// Bundles TypeScript for Node.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type BuildContext, PROGRAM } from "../../recipe.js";

/** Types are taken out, not checked. */
export async function bundle({ entry, flags, run }: BuildContext): Promise<string | null> {
  const fromEsbuild = createRequire(createRequire(import.meta.url).resolve("esbuild"));
  const esbuild = fromEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
  const bundleAs = (...format: string[]): Promise<string | null> =>
    run(
      [
        ...[esbuild, `./${entry}`, "--bundle", "--platform=node", "--target=node20", "--tsconfig-raw={}"],
        ...["--sourcemap=inline", "--sources-content=false", "--log-level=error", ...format, ...flags],
      ],
      [esbuild],
    );
  const output = await bundleAs("--format=cjs", `--outfile=${PROGRAM}.cjs`);
  if (!output?.includes("Top-level await")) return output;
  const withRequire = 'const require = (await import("node:module")).createRequire(import.meta.url);';
  return bundleAs("--format=esm", `--outfile=${PROGRAM}.mjs`, `--banner:js=${withRequire}`);
}

/** The name of the file that `bundle` made. */
export function bundleIn(folder: string): string {
  return PROGRAM + (existsSync(join(folder, `${PROGRAM}.mjs`)) ? ".mjs" : ".cjs");
}
