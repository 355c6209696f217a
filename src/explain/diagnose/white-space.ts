const AT_START = "at the start of a line";

/** How the white space differs, in one or two phrases, between two outputs that have the same words. */
export function spaceShapes(expected: string, actual: string): string[] {
  // Gaps are the white space before, between and after the words, which are the same in both.
  const [wanted, given] = [expected.split(/\S+/), actual.split(/\S+/)];
  const lines = actual.split(/\r?\n/).filter((line) => line.trim() !== "");
  const isEach = lines.length > 1 && lines.every((line) => /[ \t]$/.test(line));
  const atEnd = `at the end of ${isEach ? "each" : "a"} line`;
  const shapes = given.flatMap((gap, at) =>
    gapShapes(wanted[at] ?? "", gap, at === 0, at === given.length - 1, atEnd),
  );
  return [...new Set(shapes)].slice(0, 2);
}

function gapShapes(
  wanted: string,
  given: string,
  isFirst: boolean,
  isLast: boolean,
  atEnd: string,
): string[] {
  if (wanted === given) return [];
  if (wanted === given.replaceAll("\r", "")) return ["lines end in \\r\\n, where \\n is expected"];
  const [a, b] = [wanted.split("\n"), given.split("\n")];
  const spaces = (where: string, x = "", y = ""): string[] => {
    if (x === y) return [];
    if (x && y && x.includes("\t") !== y.includes("\t")) return [`tabs and spaces are mixed up ${where}`];
    return [`${y.length > x.length ? "there is an extra space" : "a space is missing"} ${where}`];
  };
  if (a.length === 1 && b.length === 1)
    return spaces(isLast ? atEnd : isFirst ? AT_START : "between two words", wanted, given);
  if (!isFirst && !isLast && a.length === 1) return ["a line break stands where a space is expected"];
  if (!isFirst && !isLast && b.length === 1) return ["a space stands where a line break is expected"];
  const shapes = isFirst ? [] : spaces(atEnd, a[0], b[0]);
  if (isLast && b.length === 1) shapes.push("the last line does not end with a line break");
  else if (isLast && a.length === 1) shapes.push("there is an extra line break at the end");
  else if (a.length !== b.length)
    shapes.push(b.length > a.length ? "there is an extra empty line" : "an empty line is missing");
  if (!isLast) shapes.push(...spaces(AT_START, a.at(-1), b.at(-1)));
  return shapes.length > 0 ? shapes : ["an empty line has other spaces than expected"];
}
