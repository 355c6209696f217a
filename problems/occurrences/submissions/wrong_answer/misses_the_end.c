// A rolling hash whose loop stops one place early.
#include <stdio.h>
#include <string.h>

static const long long BASE = 131, MODULUS = 1000000007;
static char text[500001], word[500001];
static long long prefix[500001];

int main(void) {
  if (scanf("%500000s %500000s", text, word) != 2) return 1;
  int n = strlen(text), m = strlen(word), count = 0;
  long long wanted = 0, power = 1;
  for (int i = 0; i < m; i++) {
    wanted = (wanted * BASE + word[i]) % MODULUS;
    power = power * BASE % MODULUS;
  }
  for (int i = 0; i < n; i++) prefix[i + 1] = (prefix[i] * BASE + text[i]) % MODULUS;
  for (int i = 0; i < n - m; i++) count += (prefix[i + m] - prefix[i] * power - wanted) % MODULUS == 0;
  printf("%d\n", count);
}
