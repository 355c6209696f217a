#include "tracee.h"

#include "../system.h"

#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/uio.h>
#include <sys/user.h>

typedef struct user_regs_struct Registers;

static bool move_registers(int request, pid_t task, Registers *registers) {
  struct iovec place = {registers, sizeof *registers};
  return trace(request, task, NT_PRSTATUS, &place) == 0;
}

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

bool is_entering_call(pid_t task) {
  enum { GET_SYSCALL_INFO = 0x420e, ENTRY = 1 };
  unsigned char stage = 0;
  return trace(GET_SYSCALL_INFO, task, sizeof stage, &stage) > 0 && stage == ENTRY;
}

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

void set_second_argument(const Call *call, unsigned long value) {
  Registers r;
  if (!move_registers(PTRACE_GETREGSET, call->task, &r)) return;
#ifdef __x86_64__
  r.rsi = value;
#else
  r.regs[1] = value;
#endif
  move_registers(PTRACE_SETREGSET, call->task, &r);
}

size_t read_memory(pid_t task, unsigned long address, void *bytes, size_t size) {
  char path[PATH_MAX];
  format_path(path, "/proc/%d/mem", task);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return 0;
  ssize_t got = pread(fd, bytes, size, address);
  close(fd);
  return got > 0 ? got : 0;
}

void fix_random_bytes(pid_t task) {
  char path[PATH_MAX];
  unsigned long pairs[64][2] = {{0}};
  format_path(path, "/proc/%d/auxv", task);
  if (!read_text(path, (char *)pairs, sizeof pairs)) return;
  for (size_t i = 0; i < COUNT(pairs); i++) {
    if (pairs[i][0] != AT_RANDOM) continue;
    trace(PTRACE_POKEDATA, task, pairs[i][1], 0x9e3779b97f4a7c15);
    trace(PTRACE_POKEDATA, task, pairs[i][1] + 8, 0xc2b2ae3d27d4eb4f);
  }
}

bool read_path(pid_t task, unsigned long address, char *path) {
  return memchr(path, '\0', read_memory(task, address, path, PATH_MAX)) != NULL;
}
