// Carries a starter's installed dependencies to a worker. A job never names a path.

import { copyFileSync, mkdirSync, readlinkSync, realpathSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { JudgeError } from "../errors.js";
import { isInside, walk } from "../files/walk.js";
import type { Dependency } from "../program/starter/starter.js";
import { pathInside, word } from "../store/content.js";
import { keyOf } from "../store/data.js";
import type { Store } from "../store/store.js";

export const packedDependency = z.strictObject({
  path: pathInside,
  /** A lone file itself, or a folder's files as a tar.gz. */
  content: z.strictObject({ hash: z.string(), size: z.number(), path: z.string() }),
  /** Only for a folder. They go apart, as tar would change or refuse those that lead out of it. */
  links: z.array(z.tuple([pathInside, word])).optional(),
});
export type PackedDependency = z.infer<typeof packedDependency>;

export function packDependency(store: Store, { path, onDisk, stamp }: Dependency): Promise<PackedDependency> {
  return store.memo(["packed dependency", path, onDisk, stamp], async () => {
    const stats = statSync(onDisk);
    if (stats.isFile()) return { path, content: store.put({ path: onDisk, size: stats.size }) };
    const { create } = await import("tar");
    const entries = [...walk(onDisk, { skip: () => false })];
    const links = entries.filter(({ kind }) => kind === "link");
    const names = entries.flatMap(({ kind, path }) =>
      kind === "file" || kind === "folder" ? `./${path}` : [],
    );
    return store.withScratch(async (file) => {
      create({ file, cwd: onDisk, sync: true, gzip: { level: 1 }, portable: true, noDirRecurse: true }, [
        ".",
        ...names,
      ]);
      const content = store.put({ path: file, size: statSync(file).size });
      return {
        path,
        content,
        links: links.map((link): [string, string] => [link.path, readlinkSync(link.onDisk)]),
      };
    });
  });
}

/** `folder` is new, and the caller removes it. It is not in the cache, which keeps no links. */
export async function unpackDependency(
  { path, content, links }: PackedDependency,
  folder: string,
): Promise<Dependency> {
  const stamp = keyOf("dependency", content.hash, links);
  // Node finds a package's own dependencies by the name of the folder that holds it.
  const onDisk = join(folder, basename(path));
  mkdirSync(links ? onDisk : folder, { recursive: true });
  if (!links) copyFileSync(content.path, onDisk);
  else
    await (await import("tar")).extract({
      file: content.path,
      cwd: onDisk,
      strict: true,
      preserveOwner: false,
    });
  for (const [link, target] of links ?? []) {
    if (!isInside(realpathSync(onDisk), realpathSync(dirname(join(onDisk, link)))))
      throw new JudgeError(`the worker refused the job: the link ${link} lies outside its folder`);
    symlinkSync(target, join(onDisk, link));
  }
  return { path, onDisk, stamp };
}
