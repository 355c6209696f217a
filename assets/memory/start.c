/*
 * Linked into each C and C++ program, or loaded with one that a Makefile builds, so that what it finds in an
 * unset variable is the same on every run.
 * The C library's start-up leaves paths, times and the core's number on the stack. This runs once, before main.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define START_UP_STACK_BYTES 32768
#define HEAP_STEP_BYTES 16384

#ifdef __GLIBC__
#include <stdio_ext.h>

extern void *__libc_malloc(size_t) __attribute__((weak));

/* A stream that has to find its own buffer leaves its file's number and times on the stack. */
static void give_buffers(void) {
  static char in[4096], out[4096];
  if (!stdin->_IO_buf_base) setvbuf(stdin, in, _IOFBF, sizeof in);
  if (!stdout->_IO_buf_base) setvbuf(stdout, out, __flbf(stdout) ? _IOLBF : _IOFBF, sizeof out);
}

/* A static program's heap starts with its own path. A program that has its own malloc is left alone. */
static void align_heap(void) {
  static void *volatile kept[2];
  void *(*volatile in_use)(size_t) = malloc;
  if (in_use != __libc_malloc) return;
  kept[0] = malloc(2048);
  kept[1] = malloc(HEAP_STEP_BYTES - (uintptr_t)kept[0] % HEAP_STEP_BYTES);
}
#endif

__attribute__((constructor(101))) static void prepare(void) {
#ifdef __GLIBC__
  give_buffers();
  align_heap();
#endif
}

__attribute__((constructor(102))) static void clear_stack(void) {
  char stack[START_UP_STACK_BYTES];
  __builtin_memset(stack, 0, sizeof stack);
  __asm__ __volatile__("" : : "r"(stack) : "memory");
}
