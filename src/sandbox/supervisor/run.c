/* One run, from its request to its reply. */

#define SAMPLE_EVERY_MS 5
#define SAMPLE_AT_LEAST_EVERY_MS 100
#define SLOW_AFTER_MS 25
#define OPEN_FILES 512
/* A hosting run is long, and has much to measure. */
#define HOSTED_SAMPLE_EVERY_MS 20
#define HOSTED_OPEN_FILES 2048
/* The usual size, so that endless recursion ends one of its tests, and not the whole run. */
#define HOSTED_STACK_BYTES (8 * MIB)
#define START_TEXT_BYTES 2048
/* So that endless recursion always meets the memory limit first, and not only sometimes. */
#define STACK_MARGIN_BYTES (8 * MIB)

typedef struct {
  const Request *request;
  Streams streams;
  Usage usage;
  double started_at_ms;
  /* What the start of a warm run would have taken. */
  double saved_ms;
  /* What renewals have added to its limits. */
  double more_cpu_ms, more_wall_ms;
  int renewals;
} Run;

static void add_default(char **env, char *variable) {
  size_t name_length = strcspn(variable, "=") + 1;
  for (; *env; env++) {
    if (strncmp(*env, variable, name_length) == 0) return;
  }
  env[0] = variable;
  env[1] = NULL;
}

static void add_work_folder(Request *request, const char *folder) {
  static char home[PATH_MAX], temporary[PATH_MAX], java[PATH_MAX];
  if (request->hosts) folder = hosted_temporary_folder();
  format_path(home, "HOME=%s%s", folder, request->hosts ? HOME_IN_TEMPORARY : "");
  format_path(temporary, "TMPDIR=%s", folder);
  add_default(request->env, home);
  add_default(request->env, temporary);
  if (!request->hosts || offers_tmp()) return;
  format_path(java, "JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=\"%s\"", folder);
  add_default(request->env, java);
}

static void set_limit(int resource, rlim_t value) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) die("cannot read a resource limit");
  limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
  /* Programs often raise their own stack, which is harmless: it counts as memory. */
  if (resource != RLIMIT_STACK) limit.rlim_max = limit.rlim_cur;
  if (setrlimit(resource, &limit) != 0) die("cannot set a resource limit");
}

/* Each thread reserves a stack of this size too, which the kernel refuses if it exceeds the machine. */
static rlim_t stack_bytes(const Request *request) {
  static long long most;
  if (!most) most = (long long)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2;
  long long wanted = request->memory_bytes + STACK_MARGIN_BYTES;
  return most > 0 && most < wanted ? most : wanted;
}

/*
 * The kernel puts the environment and the program's path, twice, at the top of the stack. Leading slashes make up
 * for their length, so that no address on the stack depends on a folder's name. A script would see them in $0.
 */
static const char *padded_path(const Request *request) {
  static char padded[PATH_MAX];
  const char *path = request->argv[0];
  char start[3];
  size_t bytes = 2 * strlen(path);
  for (char *const *variable = request->env; *variable; variable++) bytes += strlen(*variable);
  if (bytes > START_TEXT_BYTES || !read_text(path, start, sizeof start) || start[0] == '#') return path;
  memset(padded, '/', START_TEXT_BYTES - bytes);
  strcpy(padded + START_TEXT_BYTES - bytes, path);
  return padded;
}

static int become_program(void *argument) {
  const Run *run = argument;
  const Request *request = run->request;
  if (setsid() < 0) die("cannot start a session");
  for (int fd = 0; fd < 3; fd++) {
    if (dup2(run->streams.theirs[fd], fd) < 0) die("cannot redirect a stream");
  }
  confine(request);
  set_limit(RLIMIT_STACK, request->hosts ? HOSTED_STACK_BYTES : stack_bytes(request));
  set_limit(RLIMIT_FSIZE, request->work_dir ? WORK_DIR_BYTES : WORK_FOLDER_BYTES);
  set_limit(RLIMIT_NOFILE, request->hosts ? HOSTED_OPEN_FILES : OPEN_FILES);
  set_limit(RLIMIT_CORE, 0);
  execve(padded_path(request), request->argv, request->env);
  die("cannot start %s", request->argv[0]);
}

