/* Follows every process and thread of a run from birth to death. */

#define OPTIONS \
  (PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC | PTRACE_O_TRACECLONE | \
   PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK)
/* However busy a program keeps us, its limits are checked this often. */
#define EVENTS_AT_A_TIME 64
/* A shorter run cannot have been starved in a way that matters. */
#define WAITS_MATTER_AFTER_MS 20

static pid_t main_id;
static enum { STARTING, RUNNING, ENDED } stage;
static enum { FRESH, WARMING, COPY } kind;
static CallKind held_at;
static double started_at_ms;
static double dead_cpu_ms;

/* For the child, before its exec. */
void ask_to_be_traced(void) {
  /* Until the tracing options are set, this is what ends it with us. */
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (trace(PTRACE_TRACEME, 0, 0, 0) != 0) die("cannot trace a program (ptrace)");
}

void start_tracing(pid_t program) {
  main_id = program;
  stage = STARTING;
  kind = FRESH;
  held_at = OTHER_CALL;
  started_at_ms = now_ms();
  dead_cpu_ms = 0;
  task_count = 0;
  Task *task = add_task(program);
  task->has_execed = task->has_begun = true;
}

/* For a copy of a warm process, which is running already. */
void start_tracing_copy(pid_t copy, double start_cpu_ms) {
  start_tracing(copy);
  stage = RUNNING;
  kind = COPY;
  dead_cpu_ms = start_cpu_ms;
}

/*
 * A run can be held at a system call, which `follow_run` reports as its end. One that warms up is held at its
 * mark. It, and a copy, are also held before they start a thread or a process.
 */
void hold_at_mark(void) { kind = WARMING; }
bool is_held_at_mark(void) { return held_at == MARK_CALL; }
bool was_held(void) { return held_at != OTHER_CALL; }

static bool hold(pid_t id) {
  CallKind call = kind == FRESH ? OTHER_CALL : kind_of_call(id);
  if (call == NEW_TASK_CALL || kind == WARMING) held_at = call;
  return was_held();
}

double run_cpu_ms(void) {
  double total = dead_cpu_ms;
  for (int i = 0; i < task_count; i++) {
    if (tasks[i].is_process && !tasks[i].is_dead) total += process_cpu_ms(tasks[i].id);
  }
  return total;
}

/* Not in a pause, nor waiting for another thread or process. True where that cannot be told. */
static bool may_await_input(pid_t id) {
  char path[PATH_MAX], text[128];
  long call;
  unsigned long descriptors;
  format_path(path, "/proc/%d/task/%d/syscall", id, id);
  if (!read_text(path, text, sizeof text)) return true;
  if (sscanf(text, "%ld %lx", &call, &descriptors) != 2) return false;
  /* Before 3.11, Python pauses in a select on nothing. */
  if (call == SYS_pselect6) return descriptors > 0;
  return call != SYS_nanosleep && call != SYS_clock_nanosleep && call != SYS_futex && call != SYS_wait4 &&
         call != SYS_waitid;
}

bool run_is_waiting(void) {
  bool awaits_input = false;
  for (int i = 0; i < task_count; i++) {
    char path[PATH_MAX], text[128];
    format_path(path, "/proc/%d/task/%d/stat", tasks[i].id, tasks[i].id);
    if (tasks[i].is_dead || !read_text(path, text, sizeof text)) continue;
    /* The state follows the name, which is in brackets. */
    const char *name_end = strrchr(text, ')');
    if (!name_end || !name_end[1] || name_end[2] == 'Z') continue;
    if (name_end[2] != 'S') return false;
    awaits_input = awaits_input || may_await_input(tasks[i].id);
  }
  return awaits_input;
}

bool run_holds(int fd) {
  struct stat ours, theirs;
  bool holds = fstat(fd, &ours) != 0;
  for (int i = 0; i < task_count && !holds; i++) {
    if (tasks[i].is_dead) continue;
    DIR *files = open_descriptors(tasks[i].id);
    if (!files) return true;
    for (struct dirent *file; !holds && (file = readdir(files));) {
      if (fstatat(dirfd(files), file->d_name, &theirs, 0) != 0) holds = errno != ENOENT;
      else holds = theirs.st_dev == ours.st_dev && theirs.st_ino == ours.st_ino;
    }
    closedir(files);
  }
  return holds;
}

/* Looks without reaping, since a process's clock goes with it. False if there is nothing left to wait for. */
static bool peek(idtype_t which, pid_t id, int options, siginfo_t *event) {
  event->si_pid = 0;
  return waitid(which, id, event, WEXITED | WNOWAIT | __WALL | options) == 0;
}

static void note_wait(pid_t id, Usage *usage) {
  char text[128];
  double waited_ns;
  if (now_ms() - started_at_ms < WAITS_MATTER_AFTER_MS) return;
  if (!read_proc(id, "schedstat", text, sizeof text) || sscanf(text, "%*s %lf", &waited_ns) != 1) return;
  if (waited_ns / 1e6 > usage->waited_ms) usage->waited_ms = waited_ns / 1e6;
}

/* After `ulimit -t`, the kernel kills a process for the run. It counts in ticks, so its figure is not quite ours. */
static bool has_met_own_limit(pid_t id, double cpu_ms) {
  struct rlimit limit;
  return trusted_call(SYS_prlimit64, id, RLIMIT_CPU, NULL, &limit, 0) == 0 && cpu_ms > limit.rlim_max * 500.0;
}

