/* Writes down the system calls that the sandbox refused. ../../protocol.ts reads the list. */

#define MOST_REFUSALS 10000
#define NAMED(name) {SYS_##name, #name}

/* `path` is the argument that holds it. A call that `makes` a file needs only the folder to be there. */
static const struct {
  long number;
  int path;
  bool makes;
} PATH_CALLS[] = {
    {SYS_openat, 1, false},   {SYS_newfstatat, 1, false}, {SYS_statx, 1, false},  {SYS_faccessat, 1, false},
    {439, 1, false},          {SYS_execve, 0, false},     {SYS_chdir, 0, false},  {SYS_unlinkat, 1, false},
    {SYS_truncate, 0, false}, {SYS_fchmodat, 1, false},   {SYS_mkdirat, 1, true}, {SYS_mknodat, 1, true},
    {SYS_renameat, 3, true},  {SYS_renameat2, 3, true},   {SYS_linkat, 3, true},  {SYS_symlinkat, 2, true},
#ifdef __x86_64__
    {SYS_open, 0, false},     {SYS_stat, 0, false},       {SYS_lstat, 0, false},  {SYS_access, 0, false},
    {SYS_unlink, 0, false},   {SYS_rmdir, 0, false},      {SYS_chmod, 0, false},  {SYS_creat, 0, true},
    {SYS_mkdir, 0, true},     {SYS_mknod, 0, true},       {SYS_rename, 1, true},  {SYS_link, 1, true},
    {SYS_symlink, 1, true},
#endif
};

/* Those that a course may well teach. Any other goes by its number. */
static const struct {
  long number;
  const char *name;
} CALL_NAMES[] = {NAMED(shmget),  NAMED(semget), NAMED(msgget),      NAMED(mq_open), NAMED(memfd_create),
                  NAMED(sendmsg), NAMED(ptrace), NAMED(setpriority), NAMED(kill),    NAMED(fchownat)};

/* How often a runtime makes these says nothing about how far the program has come. */
static const long CHORES[] = {SYS_mmap,         SYS_munmap,         SYS_mprotect, SYS_madvise,        SYS_brk,
                              SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_futex,    SYS_sched_yield,    SYS_getpid,
                              SYS_close,        SYS_clock_gettime,  SYS_gettid,   SYS_clock_nanosleep};

static FILE *refusals;
static long calls_made, refusals_made;
static bool awaits_complaint;

/* Starts a list in this file. With NULL, the run is not watched. */
void open_refusals(const char *path) {
  calls_made = refusals_made = awaits_complaint = 0;
  if (path && !(refusals = fopen(path, "we"))) die("cannot write %s", path);
}

/* A watched run stops at both ends of every call, which is too slow for one that is timed. */
bool is_watched(void) { return refusals != NULL; }

static void write_record(const char *kind, int error, const char *subject) {
  fprintf(refusals, "%s %ld %d %s%c", kind, calls_made, error, subject, '\0');
}

static void refused(const char *kind, int error, const char *subject) {
  if (refusals_made++ >= MOST_REFUSALS) return;
  write_record(kind, error, subject);
  awaits_complaint = true;
}

/* We see the whole machine, so what we find and the program does not is hidden from it. */
static bool is_hidden(const char *path, bool makes) {
  char folder[PATH_MAX];
  if (path[0] != '/') return false;
  format_path(folder, "%.*s", (int)(strrchr(path, '/') - path), path);
  return access(makes ? folder : path, F_OK) == 0;
}

static void note_path(const Call *call, int argument, bool makes, int error) {
  char path[PATH_MAX];
  if (!read_path(call->task, call->args[argument], path)) return;
  bool opens = call->number == SYS_openat;
#ifdef SYS_open
  opens |= call->number == SYS_open;
#endif
  makes |= opens && (call->args[argument + 1] & O_CREAT);
  /* In its own folder, a program is denied only what it has denied itself. */
  bool is_outside = path[0] == '/' || strncmp(path, "..", 2) == 0;
  if (error == ENOENT ? is_hidden(path, makes) : error != EACCES || is_outside) refused("path", error, path);
}

static void note_failure(const Call *call, int error) {
  bool is_denied = error == EACCES || error == EPERM;
  bool starts_task = call->number == SYS_clone;
#ifdef SYS_fork
  starts_task |= call->number == SYS_fork || call->number == SYS_vfork;
#endif
  if (starts_task && error == EAGAIN) return refused("tasks", error, "");
  if (error == EMFILE || error == ENOSPC || error == EFBIG) return refused("files", error, "");
  if (is_denied && (call->number == SYS_socket || call->number == SYS_socketpair || call->number == SYS_connect))
    return refused("socket", error, "");
  for (size_t i = 0; i < COUNT(PATH_CALLS); i++) {
    if (PATH_CALLS[i].number == call->number && (is_denied || error == ENOENT || error == EROFS || error == EXDEV))
      return note_path(call, PATH_CALLS[i].path, PATH_CALLS[i].makes, error);
  }
  /* The C library tries clone3, and then clone. */
  if ((error != ENOSYS && error != EPERM) || call->number == 435) return;
  char name[32];
  snprintf(name, sizeof name, "number %ld", call->number);
  for (size_t i = 0; i < COUNT(CALL_NAMES); i++) {
    if (CALL_NAMES[i].number == call->number) snprintf(name, sizeof name, "%s", CALL_NAMES[i].name);
  }
  refused("call", error, name);
}

void note_call(const Call *call) {
  bool is_chore = false;
  for (size_t i = 0; i < COUNT(CHORES); i++) is_chore |= CHORES[i] == call->number;
  calls_made += !is_chore;
  if (call->result < 0 && call->result > -4096) note_failure(call, -call->result);
  bool writes = call->number == SYS_write || call->number == SYS_writev;
  if (writes && call->args[0] == STDERR_FILENO && awaits_complaint) {
    write_record("stop", 0, "");
    awaits_complaint = false;
  }
}

void close_refusals(void) {
  if (!refusals) return;
  write_record("stop", 0, "");
  if (fclose(refusals) != 0) die("cannot write a list of refused calls");
  refusals = NULL;
}
