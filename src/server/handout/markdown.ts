// Markdown with mathematics. Raw HTML stays text, and a formula becomes MathML, which needs no script or font.

import katex from "katex";
import markdownIt from "markdown-it";

/**
 * Pandoc's rule, under which "$5 and $6" is no formula. The plug-ins for this miss "$i$th", or drop the words that
 * follow "$$x$$" on its line.
 */
const FORMULA = /\$\$([\s\S]+?)\$\$|\$(?!\s)((?:\\[\s\S]|[^\\$])+)(?<!\s)\$(?!\d)|\\\(([\s\S]+?)\\\)/y;

export const markdown = markdownIt({ html: false });

markdown.inline.ruler.before("escape", "formula", (state, silent) => {
  FORMULA.lastIndex = state.pos;
  const [whole, displayed, ...inline] = FORMULA.exec(state.src) ?? [];
  if (!whole || state.pos + whole.length > state.posMax) return false;
  if (!silent) {
    const content = displayed ?? inline.join("");
    Object.assign(state.push("formula", "math", 0), { content, info: displayed ? "displayed" : "" });
  }
  state.pos += whole.length;
  return true;
});

markdown.renderer.rules.formula = (tokens, at) => {
  const { content = "", info } = tokens[at] ?? {};
  const settings = { output: "mathml", strict: "ignore", throwOnError: false } as const;
  const html = katex.renderToString(content, { ...settings, displayMode: info === "displayed" });
  // That is the formula's source, with any comment in it.
  return html.replace(/<annotation[\s\S]*?<\/annotation>/, "");
};
