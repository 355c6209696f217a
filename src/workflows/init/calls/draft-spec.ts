import { type Subject, specOfCalls } from "../../../input/infer/calls/write-calls.js";
import { type DraftContext, tryDraft } from "./try-draft.js";

const SMALL_TESTS_EACH = 8;
const PROMISES_SHOWN = 5;

/**
 * A spec on whose whole suite the reference works. Where it fails, that function's draft is first narrowed,
 * then left out. The text is null if nothing is left. `counts` are the groups that need more tests than usual.
 */
export async function draftSpec(
  context: DraftContext,
  all: Subject[],
): Promise<{ text: string | null; counts: Record<string, number>; advice: string[] }> {
  const advice = new Map<string, string>();
  for (let subjects = all; subjects.length > 0; ) {
    const { text, kept } = specOfCalls(subjects, context.signatures);
    // Each test calls one function, and each function needs its share.
    const counts: Record<string, number> =
      subjects.length > 1 ? { small: SMALL_TESTS_EACH * subjects.length } : {};
    const failure = await tryDraft(context, text, counts, subjects.length);
    if (!failure) return { text, counts, advice: [boundsAdvice(kept), ...advice.values()] };

    const named = subjects.filter(({ name }) => name === failure.name);
    const subject = await unusable(context, named.length > 0 ? named : subjects);
    const method = subject.methods?.find(({ name }) => name === failure.called);
    const failed = `With a draft of input.ts, ${failure.reason}.`;
    if (!subject.isStrict) {
      subject.isStrict = true;
      advice.set(subject.name, `${failed} So the calls of ${subject.name} now keep closer to your examples.`);
      continue;
    }
    const others = method ? (subject.methods ?? []).filter(({ name }) => name !== method.name) : [];
    if (others.length > 0) [subject.methods, subject.isStrict] = [others, false];
    else subjects = subjects.filter((each) => each !== subject);
    const name = others.length > 0 ? `${subject.name}.${method?.name}` : subject.name;
    advice.delete(subject.name);
    advice.set(
      name,
      `${failed} So only your examples test ${name}. To generate tests for it, describe its valid arguments in input.ts.`,
    );
  }
  return { text: null, counts: {}, advice: [...advice.values()] };
}

/** The one whose part of the spec gives no tests. */
async function unusable(context: DraftContext, subjects: Subject[]): Promise<Subject> {
  for (const subject of subjects.slice(1))
    if (await tryDraft(context, specOfCalls([subject], context.signatures).text, {}, 1)) return subject;
  return subjects[0] as Subject;
}

function boundsAdvice(kept: string[]): string {
  const bounds = "The bounds in input.ts come from your examples: change them to what the task allows.";
  const shown =
    kept.slice(0, PROMISES_SHOWN).join("; ") +
    (kept.length > PROMISES_SHOWN ? "; and more, in its comments" : "");
  return kept.length === 0
    ? bounds
    : `${bounds} It keeps what every example shows: ${shown}. If the task does not promise that, edit input.ts, or add an example that differs and run init again for a new folder.`;
}
