// Earlier releases stored some facts only inside their sentences. This reads them out once, as such a run is opened.
import { withoutPlace } from "../../check/places.js";
import { plainCompileError } from "../../explain/mistakes/cause.js";
import type { Words } from "../../judge/judgement.js";
import { failedParts } from "./part-rows.js";
import type { Report } from "./report.js";

export function upgrade(report: Report): void {
  report.revision = 2;
  for (const row of report.submissions) {
    row.doubts ??= [];
    if (row.notes.some((note) => note.startsWith("Late, "))) row.isLate = true;
    for (const { failure, counterexample, diagnosis } of [row, ...(row.partFailures ?? [])]) {
      for (const words of [failure, counterexample]) if (words) addWords(words);
      if (counterexample?.call && counterexample.reason.startsWith(counterexample.input.trim()))
        counterexample.quotesInput = true;
      if (diagnosis) diagnosis.gist ??= withoutPlace(diagnosis.message);
    }
    row.failures?.forEach(addWords);
    for (const part of [...(row.parts ?? []), ...(row.basis?.parts ?? [])]) {
      const start = `${part.name}: `;
      const own = (all: string[]) =>
        all.flatMap((each) => (each.startsWith(start) ? each.slice(start.length) : []));
      part.notes = own(row.notes);
      // Where a part has no program, its first doubt was its message.
      part.doubts = own(row.doubts).slice(part.verdict === null ? 1 : 0);
    }
  }
  for (const mistake of report.mistakes) {
    const rows = report.submissions.filter(({ id }) => id === mistake.submissions[0]).flatMap(failedParts);
    const row = rows.find(({ part }) => part === mistake.part);
    if (row?.verdict === "CE")
      mistake.reason ??= plainCompileError(row.message.replace(/^.*?does not compile: /i, ""), row);
    // It breaks a rule about the code.
    else if (row && !row.failure) mistake.reason ??= withoutPlace(row.message);
  }
  for (const change of [report.changes, ...(report.history ?? [])].flat())
    change.sharedReason ??= change.reason?.replace(/ \(it now [^;]*\)/, "");
}

function addWords(words: Words): void {
  words.gist ??= withoutPlace(words.reason).replace(/; there is .*/, "");
  words.sentence ??= words.reason
    .replace(/^(?=line \d)/, "The first difference is on ")
    .replace(/^(?=(needed|printed|crashed|exited|was) )/, "Your program ")
    .replace(/ \(SIG[A-Z]+\)/, "");
}
