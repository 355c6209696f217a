/* Writes down the system calls that the sandbox refused. ../../refusals.ts reads the list. */
#pragma once

#include "tracee.h"

/* Starts a list in this file. With NULL, the run is not watched. */
void open_refusals(const char *path);
/* A watched run stops at both ends of every call, which is too slow for one that is timed. */
bool is_watched(void);
void note_call(const Call *call);
void close_refusals(void);
