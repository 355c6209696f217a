/*
 * Standard input as a person types it: a line or a word only once the program has read the last one and waits.
 * No reader can then take what was meant for another, and we see what was printed before each wait.
 */
#pragma once

#include "streams.h"

/* The rest is given as fast as it is read, so that a large input stays quick. The same number is in ../run.ts. */
#define TYPED_PIECES 1000
#define CLOSING_ENTERS 4

/* The size of standard output at each wait for input. The waits from `closing_from` on came after all of it. */
typedef struct {
  double printed_bytes[TYPED_PIECES + CLOSING_ENTERS];
  int count, closing_from;
} Waits;

extern Waits waits;

/* Takes over a file that holds the input. Returns what the program reads from. */
int open_keyboard(const Request *request, int input_fd);
/* Types the next piece if it is due. Returns the milliseconds until it should be called again; -1 for never. */
int type_next(const Capture *out);
void close_keyboard(void);
