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
bool is_hosting;

static const char *work;

/* Starts afresh, for a run in this work folder. */
void expect_calls(const char *work_folder, bool hosts) {
  work = work_folder;
  is_hosting = hosts;
  has_sent_kill = has_started_task = false;
  shared_bytes = 0;
}

static void decide_new_task(const Call *call, unsigned long flags) {
  /* This is how the leak checker starts. We trace it like any other: see ../hosting/stops.c. */
  bool checks_leaks = is_hosting && flags == (CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_UNTRACED);
  if (checks_leaks) set_argument(call, 0, flags &= ~CLONE_UNTRACED);
  find_task(call->task)->lends_memory = checks_leaks;
  /* It asks the kernel to kill it when its parent dies. */
  has_sent_kill |= checks_leaks;
  bool hides_files = (flags & CLONE_THREAD) && !(flags & CLONE_FILES);
  if ((flags & (NEW_NAMESPACES | CLONE_UNTRACED | CLONE_PARENT)) || hides_files) skip_call(call, -EPERM);
  else if (!has_room_for_task()) skip_call(call, -EAGAIN);
  else has_started_task = find_task(call->task)->is_cloning = true;
}

/* The first argument names a task, which must be the run's own. */
static void decide_aimed(const Call *call, pid_t target) {
  if (!find_task(target)) skip_call(call, is_zombie(target) ? 0 : -ESRCH);
}

/* A group may have outlived its leader. */
static pid_t member_of(pid_t group) {
  for (int i = 0; i < task_count; i++) {
    if (!tasks[i].is_dead && getpgid(tasks[i].id) == group) return tasks[i].id;
  }
  return group;
}

/* True if it may continue a stopped job. */
static bool decide_signal(const Call *call, int signal) {
  int target = call->args[0];
  if (signal == SIGKILL) has_sent_kill = true;
  if (call->number != SYS_kill || target > 0) decide_aimed(call, target);
  else if (target == -1 || target == INT_MIN) skip_call(call, -EPERM);
  /* A process group cannot span sessions, and a run's sessions hold nothing else. */
  else if (target < 0) decide_aimed(call, member_of(-target));
  return is_hosting && signal == SIGCONT;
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
static bool leads_elsewhere(const Call *call, int argument, bool opens, char *target) {
  if (!opens || (call->args[argument + 1] & O_TMPFILE) != O_TMPFILE)
    return is_hosting && stand_in_for(call->task, call->args[argument], opens, target);
  if (!read_path(call->task, call->args[argument], target) || strcmp(target, "/tmp") != 0) return false;
  strcpy(target, is_hosting ? temporary_folder() : ".");
  return true;
}

/* The new paths go below the task's stack. True if there are any. */
static bool redirect(const Call *call, const int paths[2], bool opens) {
  unsigned long top = call->stack - FREE_STACK_OFFSET, place = top;
  memcpy(find_task(call->task)->given, call->args, sizeof call->args);
  for (int i = 0; i < 2 && paths[i] >= 0; i++) {
    char target[PATH_MAX];
    if (!leads_elsewhere(call, paths[i], opens, target)) continue;
    place -= strlen(target) + 1;
    if (write_memory(call->task, place, target, strlen(target) + 1)) set_argument(call, paths[i], place);
  }
  return place != top;
}

static void restore_paths(const Call *call, const int paths[2]) {
  for (int i = 0; i < 2 && paths[i] >= 0; i++) set_argument(call, paths[i], find_task(call->task)->given[paths[i]]);
  if (is_hosting) remove_copy(call->task);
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
  if (is_hosting && decide_hosted(&call, work)) return false;
  for (size_t i = 0; i < COUNT(REDIRECTED); i++) {
    if (REDIRECTED[i].number == call.number) return redirect(&call, REDIRECTED[i].paths, REDIRECTED[i].opens);
  }
  switch (call.number) {
  case SYS_clone: decide_new_task(&call, call.args[0]); return false;
#ifdef __x86_64__
  case SYS_fork:
  case SYS_vfork: decide_new_task(&call, 0); return false;
  case SYS_chmod:
#endif
  case SYS_fchmod:
  case SYS_fchmodat:
  case SYS_utimensat: skip_call(&call, change_metadata(&call, work)); return false;
  case SYS_kill:
  case SYS_tkill:
  case SYS_rt_sigqueueinfo: return decide_signal(&call, call.args[1]);
  case SYS_tgkill:
  case SYS_rt_tgsigqueueinfo: return decide_signal(&call, call.args[2]);
  case SYS_prlimit64:
  case SYS_sched_setaffinity: decide_aimed(&call, call.args[0]); return false;
  case SYS_socket: skip_call(&call, -EACCES); return false;
  case SYS_ioctl: skip_call(&call, -ENOTTY); return false;
  case SYS_prctl: skip_call(&call, -EINVAL); return false;
  case SYS_mmap: return true;
  default: skip_call(&call, -ENOSYS); return false;
  }
}

void finish_call(pid_t task, Usage *usage) {
  Call call;
  if (!read_call(task, &call)) return;
  for (size_t i = 0; i < COUNT(REDIRECTED); i++) {
    if (REDIRECTED[i].number == call.number) return restore_paths(&call, REDIRECTED[i].paths);
  }
  if (call.number != SYS_mmap) {
    resume_continued();
  } else if (call.result == -ENOMEM) {
    if (call.args[2] & PROT_WRITE) usage->refused_memory = true;
  } else if (call.result >= 0 && maps_shared_memory(&call)) {
    shared_bytes += call.args[1] < BEYOND_ANY_LIMIT ? call.args[1] : BEYOND_ANY_LIMIT;
  }
}
