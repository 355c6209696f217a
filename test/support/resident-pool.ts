// Loading the command's modules takes longer than most tests' work, so calls share processes.
import { fork } from "node:child_process";
import { once } from "node:events";

const END_MARK = "<end of call>";
const ENDING = new RegExp(`${END_MARK}(\\d+)\\n$`);
// They outlive this module, which is loaded again for each test file, and end when our process does.
globalThis.idleResidents ??= [];
const idle = globalThis.idleResidents;

/** Runs the command in a process that has it loaded. Calls at the same time get a process each. */
export async function runResident(command: string, args: string[], cwd: string) {
  const child = idle.pop() ?? start(command);
  child.send({ args, cwd });
  const [out, err] = await Promise.all([readCall(child.stdout), readCall(child.stderr)]);
  if (err.exitCode !== undefined) idle.push(child);
  else if (child.exitCode === null && child.signalCode === null) await once(child, "exit");
  return { stdout: out.text, stderr: err.text, exitCode: err.exitCode ?? child.exitCode ?? undefined };
}

function start(command: string) {
  return fork(new URL("resident.mjs", import.meta.url), [command, END_MARK], {
    execArgv: process.execArgv.filter((flag) => flag.startsWith("--wasm")),
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
}

/** What one call printed, without its last newline. There is no exit code if the process itself ended. */
function readCall(stream): Promise<{ text: string; exitCode?: number }> {
  return new Promise((resolve) => {
    let text = "";
    const finish = () => {
      stream.off("data", add).off("close", finish);
      const ending = ENDING.exec(text);
      const exitCode = ending ? Number(ending[1]) : undefined;
      resolve({ text: text.slice(0, ending?.index).replace(/\r?\n$/, ""), exitCode });
    };
    const add = (chunk: string) => {
      text += chunk;
      if (ENDING.test(text.slice(-100))) finish();
    };
    stream.setEncoding("utf8").on("data", add).on("close", finish);
  });
}
