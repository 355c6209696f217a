// The rules of input.ts, for tools that know only the package format. 42 accepts and 43 rejects.
#include <cstdio>
#include <cstdlib>
#include <cstring>

static void reject(const char *what) {
  std::fprintf(stderr, "%s is malformed or out of range\n", what);
  std::exit(43);
}

// An integer in its one plain spelling, followed by exactly the character `end`.
static int readInt(const char *name, int min, int max, char end) {
  char word[8] = {}, plain[16];
  for (int length = 0, next; (next = std::getchar()) != end; length++) {
    if (next <= 0 || length == sizeof word - 1) reject(name);
    word[length] = next;
  }
  int value = std::atoi(word);
  std::snprintf(plain, sizeof plain, "%d", value);
  if (std::strcmp(word, plain) != 0 || value < min || value > max) reject(name);
  return value;
}

int main() {
  for (int games = readInt("T", 1, 500, '\n'); games > 0; games--) {
    int n = readInt("n", 1, 1000, '\n');
    for (int i = 1; i <= n; i++) readInt("a", -1000, 1000, i < n ? ' ' : '\n');
  }
  if (std::getchar() != EOF) reject("the end of the input");
  return 42;
}
