import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { codeOf, UsageError } from "../errors.js";

export type Warn = (message: string) => void;

export interface Entry {
  name: string;
  path: string;
  isFolder: boolean;
  size: number;
}

const LITTER = /^\.|^(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$/i;
const BACKUP = /~$|^#.*#$|\.(bak|old|orig|rej|save|swp|tmp)$/i;
const DEEPEST = 64;

/**
 * What a folder holds, by name, with links followed and without hidden files or editors' backups. A missing
 * folder holds nothing.
 */
export function entriesOf(folder: string, warn: Warn): Entry[] {
  return namesIn(folder).flatMap((name): Entry[] => {
    if (LITTER.test(name)) return [];
    const path = join(folder, name);
    const stats = statOf(path);
    if (BACKUP.test(name)) {
      if (stats?.isDirectory()) warn(`${path}: left out, as it looks like a backup`);
      return [];
    }
    if (!stats) warn(`${path}: left out, as it is a link to nothing; restore its target`);
    else if (stats.isFile()) return [{ name, path, isFolder: false, size: stats.size }];
    else if (!stats.isDirectory()) warn(`${path}: left out, as it is neither a file nor a folder`);
    else if (leadsBack(path)) warn(`${path}: left out, as it is a link to a folder that holds it`);
    else return [{ name, path, isFolder: true, size: 0 }];
    return [];
  });
}

/** Every file below a folder. */
export function filesBelow(folder: string, warn: Warn): Entry[] {
  return entriesOf(folder, warn).flatMap((entry) =>
    entry.isFolder ? filesBelow(entry.path, warn) : [entry],
  );
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

function namesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  if (folder.split(sep).length > DEEPEST) {
    throw new UsageError(`${folder}: lies more than ${DEEPEST} folders deep; move the problem or flatten it`);
  }
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw new UsageError(`${folder}: cannot be read (${codeOf(error)}); check its permissions`);
  }
}

function statOf(path: string): Stats | null {
  try {
    return statSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(codeOf(error) ?? "")) return null;
    throw new UsageError(`${path}: cannot be read (${codeOf(error)}); check its permissions`);
  }
}

// The way here may itself have gone through links, so each step of it counts.
function leadsBack(path: string): boolean {
  const target = realpathSync(path) + sep;
  for (let step = join(path, ".."); ; step = join(step, "..")) {
    if (!step.endsWith("..") && (realpathSync(step) + sep).startsWith(target)) return true;
    if (step.endsWith("..") || step === sep) return false;
  }
}
