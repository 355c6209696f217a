// Gives the students of a stored run the ids that they have now.
import type { Identity } from "../../classroom/roster/enrol.js";
import type { Report } from "./report.js";

/**
 * `now` has, for each stored id, the student or the team who stand for that hand-in. The roster lists anew who
 * handed in nothing, so their rows stay only for a score that they had.
 */
export function withIds(report: Report, now: Map<string, Identity[]>): Report {
  const idsOf = (id: string): string[] => now.get(id)?.map((each) => each.id) ?? [id];
  const allOf = (ids: string[]): string[] => [...new Set(ids.flatMap(idsOf))];
  /** A team's members each lead to all of them. A member's own item counts. */
  const moved = <Item extends { id: string }>(
    items: Item[],
    as = (item: Item, { id }: Identity): Item => ({ ...item, id }),
  ): Item[] => {
    const byId = new Map<string, Item>();
    for (const item of items) {
      for (const each of now.get(item.id)?.map((identity) => as(item, identity)) ?? [item])
        if (!byId.has(each.id) || (each.id === item.id && now.has(item.id))) byId.set(each.id, each);
    }
    return [...byId.values()];
  };
  const rows = report.submissions.filter(({ isAbsent, score }) => !isAbsent || score !== null);
  return {
    ...report,
    submissions: moved(rows, (row, { id, name, ...rest }) => {
      return { ...row, id, name, basis: row.basis && { ...row.basis, ...rest } };
    }),
    corrections:
      report.corrections &&
      moved(report.corrections, ({ classmates, student, ...correction }, { id, ...rest }) => {
        return {
          ...correction,
          id,
          classmates: classmates && allOf(classmates),
          student: { ...student, ...rest },
        };
      }),
    marked: report.marked && moved(report.marked),
    changes: moved(report.changes),
    history: report.history?.map((changes) => moved(changes)),
    mistakes: report.mistakes?.map(({ form, ...mistake }) => ({
      ...mistake,
      submissions: allOf(mistake.submissions),
      form: form && { ...form, gains: moved(form.gains) },
    })),
    similarity:
      report.similarity?.map(({ ids: [a, b], ...pair }) => {
        return { ...pair, ids: [idsOf(a)[0] ?? a, idsOf(b)[0] ?? b] };
      }) ?? null,
  };
}
