import { assetText } from "../../assets.js";
import type { SharedBuild, Toolchain } from "../../recipe.js";
import { isOfHarness } from "./calls.js";
import { classFilesIn } from "./class-files.js";
import { harnessBuild, jarsIn } from "./compile.js";
import { isSelfContained } from "./self-contained.js";

/** What runs the tests of the program in this folder in one JVM. Null if a test could tell the difference. */
export function batchHarness(
  toolchain: Toolchain,
  folder: string,
  mainClass: string | undefined,
  hasHarness: boolean,
): SharedBuild | null {
  const found = classFilesIn(folder);
  const classes = found.flatMap((each) => each ?? []);
  const hasUsualMain = classes
    .find(({ name }) => name === mainClass)
    ?.methods.some(
      ({ name, descriptor, isPublic, isStatic }) =>
        name === "main" && descriptor === "([Ljava/lang/String;)V" && isPublic && isStatic,
    );
  const isAllRead = classes.length === found.length && jarsIn(folder).length === 0;
  const own = hasHarness ? classes.filter(({ name }) => !isOfHarness(name)) : classes;
  if (!hasUsualMain || !isAllRead || !isSelfContained(own)) return null;
  const text = assetText("Batch.java");
  return harnessBuild(toolchain, { "Batch.java": text });
}
