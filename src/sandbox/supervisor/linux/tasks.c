/* The table of a run's processes and threads. */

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
  /* While we await the end of a call that we redirected: its arguments as it gave them. */
  unsigned long given[6];
  /* Its next child shares its memory, though it is no thread and comes of no vfork. */
  bool lends_memory;
  /* It has had the SIGSTOP with which every new task starts. */
  bool has_begun;
  /* These three are for hosting/stops.c. */
  enum { NOT_STOPPED, JOB_STOPPED, ATTACHING, ATTACHED } stop;
  bool is_continued, must_repeat;
  /* `finish_call` must see the end of the call that it is in. */
  bool must_finish;
  /* In a watched run: the call that it is in, as it was made. */
  Call call;
  bool is_in_call;
} Task;

Task tasks[4 * MAX_TASKS];
int task_count;

/* NULL unless it is alive. */
Task *find_task(pid_t id) {
  for (int i = 0; i < task_count; i++) {
    if (tasks[i].id == id && !tasks[i].is_dead) return &tasks[i];
  }
  return NULL;
}

Task *add_task(pid_t id) {
  errno = 0;
  if (task_count == (int)COUNT(tasks)) die("lost count of a program's processes");
  clockid_t clock;
  tasks[task_count] = (Task){.id = id, .is_process = clock_getcpuclockid(id, &clock) == 0};
  return &tasks[task_count++];
}

/* The entry is only marked, so that pointers into the table stay valid. */
void remove_task(Task *task) {
  task->is_dead = true;
  task->is_cloning = false;
}

static bool holds_its_id(const Task *task) {
  return !task->is_dead || (task->is_process && trusted_call(SYS_kill, task->id, 0, 0, 0, 0) == 0);
}

/* Whether it is a dead process of this run that its parent has yet to wait for. */
bool is_zombie(pid_t id) {
  for (int i = 0; i < task_count; i++) {
    if (tasks[i].id == id && tasks[i].is_dead && holds_its_id(&tasks[i])) return true;
  }
  return false;
}

/* This is the one place where entries move. */
bool has_room_for_task(void) {
  int kept = 0, promised = 0;
  for (int i = 0; i < task_count; i++) {
    promised += tasks[i].is_cloning;
    if (holds_its_id(&tasks[i])) tasks[kept++] = tasks[i];
  }
  task_count = kept;
  return kept + promised < MAX_TASKS;
}

/* All the threads of a process, even a dead one that we have not yet waited for. */
double process_cpu_ms(pid_t id) {
  clockid_t clock;
  return clock_getcpuclockid(id, &clock) == 0 ? clock_ms(clock) : 0;
}
