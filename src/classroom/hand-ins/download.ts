// Tells which course platform a download came from, and has that platform's reader list it.

import { counted } from "../../text.js";
import { readBlackboard } from "../platforms/blackboard.js";
import { readCanvas } from "../platforms/canvas.js";
import { readMoodle } from "../platforms/moodle.js";
import type { Item, Reading } from "../platforms/platform.js";
import type { PlatformName } from "../schema.js";
import { itemsIn, itemsOf } from "./listing.js";

export interface Download extends Reading {
  platform: PlatformName | null;
  /** The folder around the students' items, if any. */
  wrapper: string;
}

/** Canvas is last, since its names are the least distinct. */
const PLATFORMS: [PlatformName, (items: Item[]) => Reading | Promise<Reading>][] = [
  ["gradescope", readIfGradescope],
  ["moodle", readMoodle],
  ["blackboard", readBlackboard],
  ["canvas", readCanvas],
];
export const MOST_WRAPPERS = 3;

/** Tells the platform by the names of the items, or of those in the one folder that wraps them. */
export async function readDownload(items: Item[], { unwrap }: { unwrap: boolean }): Promise<Download> {
  const plain = { attempts: [], strays: items, warnings: [], platform: null, wrapper: "" };
  let inner = items;
  let wrapper = "";
  for (let depth = 0; depth <= (unwrap ? MOST_WRAPPERS : 0); depth++) {
    for (const [platform, read] of PLATFORMS) {
      const reading = await read(inner);
      const { attempts, strays, warnings } = reading;
      // One name in Canvas's style can be chance. The others' cannot.
      if (attempts.length === 0 || (platform === "canvas" && strays.length * 2 > inner.length)) continue;
      // In a folder that has a student's id as its name, every file is theirs.
      if (strays[0] && `/${wrapper}`.endsWith(`/${attempts[0]?.students[0]?.id}/`)) return plain;
      if (strays[0]) {
        const others = strays.length > 1 ? ` and ${counted(strays.length - 1, "other")}` : "";
        warnings.push(
          `Not named as the rest of the download is, so listed with no student's id: ${strays[0].name}${others}`,
        );
      }
      return { ...reading, platform, wrapper };
    }
    const [only, other] = inner;
    if (!only?.isFolder || other) break;
    inner = only.onDisk ? itemsIn(only.onDisk) : itemsOf(only.entries);
    wrapper += `${only.name}/`;
  }
  return plain;
}

async function readIfGradescope(items: Item[]): Promise<Reading> {
  const metadata = items.find(({ name }) => name === "submission_metadata.yml");
  if (!metadata) return { attempts: [], strays: items, warnings: [] };
  return (await import("../platforms/gradescope.js")).readGradescope(items, metadata);
}
