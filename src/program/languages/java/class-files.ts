// Reads the class files that javac wrote.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "../../../errors.js";

export interface ClassFile {
  name: string;
  sourceFile: string | null;
  methods: string[];
  /** Its `static void main(String[])`, if it has one. */
  main?: { isPublic: boolean };
  /** Each class that it names, as `java/lang/Math`, and each field and method, as `java/lang/Math.abs:(I)I`. */
  uses: string[];
}

/** The classes that were compiled into a folder. */
export function classesIn(folder: string): ClassFile[] {
  return classFilesIn(folder).flatMap((found) => found ?? []);
}

/** With undefined for each that javac did not write. */
export function classFilesIn(folder: string): (ClassFile | undefined)[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".class"))
    .sort()
    .map((path) => readFileSync(join(folder, path)))
    .map((bytes) => ifPossible(() => parseClassFile(bytes)));
}

/** Bytes that follow the tag of each kind of constant that is skipped: JVM specification, section 4.4. */
const CONSTANT_BYTES: Readonly<Record<number, number>> = {
  ...{ 3: 4, 4: 4, 5: 8, 6: 8, 8: 2 },
  ...{ 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2 },
};
const [TEXT, CLASS, FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE] = [1, 7, 9, 10, 11, 12];
const [ACC_PUBLIC, ACC_STATIC] = [1, 8];

function parseClassFile(bytes: Buffer): ClassFile {
  let at = 8;
  const skip = (length: number): number => {
    at += length;
    return at - length;
  };
  const u2 = (): number => bytes.readUInt16BE(skip(2));

  const texts = new Map<number, string>();
  const classNames = new Map<number, number>();
  const namesAndTypes = new Map<number, number[]>();
  const references: [owner: number, member: number][] = [];
  for (let index = 1, count = u2(); index < count; index++) {
    const tag = bytes.readUInt8(skip(1));
    if (tag === TEXT) texts.set(index, bytes.toString("utf8", skip(u2()), at));
    else if (tag === CLASS) classNames.set(index, u2());
    else if (tag === NAME_AND_TYPE) namesAndTypes.set(index, [u2(), u2()]);
    else if ([FIELD, METHOD, INTERFACE_METHOD].includes(tag)) references.push([u2(), u2()]);
    else skip(CONSTANT_BYTES[tag] ?? bytes.length);
    // A long or a double takes two places.
    if (CONSTANT_BYTES[tag] === 8) index++;
  }
  const text = (index = u2()): string => texts.get(index) ?? "";
  const attributes = (): Map<string, number> =>
    new Map(Array.from({ length: u2() }, () => [text(), skip(bytes.readUInt32BE(skip(4)))]));
  const members = () =>
    Array.from({ length: u2() }, () => {
      const member = { access: u2(), name: text(), descriptor: text() };
      attributes();
      return member;
    });

  const className = (index: number): string => text(classNames.get(index) ?? 0);
  const uses = [
    ...[...classNames.keys()].map(className),
    ...references.map(
      ([owner, member]) => `${className(owner)}.${namesAndTypes.get(member)?.map(text).join(":")}`,
    ),
  ];

  const _access = u2();
  const name = className(u2()).replaceAll("/", ".");
  const _superclass = u2();
  const _interfaces = skip(2 * u2());
  const _fields = members();
  const methods = members();
  const sourceAt = attributes().get("SourceFile");
  const main = methods.find(
    ({ access, name, descriptor }) =>
      name === "main" && access & ACC_STATIC && descriptor === "([Ljava/lang/String;)V",
  );
  return {
    name,
    methods: methods.map(({ name }) => name),
    main: main && { isPublic: (main.access & ACC_PUBLIC) !== 0 },
    uses,
    sourceFile: sourceAt === undefined ? null : text(bytes.readUInt16BE(sourceAt)),
  };
}
