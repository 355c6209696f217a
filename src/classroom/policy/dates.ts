// Parses due dates as teachers and spreadsheets write them.
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from "luxon";
import { UsageError } from "../../errors.js";

const EXAMPLE = "2027-02-01 23:59 Europe/Berlin, or 2027-02-01T23:59:00+01:00";
const ZONE = /(?<=[\d\s])\(?(?:([a-z]+\/[a-z][\w/+-]*)|(z|utc|gmt)|(?:utc|gmt)?([+-]\d{1,2}):?(\d\d)?)\)?$/i;
const CLOCK =
  /(?:^|[\sT,@]+)(?:at )?(\d{1,2})(?:[:h](\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?:([ap])\.?m\.?)?|\s*([ap])\.?m\.?)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const DAY_FORMATS = ["y M d", "d MMM yy", "d MMMM yy", "MMM d yy", "MMMM d yy", "yyyyMMdd"];
const [DAY_FIRST, MONTH_FIRST] = ["d M yy", "M d yy"];
const ORDERS = [DAY_FIRST, MONTH_FIRST];

/**
 * The last moment that is still in time. It is the end of the minute, or of the day, where no more is given.
 * `where` opens the message of a `UsageError`.
 */
export function parseDue(
  written: string,
  defaultZone: Zone | null,
  where: string,
  orders = ORDERS,
): DateTime {
  const fail = (why: string): never => {
    throw new UsageError(`${where} is "${written}", ${why}; write it as ${EXAMPLE}`);
  };
  const { rest, zone } = splitZone(written.trim().replace(/\s+/g, " "));
  if (zone && !zone.isValid) fail("whose time zone is unknown");
  const clock = CLOCK.exec(rest);
  const day = parseDay(rest.slice(0, clock?.index).replace(WEEKDAY, ""), orders);
  if (day === "ambiguous") return fail("where either number could be the month");
  if (!day) {
    const abbreviated = /\d( ?[AP]M)? \(?(?![AP]M$)[A-Z]{2,5}\)?$/.test(rest);
    return fail(
      abbreviated ? "but an abbreviation does not tell one time zone" : "which is not a date with a year",
    );
  }

  const [, hours = "23", minutes = clock ? "0" : "59", seconds, half = clock?.[5]] = clock ?? [];
  const hour =
    half && Number(hours) <= 12 ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const due = DateTime.fromObject(
    { ...day.toObject(), hour, minute: Number(minutes), second: Number(seconds ?? 0) },
    { zone: zone ?? defaultZone ?? fail("which has no time zone"), locale: "en-US" },
  );
  if (!due.isValid) fail("which is not a time of day");
  // Someone who hands in at 23:59:30 has met a deadline of "23:59".
  return seconds === undefined && hour < 24 ? due.set({ second: 59 }) : due;
}

/** The first moment of what is written: the start of the minute, or of the day, where no more is given. */
export function parseStart(written: string, defaultZone: Zone | null, where: string): DateTime {
  const end = parseDue(written, defaultZone, where);
  const clock = CLOCK.exec(splitZone(written.trim().replace(/\s+/g, " ")).rest);
  return end.startOf(clock?.[3] ? "second" : clock ? "minute" : "day");
}

/** A spreadsheet writes a whole column one way, so its 17/02/2027 tells what its 04/03/2027 means. */
export function ordersIn(column: string[]): string[] {
  const pairs = column.map((cell) => /^\s*(\d\d?)[/-](\d\d?)[/-]\d\d/.exec(cell) ?? []);
  const dayFirst = pairs.some(([, first]) => Number(first) > 12);
  const monthFirst = pairs.some(([, , second]) => Number(second) > 12);
  return dayFirst === monthFirst ? ORDERS : [dayFirst ? DAY_FIRST : MONTH_FIRST];
}

function splitZone(text: string): { rest: string; zone: Zone | null } {
  const match = ZONE.exec(text);
  const rest = text.slice(0, match?.index).trim();
  const [, name, , hours, minutes = "00"] = match ?? [];
  // The "-01" of "2027-02-01" is not an offset.
  if (!match || (hours && /\d[+-][\d:]+$/.test(text) && !CLOCK.test(rest))) return { rest: text, zone: null };
  if (name) return { rest, zone: IANAZone.create(name) };
  return { rest, zone: FixedOffsetZone.parseSpecifier(`UTC${hours ?? "+0"}:${minutes}`) };
}

function parseDay(text: string, orders: string[]): DateTime | "ambiguous" | null {
  const words = text
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, "")
    .replace(/[\s,./-]+/g, " ")
    .trim();
  // In a date with dots, the day comes first.
  const numeric = /^\d+\. ?\d+\./.test(text) ? [DAY_FIRST] : orders;
  const days = [...DAY_FORMATS, ...numeric]
    .map((format) => DateTime.fromFormat(words, format, { zone: "utc", locale: "en-US" }))
    .filter((day) => day.isValid && day.year >= 1970);
  return new Set(days.map(Number)).size > 1 ? "ambiguous" : (days[0] ?? null);
}
