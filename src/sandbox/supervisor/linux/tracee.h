/* The registers and memory of a task that has stopped at a system call. */
#pragma once

#include "syscalls/filter.h"

#include <stdbool.h>
#include <sys/ptrace.h>
#include <sys/types.h>

#define trace(request, id, address, data) trusted_call(SYS_ptrace, request, id, address, data, 0)

/* The cause of a stop at either end of a system call. */
#define CALL_ENDED (SIGTRAP | 0x80)

typedef struct {
  pid_t task;
  long number;
  unsigned long args[6];
  /* Only at the call's end. */
  long result;
  unsigned long stack;
} Call;

/* False if the task has been killed meanwhile. */
bool read_call(pid_t task, Call *call);
/* At a CALL_ENDED stop: whether the call is yet to be made. */
bool is_entering_call(pid_t task);
/* The call is not made, and returns this: a negative errno for a failure. */
void skip_call(const Call *call, long result);
void set_second_argument(const Call *call, unsigned long value);
/* Returns how many bytes could be read. */
size_t read_memory(pid_t task, unsigned long address, void *bytes, size_t size);
/* After an exec: replaces the random bytes that the kernel gave it, which end up all over its stack. */
void fix_random_bytes(pid_t task);
/* Into a buffer of PATH_MAX bytes. */
bool read_path(pid_t task, unsigned long address, char *path);
