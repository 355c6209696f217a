// The report page's view of a failed input, with the expected and the actual output.
import type { ComponentChildren, JSX } from "preact";
import type { Excerpt } from "../../check/failure.js";
import { type Evidence, givenText, givenTitle, hasEvidence } from "../evidence.js";
import { diffLines, firstLines, type Size } from "../excerpt.js";

/** An input, with the expected and the actual output side by side. */
export function Panes({ size, ...given }: Evidence & { size: Size }): JSX.Element | null {
  const { expected, actual, difference } = given;
  if (!difference && !hasEvidence(given)) return null;
  return (
    <div class={given.call ? "evidence call" : "evidence"}>
      <TextPane title={givenTitle(given)} text={givenText(given)} size={size} />
      {difference ? (
        <>
          <DiffPane title="Expected" class="expected" excerpt={difference.expected} size={size} />
          <DiffPane title="Got" class="actual" excerpt={difference.actual} size={size} />
        </>
      ) : (
        <>
          {!given.unit && <TextPane title="Expected" text={expected} size={size} />}
          {actual !== null && <TextPane title={given.unit ? "Printed" : "Got"} text={actual} size={size} />}
        </>
      )}
    </div>
  );
}

export function TextPane({ title, text, size }: { title: string; text: string; size: Size }): JSX.Element {
  return (
    <Pane title={title} class="plain">
      {text === "" ? <span class="faint">(nothing)</span> : firstLines(text, size).join("\n")}
    </Pane>
  );
}

function DiffPane(props: { title: string; class: string; excerpt: Excerpt; size: Size }): JSX.Element {
  // Narrow, so that the difference is in view without scrolling.
  const lines = diffLines(props.excerpt, { lines: props.size.lines, width: Math.min(props.size.width, 36) });
  const numbered = lines.some(({ number }) => number > 1);
  return (
    <Pane title={props.title} class={props.class}>
      {lines.map(({ number, before, marked, after }) => (
        <span class="line" data-line={numbered ? number : undefined}>
          {faded(before)}
          {marked !== "" && <mark>{marked}</mark>}
          {faded(after)}
        </span>
      ))}
    </Pane>
  );
}

function Pane(props: { title: string; class: string; children: ComponentChildren }): JSX.Element {
  return (
    <figure class={`pane ${props.class}`}>
      <figcaption>{props.title}</figcaption>
      <pre>
        <code>{props.children}</code>
      </pre>
    </figure>
  );
}

function faded(text: string): ComponentChildren {
  return text.split(/([·→↵]+)/).map((part, i) => (i % 2 === 1 ? <span class="faint">{part}</span> : part));
}
