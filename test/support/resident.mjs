// Runs the built command once for each message, in this one process. See `runResident`.
import { once } from "node:events";
import { createRequire } from "node:module";

const [, , command, endMark] = process.argv;
const { runCommand } = createRequire(command)("./bundle.cjs");
// esbuild starts its service in the folder where it was loaded, and a test's folder is removed.
createRequire(command)("esbuild");
for (const emitter of [process, process.stdout, process.stderr]) emitter.setMaxListeners(0);

process.on("disconnect", () => process.exit());
process.on("message", async ({ args, cwd }) => {
  process.argv = [process.execPath, command, ...args];
  process.chdir(cwd);
  process.exitCode = 0;
  process.channel.unref();
  await runCommand();
  // A process of its own would end here, so a command that leaves something running still hangs its test.
  await once(process, "beforeExit");
  process.channel.ref();
  for (const stream of [process.stdout, process.stderr]) stream.write(`${endMark}${process.exitCode ?? 0}\n`);
});