/* Each process's own time is added here. A parent's total would miss children that it never waits for. */
static void on_death(pid_t id, Usage *usage) {
  /* Something outside may kill a warm process, which is no part of this run. */
  if (drop_warm(id)) return;
  Task *task = find_task(id);
  if (task) {
    double cpu_ms = task->is_process ? process_cpu_ms(id) : 0;
    dead_cpu_ms += cpu_ms;
    if (is_hosting && has_met_own_limit(id, cpu_ms)) has_sent_kill = true;
    note_wait(id, usage);
    remove_task(task);
  }
  int status;
  struct rusage used;
  if (wait4(id, &status, __WALL, &used) != id) die("cannot wait for a program");
  if (used.ru_maxrss * KIB > usage->peak_bytes) usage->peak_bytes = used.ru_maxrss * KIB;
  if (stage == ENDED || !task || !task->is_process) return;

  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGKILL && !has_sent_kill) usage->killed_from_outside = true;
  if (id != main_id) return;
  /* This is how an exec fails when the static arrays do not fit in the machine. */
  if (stage == STARTING && signal == SIGSEGV) usage->refused_memory = true;
  usage->status = status;
  stage = ENDED;
}

static pid_t event_subject(pid_t id) {
  unsigned long subject = 0;
  trace(PTRACE_GETEVENTMSG, id, 0, &subject);
  return subject;
}

/* The child's own first stop, and even its death, may have reached us already. */
static void on_birth(pid_t parent, bool borrows_memory) {
  pid_t id = event_subject(parent);
  siginfo_t event;
  Task *child = find_task(id);
  if (!child && id > 0 && peek(P_PID, id, WNOHANG, &event)) child = add_task(id);
  if (!child) return;
  child->is_announced = true;
  if (borrows_memory && !child->has_execed) child->lender = parent;
}

static void on_exec(Task *task) {
  fix_random_bytes(task->id);
  task->has_execed = true;
  task->lender = 0;
  for (int i = 0; i < task_count; i++) {
    if (tasks[i].lender == task->id) tasks[i].lender = 0;
  }
  /* A thread that execs takes over its process's id, and its own vanishes without a death. */
  Task *former = find_task(event_subject(task->id));
  if (former && former != task) remove_task(former);
}

static void on_call_stop(Task *task, Usage *usage) {
  if (is_watched() && is_entering_call(task->id)) {
    task->is_in_call = read_call(task->id, &task->call);
    return;
  }
  if (task->must_finish) finish_call(task->id, usage);
  Call ended;
  if (task->is_in_call && read_call(task->id, &ended)) {
    task->call.result = ended.result;
    note_call(&task->call);
  }
  task->must_finish = task->is_in_call = false;
}

static void on_stop(pid_t id, int cause, Usage *usage) {
  Task *task = find_task(id);
  if (!task) task = add_task(id);
  task->is_cloning = false;
  int signal = 0;
  switch (cause >> 8) {
  case PTRACE_EVENT_SECCOMP:
    if (hold(id)) return;
    task->must_finish = decide_call(id);
    if (task->must_repeat) return;
    break;
  case PTRACE_EVENT_CLONE:
  case PTRACE_EVENT_FORK: on_birth(id, task->lends_memory); break;
  case PTRACE_EVENT_VFORK: on_birth(id, true); break;
  case PTRACE_EVENT_EXEC: on_exec(task); break;
  default:
    if (stage == STARTING && cause == SIGTRAP) {
      if (trace(PTRACE_SETOPTIONS, id, 0, OPTIONS) != 0) die("cannot trace a program (ptrace)");
      fix_random_bytes(id);
      stage = RUNNING;
    } else if (cause == CALL_ENDED) {
      on_call_stop(task, usage);
    } else if (cause == SIGSTOP && (!task->has_begun || !is_hosting)) {
      task->has_begun = true;
    } else {
      if (is_hosting && stays_stopped(task, cause)) return;
      signal = cause;
    }
  }
  trace(task->must_finish || is_watched() ? PTRACE_SYSCALL : PTRACE_CONT, id, 0, signal);
}

bool follow_run(Usage *usage) {
  siginfo_t event;
  for (int handled = 0; handled < EVENTS_AT_A_TIME; handled++) {
    if (!peek(P_ALL, 0, WNOHANG, &event) || event.si_pid == 0) return false;
    if (event.si_code == CLD_TRAPPED) on_stop(event.si_pid, event.si_status, usage);
    else on_death(event.si_pid, usage);
    Task *task = find_task(event.si_pid);
    if (is_hosting && !(task && task->must_repeat)) resume_repeating();
    if (stage == ENDED || was_held()) return true;
  }
  wake();
  return false;
}

static void kill_task(pid_t id) { trusted_call(SYS_kill, id, SIGKILL, 0, 0, 0); }

/* A task that is not in the table yet has not run yet, and stops for us before it does. */
void end_run(Usage *usage) {
  stage = ENDED;
  for (int i = 0; i < task_count; i++) {
    if (!tasks[i].is_dead) kill_task(tasks[i].id);
  }
  /* Only having no children left shows that such a task is gone, so the warm processes have to go too. */
  if (has_started_task) drop_all_warm();
  for (siginfo_t event; (!any_warm() || find_task(main_id)) && peek(P_ALL, 0, 0, &event);) {
    if (event.si_code == CLD_TRAPPED) kill_task(event.si_pid);
    else on_death(event.si_pid, usage);
  }
  usage->cpu_ms = dead_cpu_ms;
  close_refusals();
}
