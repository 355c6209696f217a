// A tiny problem for end-to-end tests: print the sum of a list.

export const SPEC = `export default function (input) {
  const n = input.int("n", 1, 50);
  input.endLine();
  input.ints("a", n, -100, 100);
  input.endLine();
}`;

/** A C program that reads the list into `n` and `sum`, then does `finish`. */
export function summing(finish = 'printf("%d\\n", sum);') {
  return `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main(void) {
  int n, a, sum = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n && scanf("%d", &a) == 1; i++) sum += a;
  ${finish}
  return 0;
}`;
}

export const STORED = {
  "sum/problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits:\n  time_limit: 1\n  memory: 64\n",
  "sum/data/sample/1.in": "2\n1 2\n",
  "sum/data/sample/1.ans": "3\n",
  "sum/data/secret/1.in": "1\n-5\n",
  "sum/data/secret/1.ans": "-5\n",
  "sum/data/secret/2.in": "3\n7 7 7\n",
  "sum/data/secret/2.ans": "21\n",
};

export const GENERATED = { ...STORED, "sum/input.ts": SPEC, "sum/submissions/accepted/loop.c": summing() };
