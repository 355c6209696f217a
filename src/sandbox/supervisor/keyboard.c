/*
 * Standard input as a person types it: a line or a word only once the program has read the last one and waits.
 * No reader can then take what was meant for another, and we see what was printed before each wait.
 */

/* The rest is given as fast as it is read, so that a large input stays quick. The same number is in ../run.ts. */
#define TYPED_PIECES 1000
#define CLOSING_ENTERS 4

/* The size of standard output at each wait for input. The waits from `closing_from` on came after all of it. */
typedef struct {
  double printed_bytes[TYPED_PIECES + CLOSING_ENTERS];
  int count, closing_from;
} Waits;

/* A program that has printed nothing for this many waits is reading a list, and gets the rest of the line. */
#define SILENT_WAITS 12

Waits waits;

static int input = -1, ends[2];
static off_t typed_bytes, input_bytes;
static int enters_left;
static bool by_word;

/* Takes over a file that holds the input. Returns what the program reads from. */
int open_keyboard(const Request *request, int input_fd) {
  struct stat file;
  if (fstat(input_fd, &file) != 0) die("cannot read a program's input");
  input = input_fd;
  input_bytes = file.st_size;
  typed_bytes = 0;
  by_word = strchr(request->keyboard, 'w');
  enters_left = strchr(request->keyboard, 'e') ? CLOSING_ENTERS : 0;
  open_pipe(ends);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  /* We keep a reading end too, to see what is unread, and so that the pipe never breaks. */
  int theirs = fcntl(ends[0], F_DUPFD_CLOEXEC, 3);
  if (theirs < 0) die("cannot make a pipe");
  return theirs;
}

void close_keyboard(void) {
  if (input < 0) return;
  close(input);
  close(ends[0]);
  close(ends[1]);
  input = -1;
}

static int unread_bytes(int pipe_fd) {
  int bytes = 0;
  if (pipe_fd >= 0) ioctl(pipe_fd, FIONREAD, &bytes);
  return bytes;
}

/* Threads are looked at one by one, so a single look could miss one that wakes another. */
static bool record_wait(const Capture *out) {
  if (unread_bytes(ends[0]) > 0 || !run_is_waiting() || !run_is_waiting()) return false;
  waits.printed_bytes[waits.count++] = out->bytes + unread_bytes(out->fd);
  return true;
}

static bool is_silent(void) {
  const double *latest = waits.printed_bytes + waits.count - 1;
  return waits.count > SILENT_WAITS && latest[0] == latest[-SILENT_WAITS];
}

/* A word goes with the white space after it, up to the end of its line. */
static ssize_t piece_size(const char *text, ssize_t size) {
  bool has_word = false, word_is_over = false;
  for (ssize_t at = 0; at < size; at++) {
    if (text[at] == '\n') return at + 1;
    bool is_space = isspace((unsigned char)text[at]);
    if (by_word && !is_silent() && word_is_over && !is_space) return at;
    word_is_over = has_word && is_space;
    has_word |= !is_space;
  }
  return size;
}

static int finish_typing(const Capture *out) {
  if (!record_wait(out)) return 1;
  if (enters_left == 0 || write(ends[1], "\n", 1) != 1 || --enters_left == 0) close_keyboard();
  return 1;
}

/* Types the next piece if it is due. Returns the milliseconds until it should be called again; -1 for never. */
int type_next(const Capture *out) {
  static char text[64 * KIB];
  if (input < 0) return -1;
  if (typed_bytes == input_bytes) return finish_typing(out);
  bool by_piece = waits.count < TYPED_PIECES;
  if (by_piece && !record_wait(out)) return 1;
  waits.closing_from = waits.count;
  ssize_t size = pread(input, text, by_piece ? 4 * KIB : sizeof text, typed_bytes);
  if (size <= 0) die("cannot read a program's input");
  ssize_t written = write(ends[1], text, by_piece ? piece_size(text, size) : size);
  if (written <= 0) return 1;
  typed_bytes += written;
  return 0;
}
