/*
 * Linked into C and C++ programs. Where their input is typed, it buffers the standard streams as at a terminal,
 * so that a prompt is printed before the program waits for the reply.
 */
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void buffer_by_line(void) {
  if (!getenv("VERDICT_TYPED")) return;
  setvbuf(stdin, NULL, _IOLBF, 0);
  setvbuf(stdout, NULL, _IOLBF, 0);
}
