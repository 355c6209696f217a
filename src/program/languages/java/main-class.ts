import { posix } from "node:path";
import { type ClassFile, classesIn } from "./class-files.js";

/** The class to start, among those compiled into a folder. */
export function findMainClass(folder: string, entry: string | null): { name: string } | { error: string } {
  const classes = classesIn(folder);
  const entryName = posix.basename(entry ?? "");
  const simpleName = ({ name }: ClassFile): string => name.split(".").at(-1) ?? "";
  const preferences: ((found: ClassFile) => boolean)[] = [
    (found) => found.sourceFile === entryName,
    (found) => `${simpleName(found)}.java` === entryName,
    (found) => simpleName(found) === "Main",
    (found) => !found.name.includes("$"),
  ];
  const starters = classes.filter(({ main }) => main);
  // From Java 25, main may be an instance method with no parameter. An older JVM says what it lacks.
  const anyMain = classes.filter(({ methods }) => methods.includes("main"));
  const best = preferences.reduce(
    (left, prefers) => (left.some(prefers) ? left.filter(prefers) : left),
    starters.length > 0 ? starters : anyMain,
  );
  if (best.length === 1 && best[0]) return { name: best[0].name };
  if (best.length === 0)
    return { error: "error: no class has a method public static void main(String[] args)" };
  const names = best.map(({ name }) => name).join(", ");
  return { error: `error: several classes have a main method (${names}); call the right one Main` };
}
