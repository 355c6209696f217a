/* Decides the system calls that the filter stops at. */

typedef enum { OTHER_CALL, NEW_TASK_CALL, MARK_CALL } CallKind;

#define NEW_NAMESPACES \
  (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET)
/* The 128 bytes below the stack pointer may be in use. */
#define FREE_STACK_OFFSET 256
#define BEYOND_ANY_LIMIT (1ULL << 42)

/* The mark is kill(MARK_ID, 0). No process has that id, so it does nothing. Also in ../../run.ts. */
#define MARK_ID 2147483646

/* Whether the run has sent a SIGKILL itself, and whether it has been allowed a thread or a child. */
bool has_sent_kill, has_started_task;
/* All the shared memory that the run has asked for. Its pages can outlast their mappings. */
long long shared_bytes;

static const char *work;

/* Starts afresh, for a run in this work folder. */
void expect_calls(const char *work_folder) {
  work = work_folder;
  has_sent_kill = has_started_task = false;
  shared_bytes = 0;
}

static void decide_new_task(const Call *call, unsigned long flags) {
  bool hides_files = (flags & CLONE_THREAD) && !(flags & CLONE_FILES);
  if ((flags & (NEW_NAMESPACES | CLONE_UNTRACED | CLONE_PARENT)) || hides_files) skip_call(call, -EPERM);
  else if (!has_room_for_task()) skip_call(call, -EAGAIN);
  else has_started_task = find_task(call->task)->is_cloning = true;
}

/* The first argument names a task, which must be the run's own. */
static void decide_aimed(const Call *call, pid_t target) {
  if (!find_task(target)) skip_call(call, is_zombie(target) ? 0 : -ESRCH);
}

static void decide_signal(const Call *call, int signal) {
  int target = call->args[0];
  if (signal == SIGKILL) has_sent_kill = true;
  if (call->number != SYS_kill || target > 0) decide_aimed(call, target);
  else if (target == -1 || target == INT_MIN) skip_call(call, -EPERM);
  /* A process group cannot span sessions, and a run's sessions hold nothing else. */
  else if (target < 0) decide_aimed(call, -target);
}

/* A plain file is counted where it lies. Anything else that can be mapped, such as /dev/zero, is memory. */
static bool maps_shared_memory(const Call *call) {
  if (!(call->args[3] & MAP_SHARED)) return false;
  if (call->args[3] & MAP_ANONYMOUS) return true;
  char path[PATH_MAX];
  struct stat file;
  format_path(path, "/proc/%d/fd/%d", call->task, (int)call->args[4]);
  return stat(path, &file) != 0 || !S_ISREG(file.st_mode);
}

/* tmpfile() ignores TMPDIR. Landlock checks the open all the same, so a race gains nothing. */
static bool redirect_temporary_file(const Call *call) {
  char path[PATH_MAX];
  if (!read_path(call->task, call->args[1], path) || strcmp(path, "/tmp") != 0) return false;
  unsigned long place = call->stack - FREE_STACK_OFFSET;
  if (trace(PTRACE_POKEDATA, call->task, place, '.') != 0) return false;
  find_task(call->task)->given_path = call->args[1];
  set_second_argument(call, place);
  return true;
}

CallKind kind_of_call(pid_t task) {
  Call call;
  if (!read_call(task, &call)) return OTHER_CALL;
  switch (call.number) {
#ifdef __x86_64__
  case SYS_fork:
  case SYS_vfork:
#endif
  case SYS_clone: return NEW_TASK_CALL;
  case SYS_kill: return (int)call.args[0] == MARK_ID ? MARK_CALL : OTHER_CALL;
  default: return OTHER_CALL;
  }
}

/* True if the task should stop again at the call's end, for `finish_call`. */
bool decide_call(pid_t task) {
  Call call;
  if (!read_call(task, &call)) return false;
  switch (call.number) {
  case SYS_clone: decide_new_task(&call, call.args[0]); return false;
#ifdef __x86_64__
  case SYS_fork:
  case SYS_vfork: decide_new_task(&call, 0); return false;
  case SYS_open: return false;
  case SYS_chmod:
#endif
  case SYS_fchmod:
  case SYS_fchmodat:
  case SYS_utimensat: skip_call(&call, change_metadata(&call, work)); return false;
  case SYS_kill:
  case SYS_tkill:
  case SYS_rt_sigqueueinfo: decide_signal(&call, call.args[1]); return false;
  case SYS_tgkill:
  case SYS_rt_tgsigqueueinfo: decide_signal(&call, call.args[2]); return false;
  case SYS_prlimit64:
  case SYS_sched_setaffinity: decide_aimed(&call, call.args[0]); return false;
  case SYS_openat: return redirect_temporary_file(&call);
  case SYS_prctl: skip_call(&call, -EINVAL); return false;
  case SYS_mmap: return true;
  default: skip_call(&call, -ENOSYS); return false;
  }
}

void finish_call(pid_t task, Usage *usage) {
  Call call;
  if (!read_call(task, &call)) return;
  if (call.number == SYS_openat) {
    set_second_argument(&call, find_task(task)->given_path);
  } else if (call.result == -ENOMEM) {
    if (call.args[2] & PROT_WRITE) usage->refused_memory = true;
  } else if (call.result >= 0 && maps_shared_memory(&call)) {
    shared_bytes += call.args[1] < BEYOND_ANY_LIMIT ? call.args[1] : BEYOND_ANY_LIMIT;
  }
}
