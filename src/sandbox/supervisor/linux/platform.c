/* Puts the Linux parts together, for each mechanism. */
#include <elf.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/netlink.h>
#include <linux/seccomp.h>
#include <linux/securebits.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/user.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

#define VIEW_WORK_FOLDER "/verdict-work"
/* All that a program may open in /dev. */
static const char *const DEVICES[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"};

/* A machine that lacks one of them must not lose its isolation for that. */
static bool is_device(const char *path) {
  struct stat file;
  return stat(path, &file) == 0 && S_ISCHR(file.st_mode);
}

#include "syscalls/allowed.h"
#include "syscalls/filter.c"
#include "tracee.c"
#include "tasks.c"
#include "refusals.c"
#include "hosting/stand-ins.c"
#include "hosting/copy.c"
#include "hosting/network.c"
#include "hosting/stops.c"
#include "hosting/paths.c"
#include "syscalls/metadata.c"
#include "hosting/calls.c"
#include "syscalls/calls.c"
#include "landlock.c"
#include "namespaces.c"
#include "memory.c"
#include "warm/snapshot.c"
#include "warm/warm.c"
#include "view.c"
#include "tracer.c"
#include "warm/copies.c"

#define SAMPLES_PER_FILE_SURVEY 5

static Mechanism mechanism;
static const char *own_work_folder;
static const char *work_folder;
static int proc_fd = -1;
static long long surveyed_bytes;
static unsigned samples;

void platform_open(const char *name, const char *scratch, char **system_paths) {
  mechanism = strcmp(name, "namespaces") == 0 ? NAMESPACES : strcmp(name, "landlock") == 0 ? LANDLOCK : LIMITS;
  if (mechanism == NAMESPACES) {
    enter_namespaces();
    open_views(system_paths);
    own_work_folder = VIEW_WORK_FOLDER;
  } else {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    own_work_folder = open_work_folder(scratch);
  }
  /* Fixed addresses, where that is allowed: a program that reads a stray pointer then does the same each time. */
  personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
  /* The kernel undoes that at an exec that would give root its capabilities back, even under no_new_privs. */
  if (mechanism != LIMITS) prctl(PR_SET_SECUREBITS, SECBIT_NOROOT);
  install_filter(mechanism, mechanism == LANDLOCK ? open_landlock(system_paths) : 0);
}

int open_anonymous_file(void) {
  int fd = trusted_call(SYS_memfd_create, "stream", MFD_CLOEXEC | MFD_ALLOW_SEALING, 0, 0, 0);
  if (fd < 0) die("cannot make a file in memory");
  return fd;
}

int seal_input(int fd) {
  char path[PATH_MAX];
  format_path(path, "/proc/self/fd/%d", fd);
  /* Before Linux 6.7, a sealed file can be mapped shared only through a read-only descriptor. */
  int reader = open(path, O_RDONLY | O_CLOEXEC);
  if (reader < 0 || fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
    die("cannot seal a program's input");
  }
  close(fd);
  return reader;
}

int change_mode(int folder, const char *name, mode_t mode) {
  return trusted_call(SYS_fchmodat, folder, name, mode, 0, 0);
}

int change_times(const char *path, const struct timespec times[2]) {
  return trusted_call(SYS_utimensat, AT_FDCWD, path, times, 0, 0);
}

const char *prepare_run(const Request *request) {
  work_folder = request->work_dir ? request->work_dir : own_work_folder;
  surveyed_bytes = samples = 0;
  expect_calls(work_folder, request->hosts);
  if (request->hosts && mechanism != LIMITS) write_stand_ins(hosted_temporary_folder());
  if (request->hosts && mechanism != NAMESPACES) make_home(temporary_folder());
  open_refusals(request->refusals_path);
  if (mechanism == NAMESPACES) {
    choose_view(request);
    /* So that a run's process ids say nothing about the runs before it. */
    set_last_process_id("1");
  }
  return work_folder;
}

const char *reach_work_folder(const Request *request) {
  return mechanism == NAMESPACES && (request->hosts || !request->work_dir) ? view_work_folder() : work_folder;
}

const char *hosted_temporary_folder(void) { return mechanism == NAMESPACES ? "/tmp" : temporary_folder(); }

bool offers_tmp(void) { return mechanism != LANDLOCK; }

void spawn(int (*child)(void *), void *argument) {
  static _Alignas(16) char stack[128 * KIB];
  /* The last child never returned from its frames. */
  ASAN_UNPOISON_MEMORY_REGION(stack, sizeof stack);
  /* From 1.2.5, musl hands the last argument on only under this flag. The kernel's write to it fails unseen. */
  int flags = CLONE_VM | CLONE_VFORK | CLONE_PARENT_SETTID | SIGCHLD;
  pid_t program = clone(child, stack + sizeof stack, flags, argument, pass);
  if (program < 0) die("cannot start a process");
  start_tracing(program);
  if (mechanism != LANDLOCK) return;
  /* Its rule for /proc/self holds only while the kernel keeps that folder in its cache. */
  char path[PATH_MAX];
  format_path(path, "/proc/%d", program);
  proc_fd = open(path, O_PATH | O_CLOEXEC);
}

/* Under no_new_privs an exec cannot win them back, even for root. */
static void drop_capabilities(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[2] = {{0}};
  if (trusted_call(SYS_capset, &header, none, 0, 0, 0) != 0) die("cannot drop capabilities");
}

void confine(const Request *request) {
  if (mechanism == NAMESPACES) enter_view();
  if (chdir(work_folder) != 0) die("cannot enter %s", work_folder);
  if (mechanism == LANDLOCK) enter_landlock(request, work_folder);
  if (mechanism != LIMITS) drop_capabilities();
  ask_to_be_traced();
  if (request->hosts) install_hosting_filter(mechanism);
}

void sample_run(const Request *request, Usage *usage) {
  usage->cpu_ms = run_cpu_ms();
  if (++samples % SAMPLES_PER_FILE_SURVEY == 0) {
    const char *on_disk = mechanism != NAMESPACES ? work_folder : request->hosts ? NULL : request->work_dir;
    surveyed_bytes = held_open_bytes(on_disk) + (on_disk ? folder_bytes(on_disk) : 0);
    if (on_disk && request->hosts) surveyed_bytes += folder_bytes(temporary_folder());
  }
  resume_continued();
  resume_repeating();
  long long file_bytes = surveyed_bytes + (mechanism == NAMESPACES ? view_used_bytes() : 0);
  file_bytes = file_bytes > request->given_bytes ? file_bytes - request->given_bytes : 0;
  /* For a hosting run, a quick figure that errs upwards will do until it passes the limit. */
  long long bytes = run_memory_bytes(file_bytes, !request->hosts && has_forked());
  if (bytes > request->memory_bytes && task_count > 1) {
    /* Processes are read one by one, so pages can count twice as one starts or ends. */
    long long again = run_memory_bytes(file_bytes, request->hosts || has_forked());
    if (again < bytes) bytes = again;
  }
  if (bytes > usage->peak_bytes) usage->peak_bytes = bytes;
}

void tidy_run(const Request *request) {
  if (mechanism == NAMESPACES) tidy_view(request);
  else tidy_folders(request);
  if (proc_fd >= 0) close(proc_fd);
  proc_fd = -1;
}