static struct pollfd poll_entry(const Capture *capture, double now, double *wake_at_ms) {
  bool paused = capture->fd >= 0 && capture->resume_at_ms > now;
  if (paused && capture->resume_at_ms < *wake_at_ms) *wake_at_ms = capture->resume_at_ms;
  return (struct pollfd){.fd = paused ? -1 : capture->fd, .events = POLLIN};
}

/* Sleeps until something happens, or until the given time. True once the program has ended. */
static bool attend(Run *run, double wake_at_ms) {
  double now = now_ms();
  int type_in_ms = type_next(&run->streams.out);
  /* poll() cannot wait for less than a millisecond, and most programs want their next line sooner. */
  if (type_in_ms == 0) nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
  if (type_in_ms >= 0 && now + type_in_ms - 0.5 < wake_at_ms) wake_at_ms = now + type_in_ms - 0.5;
  enum { NODE, CHILDREN, OUT, ERR };
  struct pollfd watched[4] = {{.fd = STDIN_FILENO}, {.fd = wake_fd, .events = POLLIN}};
  watched[OUT] = poll_entry(&run->streams.out, now, &wake_at_ms);
  watched[ERR] = poll_entry(&run->streams.err, now, &wake_at_ms);
  bool interrupted = poll(watched, COUNT(watched), wake_at_ms > now ? (int)(wake_at_ms - now) + 1 : 0) < 0;
  if (watched[NODE].revents) {
    end_run(&run->usage);
    tidy_run(run->request);
    _exit(0);
  }
  if (watched[OUT].revents) capture_stdout(run->request, &run->streams);
  if (watched[ERR].revents) capture_stderr(&run->streams);
  char wakes[256];
  return (interrupted || watched[CHILDREN].revents) && read(wake_fd, wakes, sizeof wakes) > 0 &&
         follow_run(&run->usage);
}

static void renew(Run *run, double wall_ms) {
  const Request *request = run->request;
  if (!run->streams.is_marked || run->renewals >= request->renewal.most) return;
  run->streams.is_marked = false;
  run->renewals++;
  double more_cpu_ms = run->usage.cpu_ms + request->renewal.cpu_ms - request->cpu_ms;
  double more_wall_ms = wall_ms + request->renewal.wall_ms - request->wall_ms;
  if (more_cpu_ms > 0) run->more_cpu_ms = more_cpu_ms;
  if (more_wall_ms > 0) run->more_wall_ms = more_wall_ms;
}

static bool is_out_of_cpu(const Run *run) { return run->usage.cpu_ms > run->request->cpu_ms + run->more_cpu_ms; }

/* True if the program ended by itself, and false if it reached a limit. */
static bool watch(Run *run) {
  const Request *request = run->request;
  double sample_at_ms = run->started_at_ms + SAMPLE_EVERY_MS;
  bool announced = false;
  while (!attend(run, sample_at_ms)) {
    if (run->streams.out.bytes > request->output_bytes) return false;
    double now = now_ms();
    if (now < sample_at_ms) continue;
    sample_run(request, &run->usage);
    double wall_ms = now - run->started_at_ms + run->saved_ms;
    renew(run, wall_ms);
    if (is_out_of_cpu(run) || run->usage.peak_bytes > request->memory_bytes) return false;
    /* If we were the ones kept waiting, it may have ended meanwhile. */
    if (wall_ms > request->wall_ms + run->more_wall_ms) return follow_run(&run->usage);
    pass_on_close(request, &run->streams);
    if (!announced && node_is_listening()) {
      announced = now - run->started_at_ms > SLOW_AFTER_MS;
      if (announced) announce_slow();
      else send_posted();
    }

    /* Many processes or files are slow to measure; that should not take a core from the program. */
    double took_ms = now_ms() - now;
    double pause_ms = request->hosts ? HOSTED_SAMPLE_EVERY_MS + 40 * took_ms : SAMPLE_EVERY_MS + 4 * took_ms;
    sample_at_ms = now + (pause_ms < SAMPLE_AT_LEAST_EVERY_MS ? pause_ms : SAMPLE_AT_LEAST_EVERY_MS);
  }
  return true;
}

