/*
 * Keeps a hosting run's tasks stopped when they would be without us: for job control, and for LeakSanitizer. That
 * traces its own threads to read their registers, and a thread can have only one tracer. So we answer its calls.
 */

static void let_run(pid_t id) { trace(is_watched() ? PTRACE_SYSCALL : PTRACE_CONT, id, 0, 0); }

static void resume(Task *task) {
  task->stop = NOT_STOPPED;
  task->is_continued = false;
  let_run(task->id);
}

/* Consumes the stop event, so that it is reported once. */
static void leave_stopped(pid_t id) { waitid(P_PID, id, &(siginfo_t){0}, WSTOPPED | WNOHANG | __WALL); }

/* -EINTR means that the call has to wait. It is made again once something else has happened, or at the next sample. */
void answer_or_repeat(const Call *call, long result) {
  if (result != -EINTR) return skip_call(call, result);
  repeat_call(call);
  find_task(call->task)->must_repeat = true;
  leave_stopped(call->task);
}

void resume_repeating(void) {
  for (int i = 0; i < task_count; i++) {
    if (tasks[i].must_repeat && !tasks[i].is_dead) let_run(tasks[i].id);
    tasks[i].must_repeat = false;
  }
}

static bool has_sigcont(pid_t id) {
  return (status_field(id, "\nShdPnd:", 16) | status_field(id, "\nSigPnd:", 16)) >> (SIGCONT - 1) & 1;
}

/* A traced task is not woken by SIGCONT. All are looked at first, since the first thread to run takes the signal. */
void resume_continued(void) {
  bool is_any_stopped = false;
  for (int i = 0; i < task_count; i++) is_any_stopped |= !tasks[i].is_dead && tasks[i].stop == JOB_STOPPED;
  if (!is_any_stopped) return;
  for (int i = 0; i < task_count; i++) tasks[i].is_continued |= !tasks[i].is_dead && has_sigcont(tasks[i].id);
  for (int i = 0; i < task_count; i++) {
    if (!tasks[i].is_dead && tasks[i].stop == JOB_STOPPED && tasks[i].is_continued) resume(&tasks[i]);
  }
}

/* For a task that has stopped with this signal. True if it is to stay so. */
bool stays_stopped(Task *task, int signal) {
  siginfo_t event;
  if (signal == SIGSTOP && task->stop == ATTACHING) task->stop = ATTACHED;
  /* This succeeds while a signal is being delivered, and fails once it has stopped the process. */
  else if (trace(PTRACE_GETSIGINFO, task->id, 0, &event) == 0) return task->is_continued = false;
  else if (task->is_continued || has_sigcont(task->id)) return task->is_continued = false;
  else task->stop = JOB_STOPPED;
  leave_stopped(task->id);
  return true;
}

static long copy_registers(const Call *call, pid_t target) {
  struct iovec theirs;
  if (read_memory(call->task, call->args[3], &theirs, sizeof theirs) != sizeof theirs) return -EFAULT;
  struct iovec ours = {chunk, theirs.iov_len < sizeof chunk ? theirs.iov_len : sizeof chunk};
  if (trace(PTRACE_GETREGSET, target, call->args[2], &ours) != 0) return -errno;
  theirs.iov_len = ours.iov_len;
  bool copied = write_memory(call->task, (unsigned long)theirs.iov_base, chunk, ours.iov_len);
  return copied && write_memory(call->task, call->args[3], &theirs, sizeof theirs) ? 0 : -EFAULT;
}

/* Only for a task that shares another's memory, as the leak checker does. */
long trace_for(const Call *call) {
  Task *target = find_task(call->args[1]);
  if (!find_task(call->task)->lender || call->task == (pid_t)call->args[1]) return -EPERM;
  if (!target) return -ESRCH;
  if (call->args[0] == PTRACE_ATTACH) {
    /* Our SIGSTOP would merge with the one that it starts with. */
    if (!target->has_begun) return -EINTR;
    if (target->stop == NOT_STOPPED) {
      target->stop = ATTACHING;
      trusted_call(SYS_tkill, target->id, SIGSTOP, 0, 0, 0);
    }
    return target->stop == ATTACHING ? -EINTR : target->stop == ATTACHED ? 0 : -EPERM;
  }
  if (target->stop != ATTACHED) return -ESRCH;
  if (call->args[0] == PTRACE_GETREGSET) return copy_registers(call, target->id);
#ifdef __x86_64__
  Registers r;
  if (call->args[0] == PTRACE_GETREGS && move_registers(PTRACE_GETREGSET, target->id, &r))
    return write_memory(call->task, call->args[3], &r, sizeof r) ? 0 : -EFAULT;
#endif
  if (call->args[0] != PTRACE_DETACH) return -EPERM;
  resume(target);
  return 0;
}

/* The leak checker waits for each thread that it has attached to. */
void decide_wait(const Call *call) {
  Task *target = find_task(call->args[0]);
  if (!target || target->stop != ATTACHED) return;
  write_memory(call->task, call->args[1], &(int){SIGSTOP << 8 | 0x7f}, sizeof(int));
  skip_call(call, target->id);
}
