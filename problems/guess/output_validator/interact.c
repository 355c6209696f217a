// Called as: interact input answer feedback_dir/, and joined to the submission by its standard streams.
#include <stdio.h>

enum { ACCEPT = 42, REJECT = 43, GUESSES = 10 };

static int reject(const char *feedbackDir, const char *why) {
  char path[4096];
  snprintf(path, sizeof path, "%sjudgemessage.txt", feedbackDir);
  FILE *message = fopen(path, "w");
  if (message) fprintf(message, "%s\n", why);
  return REJECT;
}

int main(int argc, char **argv) {
  int n, secret, guess;
  FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL;
  if (!input || fscanf(input, "%d %d", &n, &secret) != 2) return 1;
  setvbuf(stdout, NULL, _IOLBF, 0);

  printf("%d\n", n);
  for (int used = 0; used < GUESSES; used++) {
    if (scanf("%9d", &guess) != 1) return reject(argv[3], "expected a guess");
    if (guess < 1 || guess > n) return reject(argv[3], "a guess was outside 1 to n");
    if (guess == secret) {
      puts("correct");
      return ACCEPT;
    }
    puts(guess < secret ? "higher" : "lower");
  }
  return reject(argv[3], "did not find the number in 10 guesses");
}
