// Compares letter by letter at every place, which is slow only when both strings repeat themselves.
#include <stdio.h>

static char text[500001], word[500001];

int main(void) {
  if (scanf("%500000s %500000s", text, word) != 2) return 1;
  int count = 0;
  for (int i = 0; text[i]; i++) {
    int matched = 0;
    while (word[matched] && text[i + matched] == word[matched]) matched++;
    count += word[matched] == '\0';
  }
  printf("%d\n", count);
}
