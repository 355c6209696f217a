// The definition of Rust.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { outputOf, probeVersion } from "../build/toolchain.js";
import type { Crash } from "../crash.js";
import { asArgument, type Language, PROGRAM } from "../language.js";
import { captured } from "../lexer.js";

const SUM = `fn main() {
    let mut text = String::new();
    std::io::stdin().read_line(&mut text).unwrap();
    let sum: i64 = text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    println!("{}", sum);
}
`;

export const rust: Language = {
  name: "Rust",
  aliases: ["rs"],
  extensions: [".rs"],
  main: /\bfn\s+main\s*\(/,
  readsInput: /\bstdin\b/,
  localImports: (text) => captured(text, /^(?:pub )?mod (\w+);/gm).map((name) => `${name}.rs`),
  needsUtf8: () => true,
  commands: ["rustc"],
  packages: { rustc: "rustc" },
  highlight: "rust",
  narrowerIntegers: { i128: "i64", i64: "i32", i32: "i16", u128: "u64", u64: "u32", u32: "u16" },
  grammar: { name: "rust" },
  install: "Rust (apt install rustc, or rustup)",
  flags: ["-O"],
  timeFactor: 1,
  selfTest: { path: "sum.rs", text: SUM },
  readCrash,
  outOfMemory: /memory allocation of \d+ bytes failed/,
  async probe(command) {
    const sysroot = (await outputOf(command, "--print", "sysroot"))?.split("\n")[0];
    if (!sysroot) return null;
    const real = join(sysroot, "bin/rustc");
    return probeVersion(existsSync(real) ? real : command);
  },
  compile({ toolchain, flags, entry, run }) {
    const edition = flags.some((flag) => flag.startsWith("--edition")) ? [] : ["--edition=2021"];
    return run([
      ...[toolchain.path, "--crate-name=main", "-Cstrip=symbols", ...edition, ...flags],
      ...["-o", PROGRAM, asArgument(entry ?? "")],
    ]);
  },
  launch:
    ({ folder }) =>
    () => ({ argv: [join(folder, PROGRAM)], readable: [] }),
};

function readCrash(stderr: string): Crash | null {
  // Before Rust 1.73 the message came first, in quotes.
  const match = /^thread '.*panicked at (?:'(.*)', )?(.+?):(\d+):\d+(?::\n(.*))?$/m.exec(stderr);
  if (!match) return null;
  const [, before, file = "", line, after] = match;
  const message = before ?? after ?? "a panic";
  return { error: message.replace(/:.*|\d+/g, ""), message, frames: [{ file, line: Number(line) }] };
}
