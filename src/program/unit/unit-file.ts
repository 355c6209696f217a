import { bytesOf, type Content } from "../../store/content.js";
import type { SourceFile } from "../source.js";

/** A teacher's file of unit tests, with all that it needs. Plain JSON. */
export interface UnitFile {
  /** From the problem's folder, as the keys of `files` are. */
  path: string;
  language: string;
  /** The name of one of that language's frameworks. */
  framework: string;
  /** The file itself, and its helpers, settings, data and libraries. */
  files: Record<string, Content>;
  /** The tests that may share a process: all shown, or all secret. */
  ids: string[];
  /** How the reference declares the functions that the tests name, for messages. */
  signatures: string[];
  /** The functions or classes that the tests take from the reference. A submission must define them itself. */
  tested?: string[];
  /** The suspicions that the reference raises too, by name. Without this list, none counts. */
  allowed?: string[];
  /** Why its tests could not be listed. */
  fault?: string;
}

export function sourcesOf(files: UnitFile["files"]): SourceFile[] {
  return Object.entries(files).map(([path, content]) => ({ path, bytes: bytesOf(content) }));
}
