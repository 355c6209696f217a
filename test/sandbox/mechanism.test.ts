import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CLI, folderWith } from "../harness.js";
import { cProgram, startDriver } from "./programs.js";

// Runs a command with two system calls refused, as a container's own filter does.
const REFUSING = `struct sock_filter code[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
    BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_unshare, 2, 0),
    BPF_JUMP(BPF_JMP | BPF_JEQ, strcmp(argv[1], "ptrace") ? atoi(argv[1]) : SYS_ptrace, 1, 0),
    BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM)};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){5, code}) || execv(argv[2], argv + 2);`;
const NOTHING_ELSE = "-1";
const LANDLOCK = "444";

const landlock = process.platform === "linux" && (await startDriver({ mechanism: "landlock" }));
if (landlock) await landlock.stop();

function gradeUnder([wrapper, ...args]: string[], ...flags: string[]) {
  const cwd = folderWith({
    "problem/1.in": "",
    "problem/1.ans": "1\n",
    "one.c": '#include <stdio.h>\nint main(void) { puts("1"); }\n',
  });
  const command = [process.execPath, CLI, "grade", join(cwd, "problem"), "one.c", "--json", ...flags];
  return execa(wrapper, [...args, ...command], { cwd, reject: false });
}

function gradeWithoutNamespaces(alsoRefused: string, ...flags: string[]) {
  const wrapper = cProgram(REFUSING, "#include <linux/filter.h>\n#include <linux/seccomp.h>");
  return gradeUnder([wrapper, alsoRefused], ...flags);
}

test.runIf(landlock)("without namespaces, Landlock gives full isolation", async () => {
  const { stdout } = await gradeWithoutNamespaces(NOTHING_ELSE);
  expect(JSON.parse(stdout)).toMatchObject({ isolation: "full", submissions: [{ verdict: "AC" }] });
});

test.runIf(landlock).for([
  [LANDLOCK, "Landlock"],
  ["ptrace", "ptrace"],
])("with call %s refused as well, grade says why, and goes on only when told to", async ([call, cause]) => {
  const { exitCode, stderr } = await gradeWithoutNamespaces(call);
  expect(exitCode).toBe(2);
  for (const word of ["user namespace", cause, "Dockerfile", "--allow-unisolated"]) {
    expect(stderr.replace(/\s+/g, " ")).toContain(word);
  }
  const { stdout } = await gradeWithoutNamespaces(call, "--allow-unisolated");
  expect(JSON.parse(stdout)).toMatchObject({ isolation: "limits", submissions: [{ verdict: "AC" }] });
});

const UNSHARE = ["--map-root-user", "--mount", "--propagation=private"];
const canUnshare = !(await execa("unshare", [...UNSHARE, "true"], { reject: false })).failed;

test.runIf(landlock && canUnshare)("a machine with no /dev/full keeps its isolation", async () => {
  // Only the command's own mount namespace has this /dev.
  const script = `mkdir dev && for name in null zero random urandom; do
    touch dev/$name && mount --bind /dev/$name dev/$name; done && mount --rbind dev /dev && exec "$@"`;
  const { stdout } = await gradeUnder(["unshare", ...UNSHARE, "sh", "-c", script, "sh"]);
  expect(JSON.parse(stdout)).toMatchObject({ isolation: "full", submissions: [{ verdict: "AC" }] });
});
