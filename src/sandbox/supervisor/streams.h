/* A program's standard input, output and error. */

typedef struct {
  /* The end that we read; -1 once it is exhausted. */
  int fd;
  /* It is left alone until then, so that a program that flushes each line does not pay for waking us. */
  double resume_at_ms;
  long long bytes;
} Capture;

typedef struct {
  /* What the program gets as 0, 1 and 2. */
  int theirs[3];
  Capture out, err;
  /* Holds standard output once it has outgrown its buffer; else -1. */
  int overflow_fd;
  /* When the program was first seen to have closed its output in a dialogue; else 0. */
  double closed_at_ms;
  /* How much of the renewal's mark the output ends with, and whether a whole one has come since the last look. */
  size_t matched_bytes;
  bool is_marked;
} Streams;
