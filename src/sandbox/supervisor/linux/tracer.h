/* Follows every process and thread of a run from birth to death. It also has `follow_run` and `end_run`. */
#pragma once

#include <sys/types.h>

/* For the child, before its exec. */
void ask_to_be_traced(void);
void start_tracing(pid_t program);
double run_cpu_ms(void);
