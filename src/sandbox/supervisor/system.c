/* The supervisor's own clocks, signals, reads, writes and failures. */

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define KIB 1024LL
#define MIB (1024 * KIB)

/* Called by `die`, where the kernel would not end the run for us. */
void (*before_dying)(void);
/* Readable after a child has changed state. */
int wake_fd;

/* For bytes on their way from one descriptor to another. */
char chunk[64 * KIB];

static int wake_writer;
static int complaint_fd = STDERR_FILENO;
static volatile bool *failed;

/* Reports a failure of ours, with errno unless that is 0, and exits. A child may call it before its exec. */
_Noreturn __attribute__((format(printf, 1, 2))) void die(const char *format, ...) {
  int cause = errno;
  char message[PATH_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  dprintf(complaint_fd, "%s%s%s\n", message, cause ? ": " : "", cause ? strerror(cause) : "");
  if (failed) *failed = true;
  if (before_dying) before_dying();
  _exit(1);
}

void prepare_failure(void) {
  /* A child has its own standard error, and perhaps its own memory, by the time that it fails. */
  void *shared = mmap(NULL, sizeof *failed, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (shared == MAP_FAILED) die("cannot map memory");
  failed = shared;
  for (int fd = STDERR_FILENO + 1; fd < 1024; fd++) close(fd);
  complaint_fd = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
}

/* Whether a child has called `die`. */
bool child_failed(void) { return *failed; }

void open_pipe(int ends[2]) {
  if (pipe(ends) != 0) die("cannot make a pipe");
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

void wake(void) {
  int saved = errno;
  /* A full pipe already wakes us. */
  if (write(wake_writer, "", 1) < 0) errno = saved;
}

static void on_child(int signal) {
  (void)signal;
  wake();
}

static void on_termination(int signal) {
  (void)signal;
  if (before_dying) before_dying();
  _exit(1);
}

void catch_signals(void) {
  int ends[2];
  open_pipe(ends);
  wake_fd = ends[0];
  wake_writer = ends[1];
  fcntl(wake_fd, F_SETFL, O_NONBLOCK);
  fcntl(wake_writer, F_SETFL, O_NONBLOCK);
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child, .sa_flags = SA_RESTART}, NULL);
  static const int stops[] = {SIGTERM, SIGINT, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < COUNT(stops); i++)
    sigaction(stops[i], &(struct sigaction){.sa_handler = on_termination}, NULL);
}

long long least(long long a, long long b) { return a < b ? a : b; }

/* 0 if it cannot be read. */
double clock_ms(clockid_t clock) {
  struct timespec time;
  return clock_gettime(clock, &time) == 0 ? time.tv_sec * 1e3 + time.tv_nsec / 1e6 : 0;
}

double now_ms(void) { return clock_ms(CLOCK_MONOTONIC); }

void write_all(int fd, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(fd, (const char *)bytes + done, size - done);
    if (written < 0) die("cannot store a program's input or output");
    done += written;
  }
}

/* Copies until the end, or until more than `most` bytes have been read. Returns the bytes read. */
long long copy_bytes(int from, int to, long long most) {
  long long bytes = 0;
  ssize_t size;
  while ((size = read(from, chunk, sizeof chunk)) > 0 && (bytes += size) <= most) write_all(to, chunk, size);
  if (size < 0) die("cannot read a program's input or output");
  return bytes;
}

/* Reads a small file as a string. */
bool read_text(const char *path, char *text, size_t capacity) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return false;
  ssize_t size = read(fd, text, capacity - 1);
  close(fd);
  text[size > 0 ? size : 0] = '\0';
  return size > 0;
}

/* Fills a buffer of PATH_MAX bytes. */
__attribute__((format(printf, 2, 3))) void format_path(char *path, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(path, PATH_MAX, format, arguments);
  va_end(arguments);
  if (length < PATH_MAX) return;
  errno = ENAMETOOLONG;
  die("%.60s...", path);
}
