// Runs `verdict serve` for a made-up class, and asks it as students do.
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { CLI } from "../measure.mjs";

export function writeCourse(home, size) {
  mkdirSync(home, { recursive: true });
  const rows = Array.from({ length: size }, (_, at) => `s${at},Student ${at}\n`);
  writeFileSync(join(home, "roster.csv"), `id,name\n${rows.join("")}`);
  const policy = "standings: points\ndue: 2999-01-01 UTC\nlate: { percent-per-day: 10 }\n";
  writeFileSync(join(home, "course.yaml"), `roster: roster.csv\n${policy}`);
}

export async function startServer(problem, home, port = 0) {
  const args = [CLI, "serve", problem, "--course", "course.yaml", "--port", `${port}`, "--json"];
  const child = execa(process.execPath, args, { cwd: home, reject: false });
  const ended = child.then(({ stderr }) => [`the server ended: ${stderr}`]);
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  if (typeof line === "string") throw new Error(line);
  const { url, teacherLink, links } = JSON.parse(line);
  const clientOf = (link) => {
    const headers = { authorization: `Bearer ${link.split("/").at(-1)}` };
    const ask = async (path, init) => {
      const reply = await fetch(url + path, { headers, ...init });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${path}: ${reply.status} ${text}`);
      return path.startsWith("/api/") ? JSON.parse(text) : text;
    };
    return {
      ask,
      async submit(text) {
        const body = new FormData();
        body.append("file", new Blob([text]), "boxes.py");
        return (await ask("/api/problems/problem/submissions", { method: "POST", body })).id;
      },
      async result(id, everyMs) {
        for (; ; await sleep(everyMs)) {
          const told = await ask(`/api/submissions/${id}`);
          if (told.status === "done") return told;
        }
      },
    };
  };
  return {
    port: new URL(url).port,
    teacher: clientOf(teacherLink),
    students: readFileSync(links, "utf8").trim().split("\n").slice(1).map(clientOf),
    memoryMiB: () => memoryKiB(child.pid) / 1024,
    stop: (signal = "SIGTERM") => child.kill(signal) && ended,
  };
}

/** Of a process and all below it, with shared pages counted once. */
function memoryKiB(pid) {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + memoryKiB(child), own);
  } catch {
    return 0;
  }
}
