/* What we can see of a task: its files in /proc, and its registers and memory once it has stopped at a system call. */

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

typedef struct user_regs_struct Registers;

static bool move_registers(int request, pid_t task, Registers *registers) {
  struct iovec place = {registers, sizeof *registers};
  return trace(request, task, NT_PRSTATUS, &place) == 0;
}

/* False if the task has been killed meanwhile. */
bool read_call(pid_t task, Call *call) {
  Registers r;
  if (!move_registers(PTRACE_GETREGSET, task, &r)) return false;
#ifdef __x86_64__
  *call = (Call){task, (int)r.orig_rax, {r.rdi, r.rsi, r.rdx, r.r10, r.r8, r.r9}, r.rax, r.rsp};
#else
  *call = (Call){.task = task, .number = (int)r.regs[8], .result = r.regs[0], .stack = r.sp};
  memcpy(call->args, r.regs, sizeof call->args);
#endif
  return true;
}

/* At a CALL_ENDED stop: whether the call is yet to be made. */
bool is_entering_call(pid_t task) {
  enum { GET_SYSCALL_INFO = 0x420e, ENTRY = 1 };
  unsigned char stage = 0;
  return trace(GET_SYSCALL_INFO, task, sizeof stage, &stage) > 0 && stage == ENTRY;
}

/* The call is not made, and returns this: a negative errno for a failure. */
void skip_call(const Call *call, long result) {
  Registers r;
  if (!move_registers(PTRACE_GETREGSET, call->task, &r)) return;
#ifdef __x86_64__
  r.orig_rax = -1;
  r.rax = result;
#else
  int none = -1;
  struct iovec number = {&none, sizeof none};
  trace(PTRACE_SETREGSET, call->task, NT_ARM_SYSTEM_CALL, &number);
  r.regs[0] = result;
#endif
  move_registers(PTRACE_SETREGSET, call->task, &r);
}

/* The call is not made, and the task comes to it again. */
void repeat_call(const Call *call) {
  Registers r;
  if (!move_registers(PTRACE_GETREGSET, call->task, &r)) return;
#ifdef __x86_64__
  r.rip -= 2;
  long kept = call->number;
#else
  r.pc -= 4;
  long kept = call->args[0];
#endif
  move_registers(PTRACE_SETREGSET, call->task, &r);
  skip_call(call, kept);
}

/* One of the first four. On AArch64 the first is also where the result goes. */
void set_argument(const Call *call, int index, unsigned long value) {
  Registers r;
  if (!move_registers(PTRACE_GETREGSET, call->task, &r)) return;
#ifdef __x86_64__
  *(index == 0 ? &r.rdi : index == 1 ? &r.rsi : index == 2 ? &r.rdx : &r.r10) = value;
#else
  r.regs[index] = value;
#endif
  move_registers(PTRACE_SETREGSET, call->task, &r);
}

/* Reads one of its files in /proc, as `read_text` does. */
bool read_proc(pid_t id, const char *name, char *text, size_t capacity) {
  char path[PATH_MAX];
  format_path(path, "/proc/%d/%s", id, name);
  return read_text(path, text, capacity);
}

/* A number in its status file, or 0. */
unsigned long status_field(pid_t id, const char *name, int base) {
  static char text[16 * KIB];
  const char *line = read_proc(id, "status", text, sizeof text) ? strstr(text, name) : NULL;
  return line ? strtoul(line + strlen(name), NULL, base) : 0;
}

/* The list of its open files, or NULL. */
DIR *open_descriptors(pid_t id) {
  char path[PATH_MAX];
  format_path(path, "/proc/%d/fd", id);
  return opendir(path);
}

/* Returns how many bytes could be read. */
size_t read_memory(pid_t task, unsigned long address, void *bytes, size_t size) {
  char path[PATH_MAX];
  format_path(path, "/proc/%d/mem", task);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return 0;
  ssize_t got = pread(fd, bytes, size, address);
  close(fd);
  return got > 0 ? got : 0;
}

bool write_memory(pid_t task, unsigned long address, const void *bytes, size_t size) {
  char path[PATH_MAX];
  format_path(path, "/proc/%d/mem", task);
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  if (fd < 0) return false;
  bool written = pwrite(fd, bytes, size, address) == (ssize_t)size;
  close(fd);
  return written;
}

/* After an exec: replaces the random bytes that the kernel gave it, which end up all over its stack. */
void fix_random_bytes(pid_t task) {
  unsigned long pairs[64][2] = {{0}};
  if (!read_proc(task, "auxv", (char *)pairs, sizeof pairs)) return;
  for (size_t i = 0; i < COUNT(pairs); i++) {
    if (pairs[i][0] != AT_RANDOM) continue;
    trace(PTRACE_POKEDATA, task, pairs[i][1], 0x9e3779b97f4a7c15);
    trace(PTRACE_POKEDATA, task, pairs[i][1] + 8, 0xc2b2ae3d27d4eb4f);
  }
}

/* Into a buffer of PATH_MAX bytes. */
bool read_path(pid_t task, unsigned long address, char *path) {
  return memchr(path, '\0', read_memory(task, address, path, PATH_MAX)) != NULL;
}
