// A small problem for the tests of stress and of explanations: print the largest of n numbers.

export const spec = (bounds = { n: 1000, min: -1000, max: 1000 }) => `export default function (input) {
  const n = input.int("n", 1, ${bounds.n});
  input.endLine();
  input.ints("a", n, ${bounds.min}, ${bounds.max});
  input.endLine();
}
`;

/** A C program that reads the numbers into `a`, finds the largest as `best`, runs `twist` on line 9, and prints it. */
export const maximum = (twist = "") => `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int n, a[200000];
int main(void) {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  int best = a[0]; for (int i = 0; i < n; i++) if (a[i] > best) best = a[i];
  ${twist}
  printf("%d\\n", best);
}
`;

export const STARTS_AT_ZERO = maximum("if (best < 0) best = 0;");

/** Prints 3 to 12 numbers from 10 to 99, with a space after each. */
export const GENERATOR = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  srand(atoi(argv[1]));
  int n = 3 + rand() % 10;
  printf("%d\\n", n);
  while (n--) printf("%d ", 10 + rand() % 90);
  puts("");
}
`;

export const VALIDATOR = `#include <stdio.h>
int main(void) {
  int n, a;
  if (scanf("%d", &n) != 1 || n < 2) return 43;
  while (n--) if (scanf("%d", &a) != 1 || a < 5) return 43;
  return scanf("%d", &a) == EOF ? 42 : 43;
}
`;

export const PACKAGE = {
  "p/problem.yaml": "problem_format_version: 2025-09\nname: Maximum\nlimits: { time_limit: 1 }\n",
  "p/data/sample/1.in": "2\n5 7\n",
  "p/data/sample/1.ans": "7\n",
  "p/submissions/accepted/maximum.c": maximum(),
};
