// The definition of Rust.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { outputOf, probeVersion } from "../build/toolchain.js";
import type { Crash } from "../crash.js";
import type { Language } from "../language.js";
import { blanked, C_STYLE, captured } from "../lexer.js";
import { asArgument, type BuildContext, PROGRAM, type Toolchain } from "../recipe.js";
import { fileOf } from "../source.js";

const SUM = `fn main() {
    let mut text = String::new();
    std::io::stdin().read_line(&mut text).unwrap();
    let sum: i64 = text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    println!("{}", sum);
}
`;
const NARROWER = { i128: "i64", i64: "i32", i32: "i16", u128: "u64", u64: "u32", u32: "u16" };

export const rust: Language = {
  name: "Rust",
  aliases: ["rs"],
  extensions: [".rs"],
  syntax: {
    lexicon: C_STYLE,
    main: /\bfn\s+main\s*\(/,
    readsInput: /\bstdin\b/,
    localImports: (text) => captured(blanked(text), /^(?:pub )?mod (\w+);/gm).map((name) => `${name}.rs`),
    needsUtf8: () => true,
  },
  grammar: { name: "rust", narrowerIntegers: NARROWER },
  tools: {
    commands: ["rustc"],
    packages: { rustc: "rustc" },
    install: "Rust (apt install rustc, or rustup)",
    probe,
  },
  timeFactor: 1,
  program: {
    flags: ["-O"],
    selfTest: fileOf("sum.rs", SUM),
    compile,
    launch({ folder }) {
      return () => ({ argv: [join(folder, PROGRAM)], readable: [] });
    },
  },
  crashes: { read: readCrash, outOfMemory: /memory allocation of \d+ bytes failed/ },
};

async function probe(command: string): Promise<Toolchain | null> {
  const sysroot = (await outputOf(command, "--print", "sysroot"))?.split("\n")[0];
  if (!sysroot) return null;
  const real = join(sysroot, "bin/rustc");
  return probeVersion(existsSync(real) ? real : command);
}

function compile({ toolchain, flags, entry, run }: BuildContext): Promise<string | null> {
  const edition = flags.some((flag) => flag.startsWith("--edition")) ? [] : ["--edition=2021"];
  return run([
    ...[toolchain.path, "--crate-name=main", "-Cstrip=symbols", ...edition, ...flags],
    ...["-o", PROGRAM, asArgument(entry ?? "")],
  ]);
}

function readCrash(stderr: string): Crash | null {
  // Before Rust 1.73 the message came first, in quotes.
  const match = /^thread '.*panicked at (?:'(.*)', )?(.+?):(\d+):\d+(?::\n(.*))?$/m.exec(stderr);
  if (!match) return null;
  const [, before, file = "", line, after] = match;
  const message = before ?? after ?? "a panic";
  return { error: message.replace(/:.*|\d+/g, ""), message, frames: [{ file, line: Number(line) }] };
}
