/* Opens and reads the streams of a run, and sends their contents to Node. */

#define PAUSE_MS 1
/* A read of less than this came from a program that does not buffer its output. */
#define BLOCK_BYTES 4096
/* A program that closes its output on its way out has ended by then, and so is known to have stopped first. */
#define CLOSE_DELAY_MS 40
#define STDERR_EDGE (32 * KIB)

static char out_buffer[128 * KIB];
/* The start of standard error, then its latest bytes. */
static char err_buffer[2 * STDERR_EDGE];

/* Always a copy: the program can then neither change the original nor learn where it is. */
static int open_input(const Request *request) {
  int copy = open_anonymous_file();
  receive_input(copy, request->stdin_bytes);
  if (request->stdin_path) {
    int original = open(request->stdin_path, O_RDONLY | O_CLOEXEC);
    if (original < 0) die("cannot read %s", request->stdin_path);
    copy_bytes(original, copy, LLONG_MAX);
    close(original);
  }
  return seal_input(copy);
}

static int open_named_pipe(const char *path, int access) {
  if (mkfifo(path, 0600) != 0 && errno != EEXIST) die("cannot make %s", path);
  int fd = open(path, access | O_CLOEXEC);
  if (fd < 0) die("cannot open %s", path);
  return fd;
}

/* Opening a named pipe waits for its other end, so both supervisors take the two in the same order. */
static void open_dialogue(const Request *request, Streams *streams) {
  bool listen_first = strcmp(request->listen_path, request->speak_path) < 0;
  if (listen_first) streams->theirs[0] = open_named_pipe(request->listen_path, O_RDONLY);
  streams->theirs[1] = open_named_pipe(request->speak_path, O_WRONLY);
  if (!listen_first) streams->theirs[0] = open_named_pipe(request->listen_path, O_RDONLY);
  unlink(request->listen_path);
}

static int open_capture(Capture *capture) {
  int ends[2];
  open_pipe(ends);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  capture->fd = ends[0];
  return ends[1];
}

void open_streams(const Request *request, Streams *streams) {
  *streams = (Streams){.out.fd = -1, .overflow_fd = -1};
  waits.count = waits.closing_from = 0;
  if (request->listen_path) {
    open_dialogue(request, streams);
  } else {
    streams->theirs[0] = request->keyboard ? open_keyboard(request, open_input(request)) : open_input(request);
    streams->theirs[1] = open_capture(&streams->out);
  }
  streams->theirs[2] = open_capture(&streams->err);
}

/* After the program has started. */
void release_streams(const Request *request, Streams *streams) {
  /* We hold a dialogue's pipes, so the other side cannot see this one end before we have. */
  for (int i = request->listen_path ? 2 : 0; i < 3; i++) close(streams->theirs[i]);
  streams->out.resume_at_ms = streams->err.resume_at_ms = now_ms() + PAUSE_MS;
}

/* While it runs: if it has closed its output, the other side of an interaction gets the end of its input. */
void pass_on_close(const Request *request, Streams *streams) {
  if (!request->listen_path || streams->theirs[1] < 0) return;
  if (!streams->closed_at_ms) {
    if (!run_holds(streams->theirs[1])) streams->closed_at_ms = now_ms();
  } else if (now_ms() - streams->closed_at_ms > CLOSE_DELAY_MS) {
    close(streams->theirs[1]);
    streams->theirs[1] = -1;
  }
}

static long long read_chunk(Capture *capture, long long capacity) {
  if (capture->fd < 0) return 0;
  ssize_t size = read(capture->fd, chunk, capacity);
  if (size == 0) {
    close(capture->fd);
    capture->fd = -1;
  }
  if (size < BLOCK_BYTES) capture->resume_at_ms = now_ms() + PAUSE_MS;
  return size > 0 ? size : 0;
}

