/* What Node and the supervisor say to each other. The other side is ../protocol.ts. */

#define MAX_WORDS 4096

/* Sent as a header of doubles, then strings that each start with a tag letter, then standard input. */
typedef struct {
  double cpu_ms, wall_ms;
  long long memory_bytes, output_bytes;
  /* Each time that it prints `mark`, up to `most` times, it has at least these times left. */
  struct {
    const char *mark;
    double most, cpu_ms, wall_ms;
  } renewal;
  /* These lists end with NULL. `env` has room for three more. */
  char *argv[MAX_WORDS + 1], *env[MAX_WORDS + 4], *readable[MAX_WORDS + 1];
  /* Pairs, ending with NULL: a name in the work folder, then the path that it is copied from, or to. */
  char *given[MAX_WORDS + 1], *wanted[MAX_WORDS + 1];
  /* NULL, or standard input is typed (keyboard.c): by word if this holds "w", and with closing Enters if "e". */
  const char *keyboard;
  /* Run a copy of a warm process, or nothing: see main.c. */
  bool warm;
  /* It hosts tools of its own: see main.c. */
  bool hosts;
  /* These may be NULL. */
  const char *work_dir, *stdin_path, *spool_path;
  /* Where to list the calls that are refused; NULL for a run that is not watched. */
  const char *refusals_path;
  /* In an interaction: the named pipes from and to the other program. */
  const char *listen_path, *speak_path;
  /* How much of our standard input, from here on, is the program's. */
  long long stdin_bytes;
  /* The size of the given files, which is not the program's own use of memory. */
  long long given_bytes;
} Request;

typedef enum { END_EXIT, END_SIGNAL, END_CPU, END_WALL, END_MEMORY, END_OUTPUT, NOTICE_SLOW } End;

/* Followed by the waits (a double each), by standard error, and by standard output unless that was spooled. */
typedef struct {
  double end, code, wall_ms, cpu_ms, memory_kib, waited_ms, ended_at_ms, stdout_bytes, spooled, stderr_bytes;
  /* A warm run was asked for, and was made to its end. */
  double warm;
  double waits, closing_from;
} Reply;

#define REPLIES_AT_A_TIME 5
#define REQUESTS_IN_HAND 3

typedef struct {
  double epoch, cpu_ms, wall_ms, memory_bytes, output_bytes, text_bytes, stdin_bytes;
} Header;

static char text[MIB];
/* How many slow runs we have announced. A request says how many Node had heard of. */
static double epoch;
static double last_request_bytes;

static char outbox[16 * KIB];
static size_t posted_bytes;
static int posted_replies;

static bool read_exactly(void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t got = read(STDIN_FILENO, (char *)bytes + done, size - done);
    if (got <= 0) return false;
    done += got;
  }
  return true;
}

static _Noreturn void refuse(void) {
  errno = 0;
  die("the command line is too long, or the program has too many data files");
}

static void append(char **list, size_t *count, char *word) {
  if (*count == MAX_WORDS) refuse();
  list[(*count)++] = word;
}

static void parse_renewal(Request *request, char *word) {
  int length = 0;
  sscanf(word, "%lf %lf %lf%n", &request->renewal.most, &request->renewal.cpu_ms, &request->renewal.wall_ms, &length);
  request->renewal.mark = word + length + 1;
}

static void parse_text(Request *request, size_t size) {
  size_t arguments = 0, variables = 0, paths = 0, given = 0, wanted = 0;
  request->warm = request->hosts = false;
  request->work_dir = request->stdin_path = request->spool_path = NULL;
  request->listen_path = request->speak_path = request->keyboard = request->refusals_path = NULL;
  memset(&request->renewal, 0, sizeof request->renewal);
  text[size] = '\0';
  for (char *word = text; word < text + size; word += strlen(word) + 1) {
    switch (*word) {
    case 'a': append(request->argv, &arguments, word + 1); break;
    case 'e': append(request->env, &variables, word + 1); break;
    case 'r': append(request->readable, &paths, word + 1); break;
    case 'f': append(request->given, &given, word + 1); break;
    case 'c': append(request->wanted, &wanted, word + 1); break;
    case 'k': request->keyboard = word + 1; break;
    case 'm': request->warm = true; break;
    case 't': parse_renewal(request, word + 1); break;
    case 'h': request->hosts = true; break;
    case 'w': request->work_dir = word + 1; break;
    case 'i': request->stdin_path = word + 1; break;
    case 'o': request->spool_path = word + 1; break;
    case 'l': request->listen_path = word + 1; break;
    case 's': request->speak_path = word + 1; break;
    case 'x': request->refusals_path = word + 1; break;
    }
  }
  request->argv[arguments] = request->env[variables] = request->readable[paths] = NULL;
  request->given[given] = request->wanted[wanted] = NULL;
}

/* Copies the next bytes of our standard input to `fd`, or skips them if that is -1. */
void receive_input(int fd, long long bytes) {
  while (bytes > 0) {
    size_t size = least(bytes, sizeof chunk);
    if (!read_exactly(chunk, size)) _exit(0);
    if (fd >= 0) write_all(fd, chunk, size);
    bytes -= size;
  }
}

void send_posted(void) {
  write_all(STDOUT_FILENO, outbox, posted_bytes);
  posted_bytes = posted_replies = 0;
}

/* False once Node has hung up. */
bool read_request(Request *request) {
  Header header;
  for (;;) {
    if (!read_exactly(&header, sizeof header)) return false;
    if (header.text_bytes >= sizeof text) refuse();
    if (!read_exactly(text, header.text_bytes)) return false;
    if (header.epoch == epoch) break;
    send_posted();
    receive_input(-1, header.stdin_bytes);
  }
  last_request_bytes = sizeof header + header.text_bytes + header.stdin_bytes;
  request->cpu_ms = header.cpu_ms;
  request->wall_ms = header.wall_ms;
  request->memory_bytes = header.memory_bytes;
  request->output_bytes = header.output_bytes;
  request->stdin_bytes = header.stdin_bytes;
  parse_text(request, header.text_bytes);
  return true;
}

/* Adds to what Node will be sent. */
void post(const void *bytes, size_t size) {
  if (posted_bytes + size > sizeof outbox) send_posted();
  if (size > sizeof outbox) {
    write_all(STDOUT_FILENO, bytes, size);
  } else {
    memcpy(outbox + posted_bytes, bytes, size);
    posted_bytes += size;
  }
}

/* Ends a reply. While there is work in hand, a few are sent together, to wake Node less often. */
void finish_reply(void) {
  int waiting_bytes = 0;
  if (++posted_replies < REPLIES_AT_A_TIME) ioctl(STDIN_FILENO, FIONREAD, &waiting_bytes);
  if (waiting_bytes < REQUESTS_IN_HAND * last_request_bytes) send_posted();
}

/* Whether we can send without waiting, as we must while a program runs. */
bool node_is_listening(void) { return poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, 0) == 1; }

/*
 * Tells Node that this run is slow. That cancels every request sent before Node hears it, so that none
 * waits here while another supervisor is free.
 */
void announce_slow(void) {
  post(&(Reply){.end = NOTICE_SLOW}, sizeof(Reply));
  send_posted();
  epoch++;
}
