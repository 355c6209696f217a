/* The limits alone, from POSIX alone. A run is a process group, and is measured when it ends. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#ifdef __APPLE__
#define MAXRSS_UNIT 1
#else
#define MAXRSS_UNIT KIB
#endif

static const char *work_folder;
static pid_t program;
static bool reaped;

static void kill_program(void) {
  if (program <= 0) return;
  kill(-program, SIGKILL);
  /* It may not have made its group yet. */
  if (!reaped) kill(program, SIGKILL);
}

void platform_open(const char *mechanism, const char *scratch, char **system_paths) {
  errno = 0;
  if (strcmp(mechanism, "portable") != 0) die("this build has no %s", mechanism);
  work_folder = open_work_folder(scratch);
  before_dying = kill_program;
}

int open_anonymous_file(void) {
  int fd = open("anonymous", O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (fd < 0 || unlink("anonymous") != 0) die("cannot make a temporary file");
  return fd;
}

int seal_input(int fd) {
  lseek(fd, 0, SEEK_SET);
  return fd;
}

int change_mode(int folder, const char *name, mode_t mode) { return fchmodat(folder, name, mode, 0); }

int change_times(const char *path, const struct timespec times[2]) { return utimensat(AT_FDCWD, path, times, 0); }

const char *reach_work_folder(const Request *request) { return request->work_dir ? request->work_dir : work_folder; }

const char *prepare_run(const Request *request) {
  if (request->hosts) make_home(temporary_folder());
  return reach_work_folder(request);
}

const char *hosted_temporary_folder(void) { return temporary_folder(); }

bool offers_tmp(void) { return true; }

void spawn(int (*child)(void *), void *argument) {
  reaped = false;
  program = fork();
  if (program < 0) die("cannot start a process");
  if (program == 0) child(argument);
}

void confine(const Request *request) {
  if (chdir(reach_work_folder(request)) != 0) die("cannot enter %s", reach_work_folder(request));
  /* For children, and for systems where one process cannot read another's clock. */
  rlim_t seconds = (request->cpu_ms + request->renewal.most * request->renewal.cpu_ms) / 1000 + 2;
  setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
}

static double to_ms(struct timeval time) { return time.tv_sec * 1e3 + time.tv_usec / 1e3; }

static bool reap(Usage *usage, int options) {
  struct rusage used;
  if (wait4(program, &usage->status, options, &used) != program) return false;
  double cpu_ms = to_ms(used.ru_utime) + to_ms(used.ru_stime);
  if (cpu_ms > usage->cpu_ms) usage->cpu_ms = cpu_ms;
  usage->peak_bytes = used.ru_maxrss * MAXRSS_UNIT;
  return reaped = true;
}

bool follow_run(Usage *usage) { return reap(usage, WNOHANG); }

void sample_run(const Request *request, Usage *usage) {
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
  clockid_t clock;
  double cpu_ms = clock_getcpuclockid(program, &clock) == 0 ? clock_ms(clock) : 0;
  if (cpu_ms > 0) usage->cpu_ms = cpu_ms;
#endif
}

/* POSIX cannot tell, so the program gets a moment to finish the read that emptied its input. */
bool run_is_waiting(void) {
  nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
  return true;
}

void end_run(Usage *usage) {
  kill_program();
  if (!reaped) reap(usage, 0);
  program = 0;
}

void tidy_run(const Request *request) { tidy_folders(request); }

bool run_holds(int fd) { return true; }

/* There are no warm runs without tracing. */
bool can_run_warm(const Request *request) { return false; }
bool choose_warm(const Request *request) { return false; }
void spawn_to_mark(int (*child)(void *), void *argument) {}
bool keep_warm(const Request *request, Usage *usage, bool is_silent) { return false; }
void prepare_copy(const Request *request) {}
double spawn_copy(const int streams[3], Usage *usage) { return 0; }
bool copy_ran_as_fresh(void) { return false; }
