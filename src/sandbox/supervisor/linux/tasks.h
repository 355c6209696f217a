/* The table of a run's processes and threads. */
#pragma once

#include "tracee.h"

#include <stdbool.h>
#include <sys/types.h>
#include <time.h>

#define MAX_TASKS 256

typedef struct {
  pid_t id;
  /* A process's first thread, which stands for all of it. */
  bool is_process;
  /* Dead, but its parent may not have waited for it, so it may still hold its id. */
  bool is_dead;
  bool has_execed;
  /* Its parent has told us how it was made. */
  bool is_announced;
  /* It has been allowed a new task, which we have not seen yet. */
  bool is_cloning;
  /* Between a vfork and its exec: the task whose memory it uses. */
  pid_t lender;
  /* While we await the end of an open that we redirected: the address of the path that it gave. */
  unsigned long given_path;
  /* `finish_call` must see the end of the call that it is in. */
  bool must_finish;
  /* In a watched run: the call that it is in, as it was made. */
  Call call;
  bool is_in_call;
} Task;

extern Task tasks[];
extern int task_count;

/* NULL unless it is alive. */
Task *find_task(pid_t id);
Task *add_task(pid_t id);
void remove_task(Task *task);
/* Whether it is a dead process of this run that its parent has yet to wait for. */
bool is_zombie(pid_t id);
bool has_room_for_task(void);
/* All the threads of a process, even a dead one that we have not yet waited for. */
double process_cpu_ms(pid_t id);