static int open_overflow(const Request *request) {
  if (!request->spool_path) return open_anonymous_file();
  int fd = open(request->spool_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
  if (fd < 0) die("cannot write %s", request->spool_path);
  return fd;
}

static void look_for_mark(const char *mark, Streams *streams, long long size) {
  for (long long at = 0; at < size; at++) {
    streams->matched_bytes =
        chunk[at] == mark[streams->matched_bytes] ? streams->matched_bytes + 1 : chunk[at] == *mark;
    if (mark[streams->matched_bytes]) continue;
    streams->matched_bytes = 0;
    streams->is_marked = true;
  }
}

/* Reads once, and is false if there was nothing. So is `capture_stderr`. */
bool capture_stdout(const Request *request, Streams *streams) {
  long long size = read_chunk(&streams->out, sizeof chunk);
  long long before = streams->out.bytes;
  long long kept = least(size, request->output_bytes - before);
  streams->out.bytes += size;
  if (request->renewal.mark) look_for_mark(request->renewal.mark, streams, size);
  if (kept <= 0) return size > 0;
  if (before + kept <= (long long)sizeof out_buffer) {
    memcpy(out_buffer + before, chunk, kept);
    return true;
  }
  if (streams->overflow_fd < 0) {
    streams->overflow_fd = open_overflow(request);
    write_all(streams->overflow_fd, out_buffer, before);
  }
  write_all(streams->overflow_fd, chunk, kept);
  return true;
}

bool capture_stderr(Streams *streams) {
  long long size = read_chunk(&streams->err, STDERR_EDGE);
  long long held = least(streams->err.bytes, sizeof err_buffer);
  long long excess = held + size - (long long)sizeof err_buffer;
  if (excess > 0) {
    memmove(err_buffer + STDERR_EDGE, err_buffer + STDERR_EDGE + excess, held - STDERR_EDGE - excess);
    held -= excess;
  }
  memcpy(err_buffer + held, chunk, size);
  streams->err.bytes += size;
  return size > 0;
}

/* The other program gets the end of its input, and may print on: no pipe breaks, and none fills. */
static void leave_dialogue(const Streams *streams) {
  if (streams->theirs[1] >= 0) close(streams->theirs[1]);
  struct pollfd watched[] = {{.fd = streams->theirs[0], .events = POLLIN}, {.fd = STDIN_FILENO}};
  for (;;) {
    if (poll(watched, COUNT(watched), -1) < 0) continue;
    if (watched[1].revents) _exit(0);
    if (read(watched[0].fd, chunk, sizeof chunk) == 0) break;
  }
  close(streams->theirs[0]);
}

/* After the run's end has been recorded: reads the rest, and lets the other side of an interaction finish. */
void finish_streams(const Request *request, Streams *streams) {
  close_keyboard();
  while (streams->out.bytes <= request->output_bytes && capture_stdout(request, streams)) continue;
  /* Bounded, since without tracing a process may have slipped away with the pipe. */
  for (int reads = 0; reads < 64 && capture_stderr(streams); reads++) continue;
  if (streams->out.fd >= 0) close(streams->out.fd);
  if (streams->err.fd >= 0) close(streams->err.fd);
  if (request->listen_path) leave_dialogue(streams);
}

void send_reply(const Request *request, Streams *streams, Reply *reply) {
  bool overflowed = streams->overflow_fd >= 0;
  reply->stdout_bytes = least(streams->out.bytes, request->output_bytes);
  reply->stderr_bytes = least(streams->err.bytes, sizeof err_buffer);
  reply->spooled = overflowed && request->spool_path;
  reply->waits = waits.count;
  reply->closing_from = waits.closing_from;
  post(reply, sizeof *reply);
  post(waits.printed_bytes, waits.count * sizeof(double));
  post(err_buffer, reply->stderr_bytes);
  if (!overflowed) {
    post(out_buffer, reply->stdout_bytes);
  } else if (!reply->spooled) {
    send_posted();
    lseek(streams->overflow_fd, 0, SEEK_SET);
    copy_bytes(streams->overflow_fd, STDOUT_FILENO, LLONG_MAX);
  }
  if (overflowed) close(streams->overflow_fd);
  finish_reply();
}
