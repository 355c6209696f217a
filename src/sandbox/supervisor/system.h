/* The supervisor's own clock, signals, writes and failures. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define KIB 1024LL
#define MIB (1024 * KIB)

void prepare_failure(void);
/* Reports a failure of ours, with errno unless that is 0, and exits. A child may call it before its exec. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Whether a child has called `die`. */
bool child_failed(void);
/* Called by `die`, where the kernel would not end the run for us. */
extern void (*before_dying)(void);

void catch_signals(void);
/* Readable after a child has changed state. */
extern int wake_fd;
void wake(void);

double now_ms(void);
void open_pipe(int ends[2]);
void write_all(int fd, const void *bytes, size_t size);
/* Reads a small file as a string. */
bool read_text(const char *path, char *text, size_t capacity);
/* Fills a buffer of PATH_MAX bytes. */
void format_path(char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));
