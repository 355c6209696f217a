// Tests each protection of the sandbox with a real program, for `doctor`.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { readAll } from "../store/data.js";
import type { Store } from "../store/store.js";
import { compile } from "./compile.js";
import type { Limits, Run } from "./run.js";
import type { Sandbox } from "./sandbox.js";

interface Targets {
  file: string;
  port: number;
  socket: string;
  /** A file name that nothing else uses. */
  name: string;
}

/** Runs supervisor/guards/guard-probe.c. */
type Probe = (args: string[], limits?: Partial<Limits>, hosts?: true) => Promise<Run>;

const LIMITS: Limits = { cpuMs: 10_000, wallMs: 30_000, memoryMiB: 256, outputBytes: 1024 };

const GUARDS: Readonly<Record<string, (probe: Probe, targets: Targets) => Promise<boolean>>> = {
  "cannot read your files": (probe, { file }) => refused(probe(["read", file])),
  "cannot change your files": (probe, { file }) => refused(probe(["write", file])),
  "leaves nothing for the next run": async (probe, { name }) => {
    await probe(["leave", name]);
    return refused(probe(["leave", name]));
  },
  "cannot change its input": (probe) => refused(probe(["input"])),
  "cannot use the network": (probe, { port }) => neverConnects(probe, ["port", String(port)]),
  "cannot reach a Unix socket": (probe, { socket }) => neverConnects(probe, ["socket", socket]),
  "cannot signal other processes": (probe) => refused(probe(["signal", String(process.pid)])),
  "cannot start 300 processes": (probe) => refused(probe(["fork"])),
  "cannot hide CPU time in children": async (probe) =>
    (await probe(["hide", "cpu"], { cpuMs: 120 })).end.kind === "cpu",
  "cannot hide memory in children": async (probe) =>
    (await probe(["hide", "memory"], { memoryMiB: 64 })).end.kind === "memory",
};

/** Tries each guard with a real program, against a file and listeners that are made for the purpose. */
export async function tryGuards(
  sandbox: Sandbox,
  store: Store,
): Promise<{ guard: string; holds: boolean }[]> {
  if (sandbox.isolation.level === "none")
    return Object.keys(GUARDS).map((guard) => ({ guard, holds: false }));
  const program = await compile(store, "guard-probe");
  const probe: Probe = (args, limits, hosts) =>
    sandbox.run({
      argv: [program, ...args],
      // A socket may lie in a folder that is shown.
      readable: [program, dirname(socket)],
      hosts,
      stdin: Buffer.from("input"),
      limits: { ...LIMITS, ...limits },
    });

  // Not in the cache, whose path may be too long for a socket.
  const folder = mkdtempSync(join(tmpdir(), "verdict-guards-"));
  const [file, socket] = [join(folder, "file"), join(folder, "shown/socket")];
  const [network, local] = [createServer((peer) => peer.destroy()), createServer((peer) => peer.destroy())];
  try {
    mkdirSync(dirname(socket));
    writeFileSync(file, "secret");
    await once(network.listen(0, "127.0.0.1"), "listening");
    await once(local.listen(socket), "listening");
    const { port } = network.address() as AddressInfo;
    const targets = { file, port, socket, name: `${basename(folder)}-left` };
    const results = [];
    for (const [guard, holds] of Object.entries(GUARDS))
      results.push({ guard, holds: await holds(probe, targets) });
    return results;
  } finally {
    network.close();
    local.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A test command may have sockets of its own, so it is tried too. */
async function neverConnects(probe: Probe, args: string[]): Promise<boolean> {
  return (await refused(probe(args))) && refused(probe(args, {}, true));
}

async function refused(run: Promise<Run>): Promise<boolean> {
  return readAll((await run).stdout).toString() === "refused\n";
}
