#!/usr/bin/env node
// Starts the command from its bundle, which scripts/bundle-command.mjs makes of command.ts.
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { loadCompiled } from "../store/compiled-script.js";
import type * as Command from "./command.js";

// V8 would optimise a grammar's huge lexer after a few calls, for half a second, and the process waits for that to
// exit. This comes first, since bytecode fits only the flags that it was made under.
setFlagsFromString("--wasm-tiering-budget=2000000000");

const args = process.argv.slice(2);
// Each command uses other functions. Printing help uses few, and must not touch the cache.
const name = args.some((arg) => /^(--help|-h|help)$/.test(arg)) ? undefined : args[0]?.match(/^[a-z]+$/)?.[0];
const bundle = loadCompiled<typeof Command>(fileURLToPath(new URL("bundle.cjs", import.meta.url)), name);
await bundle.exports.runCommand();
if (Number(process.exitCode ?? 0) < 2) bundle.save();
