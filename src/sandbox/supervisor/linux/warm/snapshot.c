/*
 * A process that is stopped for good, and from which copies are made.
 * We make the stopped process call the kernel for us, by setting its registers. So a copy starts with the
 * very memory that a fresh run has at the mark, and even an order that depends on addresses is the same.
 */

#ifdef __x86_64__
#define HAS_SNAPSHOTS true
#else
#define HAS_SNAPSHOTS false
#endif

typedef struct {
  pid_t id;
  /* The ends of the socket over which a copy gets its streams: ours, and its own by its own number. */
  int our_socket, its_socket;
  /* As they are when the mark returns. */
  struct user_regs_struct registers;
} Snapshot;

#if HAS_SNAPSHOTS

#define CLOSE_RANGE 436
#define CALL_INSTRUCTION_BYTES 2
/* The 128 bytes below the stack pointer may be in use. */
#define MESSAGE_OFFSET 512

/* What our calls point to. We fill it in here to send, and in the snapshot's free stack to receive. */
typedef struct {
  struct msghdr header;
  struct iovec part;
  _Alignas(struct cmsghdr) char streams[CMSG_SPACE(3 * sizeof(int))];
  char byte;
  char folder[sizeof VIEW_WORK_FOLDER];
} Message;

static Message message_at(unsigned long place) {
  return (Message){
      .header = {.msg_iov = (void *)(place + offsetof(Message, part)),
                 .msg_iovlen = 1,
                 .msg_control = (void *)(place + offsetof(Message, streams)),
                 .msg_controllen = CMSG_SPACE(3 * sizeof(int))},
      .part = {(void *)(place + offsetof(Message, byte)), 1},
      .folder = VIEW_WORK_FOLDER,
  };
}

static unsigned long message_place(const Snapshot *snapshot) {
  return (snapshot->registers.rsp - MESSAGE_OFFSET) & ~15UL;
}

static void expect(bool holds) {
  if (!holds) die("cannot copy a warm process");
}

static int next_stop(pid_t id) {
  int status;
  expect(waitpid(id, &status, __WALL) == id && WIFSTOPPED(status));
  return status >> 8;
}

/* Goes on to the start or the end of a system call. The filter and a fork may stop it on the way. */
static void step(pid_t id) {
  for (int cause = 0; cause != CALL_ENDED;) {
    expect(trace(PTRACE_SYSCALL, id, 0, 0) == 0);
    cause = next_stop(id);
    expect(cause == CALL_ENDED || cause >> 8 == PTRACE_EVENT_SECCOMP || cause >> 8 == PTRACE_EVENT_FORK);
  }
}

static long call_in(pid_t id, const Snapshot *snapshot, long number, long first, long second) {
  struct user_regs_struct r = snapshot->registers;
  r.rip -= CALL_INSTRUCTION_BYTES;
  r.rax = number;
  r.rdi = first;
  r.rsi = second;
  r.rdx = r.r10 = r.r8 = r.r9 = 0;
  expect(trace(PTRACE_SETREGS, id, 0, &r) == 0);
  step(id);
  step(id);
  expect(trace(PTRACE_GETREGS, id, 0, &r) == 0);
  errno = (long)r.rax < 0 ? -(long)r.rax : 0;
  expect(errno == 0);
  return r.rax;
}

/* For a process that is stopped at its mark. It never runs its own code again. */
void take_snapshot(Snapshot *snapshot) {
  pid_t id = snapshot->id;
  skip_call(&(Call){.task = id}, -ESRCH);
  step(id);
  expect(trace(PTRACE_GETREGS, id, 0, &snapshot->registers) == 0);
  Message message = message_at(message_place(snapshot));
  for (size_t at = 0; at < sizeof message; at += sizeof(long)) {
    long word;
    memcpy(&word, (char *)&message + at, sizeof word);
    expect(trace(PTRACE_POKEDATA, id, message_place(snapshot) + at, word) == 0);
  }
  call_in(id, snapshot, CLOSE_RANGE, 0, 2);
  /* This takes it out of every program's /proc, and with it its memory, its files and its root. */
  call_in(id, snapshot, SYS_prctl, PR_SET_DUMPABLE, 0);
}

static void send_streams(int socket, const int streams[3]) {
  Message message;
  message = message_at((unsigned long)&message);
  struct cmsghdr *rights = CMSG_FIRSTHDR(&message.header);
  *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(3 * sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(rights), streams, 3 * sizeof(int));
  expect(trusted_call(SYS_sendmsg, socket, &message.header, MSG_NOSIGNAL, 0, 0) == 1);
}

/* Starts a traced copy, which goes on from the mark. With `reenter`, it enters its work folder again. */
pid_t start_copy(const Snapshot *snapshot, const int streams[3], bool reenter) {
  /* We wait for each stop here, so there is no need to be told of it. */
  sigset_t child_signal;
  sigemptyset(&child_signal);
  sigaddset(&child_signal, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child_signal, NULL);
  send_streams(snapshot->our_socket, streams);
  /* It is our child, as a fresh run is, so the snapshot hears nothing of it. */
  pid_t copy = call_in(snapshot->id, snapshot, SYS_clone, CLONE_PARENT | SIGCHLD, 0);
  expect(next_stop(copy) == SIGSTOP);
  /* The streams take the lowest free numbers, which are 0, 1 and 2. */
  call_in(copy, snapshot, SYS_recvmsg, snapshot->its_socket, message_place(snapshot));
  call_in(copy, snapshot, SYS_close, snapshot->its_socket, 0);
  call_in(copy, snapshot, SYS_setsid, 0, 0);
  call_in(copy, snapshot, SYS_prctl, PR_SET_DUMPABLE, 1);
  if (reenter) call_in(copy, snapshot, SYS_chdir, message_place(snapshot) + offsetof(Message, folder), 0);
  expect(trace(PTRACE_SETREGS, copy, 0, &snapshot->registers) == 0 && trace(PTRACE_CONT, copy, 0, 0) == 0);
  sigprocmask(SIG_UNBLOCK, &child_signal, NULL);
  return copy;
}

#else

void take_snapshot(Snapshot *snapshot) { (void)snapshot; }

pid_t start_copy(const Snapshot *snapshot, const int streams[3], bool reenter) {
  (void)snapshot, (void)streams, (void)reenter;
  die("warm runs need x86-64");
}

#endif
