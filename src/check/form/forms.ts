// The ways in which a failed submission may be right all the same, and what the teacher is told of each.
// None changes a verdict, and none quotes a test.

/** These count only where they explain nearly every failed test. */
const OF_FORM = {
  colours: "The output is right but for its colour codes.",
  "letter-case": "The output is right but for upper and lower case.",
  punctuation: "The output is right but for its punctuation.",
  "number-format": "The numbers are right, but rounded or written differently.",
  "other-output": "The expected answer is there, among other output.",
  wording: "The numbers are right, but the words around them differ.",
  "answer-has-more": "It lacks only numbers that repeat the input, or are the same in every answer.",
  order: "The expected numbers are there, in another order.",
  printed: "A function that should print nothing printed something, perhaps for debugging.",
  copy: "A function returns the right value, but does not leave it in its argument as your solution does.",
  truth: "A function returns 1 or 0 for true or false, or the other way round.",
  precision:
    "A function's results are right to six digits, as with float for double. A tolerance would accept them.",
  loading: "Its code outside any function did not finish, so no function could be called.",
  ending: "It printed the right answer, but then did not end normally. It may have waited for more input.",
};

/** One test is enough for these, as the others may call other functions. */
const OF_ANY_TEST = {
  fields: "It returns an object whose fields have other names than those expected.",
  uncallable: "A function is there, but is declared in a way that the tests cannot call.",
  borrowed: "It leaves a function to the library, which has one of that name.",
  cheat:
    "It passed a unit test by a value that equals anything, or by changing the tests. That counts as a failure.",
  stopped:
    "The test command was stopped at a limit, so tests that it would pass may have failed. If it is only slow, set a higher time-limit.",
  refused: "The test command failed after the sandbox refused it something. It may work elsewhere.",
  "left-out":
    "The test command ended well, but did not report every test that it reports with your solution.",
  "after-tests": "Every test passed, but the test command failed. That cost it one test.",
  unreadable:
    "The test command's results are too large or too deeply nested, so every test counts as failed.",
  misnamed: "A function is there under a slightly different name.",
  unsteady:
    "It answers differently from one run to the next on the same input. Each test's first run counts, so its score is partly chance.",
};

export const DOUBTS = { ...OF_FORM, ...OF_ANY_TEST };
export const FORMS = Object.keys(OF_FORM) as Form[];

export type Form = keyof typeof OF_FORM;
export type Doubt = keyof typeof DOUBTS;

export function isForm(doubt: Doubt): doubt is Form {
  return doubt in OF_FORM;
}
