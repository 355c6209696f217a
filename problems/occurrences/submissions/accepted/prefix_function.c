// Knuth, Morris and Pratt: after a mismatch, fall back to the longest border of what had matched.
#include <stdio.h>

static char text[500001], word[500001];
static int border[500001];

static int extend(int matched, char letter) {
  while (matched > 0 && word[matched] != letter) matched = border[matched];
  return matched + (word[matched] == letter);
}

int main(void) {
  if (scanf("%500000s %500000s", text, word) != 2) return 1;
  for (int i = 1; word[i]; i++) border[i + 1] = extend(border[i], word[i]);
  int count = 0;
  for (int i = 0, matched = 0; text[i]; i++) {
    matched = extend(matched, text[i]);
    count += word[matched] == '\0';
  }
  printf("%d\n", count);
}
