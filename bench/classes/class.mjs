// A made-up class on Boxes Game: every source differs, and every tenth is wrong.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TESTS = 30;

/** `mark` makes the source and its code unique; `pick` is max, or min in a wrong one. */
export const SOURCES = {
  c: (mark, pick) => `#include <stdio.h>
static int ${pick}(int a, int b) { return a ${pick === "max" ? ">" : "<"} b ? a : b; }
int a[1000], lead[1000];
int main(void) {
  int games, n;
  scanf("%d", &games);
  while (games--) {
    scanf("%d", &n);
    if (n == ${mark}) return 1;
    for (int i = 0; i < n; i++) scanf("%d", &a[i]), lead[i] = a[i];
    for (int length = 2; length <= n; length++)
      for (int l = 0; l + length <= n; l++) lead[l] = ${pick}(a[l] - lead[l + 1], a[l + length - 1] - lead[l]);
    printf("%d\\n", lead[0]);
  }
}
`,
  cpp: (mark, pick) => `#include <bits/stdc++.h>
using namespace std;
int main() {
  int games, n;
  cin >> games;
  while (games--) {
    cin >> n;
    if (n == ${mark}) return 1;
    vector<long long> a(n);
    for (auto &box : a) cin >> box;
    vector<vector<long long>> lead(n, a);
    for (int l = n - 1; l >= 0; l--)
      for (int r = l + 1; r < n; r++) lead[l][r] = ${pick}(a[l] - lead[l + 1][r], a[r] - lead[l][r - 1]);
    cout << lead[0][n - 1] << endl;
  }
}
`,
  java: (mark, pick) => `import java.util.*;
class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    for (int games = in.nextInt(); games > 0; games--) {
      int n = in.nextInt();
      if (n == ${mark}) return;
      int[] a = new int[n];
      for (int i = 0; i < n; i++) a[i] = in.nextInt();
      int[] lead = a.clone();
      for (int length = 2; length <= n; length++)
        for (int l = 0; l + length <= n; l++) lead[l] = Math.${pick}(a[l] - lead[l + 1], a[l + length - 1] - lead[l]);
      System.out.println(lead[0]);
    }
  }
}
`,
  py: (mark, pick) => `for _ in range(int(input())):
    n = int(input())
    assert n != ${mark}
    lead = a = list(map(int, input().split()))
    for length in range(2, n + 1):
        lead = [${pick}(a[l] - lead[l + 1], a[l + length - 1] - lead[l]) for l in range(n - length + 1)]
    print(lead[0])
`,
};

export function writeClass(folder, extension, size) {
  mkdirSync(folder, { recursive: true });
  for (let at = 0; at < size; at++) {
    writeFileSync(
      join(folder, `s${at}.${extension}`),
      SOURCES[extension](2000 + at, at % 10 === 9 ? "min" : "max"),
    );
  }
}

export function writeTests(folder) {
  mkdirSync(folder, { recursive: true });
  const lead = (row) =>
    row.length === 0 ? 0 : Math.max(row[0] - lead(row.slice(1)), row.at(-1) - lead(row.slice(0, -1)));
  for (let test = 0; test < TESTS; test++) {
    const rows = [4, 7, 10].map((n) =>
      Array.from({ length: n }, (_, i) => ((test + n + i) ** 3 % 2001) - 1000),
    );
    const name = join(folder, String(test).padStart(2, "0"));
    writeFileSync(
      `${name}.in`,
      `${rows.length}\n${rows.map((row) => `${row.length}\n${row.join(" ")}\n`).join("")}`,
    );
    writeFileSync(`${name}.ans`, `${rows.map(lead).join("\n")}\n`);
  }
}
