// Reads Gradescope's export of submissions.

import { buffer } from "node:stream/consumers";
import { DateTime } from "luxon";
import { parseAllDocuments } from "yaml";
import { z } from "zod";
import { Refusal } from "../../files/archive-entry.js";
import { groupBy } from "../../group-by.js";
import { decodeText } from "../../text.js";
import type { Attempt, Item, Reading } from "./platform.js";

const METADATA = "submission_metadata.yml";
const FOLDER = /^submission_(\d+)$/;
const MOST_METADATA_BYTES = 64 << 20;

const text = z.string().trim().catch("");
const Details = z.object({
  ":submitters": z.array(z.object({ ":name": text, ":sid": text, ":email": text })).catch([]),
  ":created_at": text,
});

/** `submission_<id>/…`, with the submitters in `submission_metadata.yml`. */
export async function readGradescope(items: Item[], metadata: Item): Promise<Reading> {
  const listed = await readMetadata(metadata);
  const folders = new Map(items.filter(({ name }) => FOLDER.test(name)).map((item) => [item.name, item]));
  const names = new Set([...folders.keys(), ...[...listed.keys()].filter((name) => FOLDER.test(name))]);

  const detailsOf = new Map([...names].map((name) => [name, Details.safeParse(listed.get(name)).data]));
  // A student id is typed in by hand, and "n/a" must not make two students one.
  const everyone = [...detailsOf.values()].flatMap((details) => details?.[":submitters"] ?? []);
  const bySid = groupBy(everyone, (submitter) => submitter[":sid"]);

  const warnings: string[] = [];
  const attempts = [...detailsOf].map(([name, details]): Attempt => {
    const number = name.replace(FOLDER, "$1");
    // A submission's number changes with each attempt, so overrides could not follow it.
    const students = (details?.[":submitters"] ?? []).map((submitter) => {
      const isOwn = bySid.get(submitter[":sid"])?.every((other) => other[":email"] === submitter[":email"]);
      const id = (isOwn && submitter[":sid"]) || submitter[":email"] || number;
      return { id, name: submitter[":name"] || id };
    });
    if (students.length === 0) warnings.push(`${METADATA} does not say who handed in ${name}.`);
    // Ruby writes "2027-02-01 14:03:11.250000000 -08:00", which is ISO 8601 but for its spaces.
    const written = details?.[":created_at"].replace(" ", "T").replace(" ", "") ?? "";
    const time = DateTime.fromISO(written, { zone: "utc", setZone: true }).startOf("second");
    return {
      students: students.length > 0 ? students : [{ id: number, name }],
      entries: folders.get(name)?.entries ?? [],
      time: time.toISO({ suppressMilliseconds: true }),
      flaggedLate: false,
    };
  });
  return { attempts, strays: items.filter((item) => item !== metadata && !folders.has(item.name)), warnings };
}

async function readMetadata({ entries: [entry] }: Item): Promise<Map<string, unknown>> {
  if (entry?.kind !== "file" || entry.size > MOST_METADATA_BYTES) {
    throw new Refusal(`has a ${METADATA} that is not a file of at most 64 MiB; export it again`);
  }
  // Under the failsafe schema every value is text, so an id keeps its leading zeros.
  const options = { schema: "failsafe", uniqueKeys: false, logLevel: "error" } as const;
  const listed = new Map<string, unknown>();
  for (const document of parseAllDocuments(decodeText(await buffer(entry.chunks())), options)) {
    const [error] = document.errors;
    if (error)
      throw new Refusal(
        `has a ${METADATA} that is damaged at line ${error.linePos?.[0].line}; export it again`,
      );
    for (const [name, details] of Object.entries(document.toJS({ maxAliasCount: -1 }) ?? {}))
      listed.set(name, details);
  }
  return listed;
}