static End end_of(const Run *run, bool ended_itself) {
  const Usage *usage = &run->usage;
  if (usage->peak_bytes > run->request->memory_bytes) return END_MEMORY;
  if (run->streams.out.bytes > run->request->output_bytes) return END_OUTPUT;
  if (is_out_of_cpu(run)) return END_CPU;
  if (!ended_itself) return END_WALL;
  if (usage->refused_memory && usage->status != 0 && !run->request->hosts) return END_MEMORY;
  return WIFSIGNALED(usage->status) ? END_SIGNAL : END_EXIT;
}

static Reply describe(const Run *run, bool ended_itself, double ended_at_ms) {
  int status = run->usage.status;
  /* A submission stops in a dialogue when it closes its output. Only an interactor has a folder of ours. */
  bool left_early = run->streams.theirs[1] < 0 && !run->request->work_dir;
  return (Reply){
      .end = end_of(run, ended_itself),
      .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
      .wall_ms = ended_at_ms - run->started_at_ms + run->saved_ms,
      .cpu_ms = run->usage.cpu_ms,
      .memory_kib = run->usage.peak_bytes / KIB,
      .waited_ms = run->usage.waited_ms,
      .ended_at_ms = left_early ? run->streams.closed_at_ms : ended_at_ms,
  };
}

/* Runs the program up to its mark, under the request's limits, but with nothing of its test. */
static bool warm_up(const Request *request) {
  static Request blank;
  blank = *request;
  blank.stdin_bytes = blank.given_bytes = 0;
  blank.stdin_path = blank.spool_path = NULL;
  Run run = {.request = &blank};
  open_streams(&blank, &run.streams);
  run.started_at_ms = now_ms();
  spawn_to_mark(become_program, &run);
  release_streams(&blank, &run.streams);
  watch(&run);
  finish_streams(&blank, &run.streams);
  if (run.streams.overflow_fd >= 0) close(run.streams.overflow_fd);
  if (keep_warm(&blank, &run.usage, run.streams.out.bytes + run.streams.err.bytes == 0)) return true;
  end_run(&run.usage);
  if (child_failed()) _exit(1);
  return false;
}

static void refuse_warm(const Request *request) {
  receive_input(-1, request->stdin_bytes);
  post(&(Reply){.end = END_EXIT, .code = 1}, sizeof(Reply));
  finish_reply();
  tidy_run(request);
}

void run(Request *request) {
  Run run = {.request = request};
  add_work_folder(request, prepare_run(request));
  if (request->warm) {
    if (!can_run_warm(request) || !(choose_warm(request) || warm_up(request))) {
      refuse_warm(request);
      return;
    }
    prepare_copy(request);
  }
  request->given_bytes = give_files(request, reach_work_folder(request));
  open_streams(request, &run.streams);
  run.started_at_ms = now_ms();
  if (request->warm) run.saved_ms = spawn_copy(run.streams.theirs, &run.usage);
  else spawn(become_program, &run);
  release_streams(request, &run.streams);

  bool ended_itself = watch(&run);
  double ended_at_ms = now_ms();
  end_run(&run.usage);
  if (child_failed()) _exit(1);
  errno = 0;
  if (run.usage.killed_from_outside) die("something else killed the program; this machine may be out of memory");

  finish_streams(request, &run.streams);
  Reply reply = describe(&run, ended_itself, ended_at_ms);
  if (!collect_files(request, reach_work_folder(request)) && reply.end == END_EXIT) reply.end = END_OUTPUT;
  reply.warm = request->warm && copy_ran_as_fresh();
  /* Node reads a hosting run's folder as soon as it has the reply. */
  if (request->hosts) tidy_run(request);
  send_reply(request, &run.streams, &reply);
  if (!request->hosts) tidy_run(request);
}
