#include "protocol.h"

#include "system.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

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

static void parse_text(Request *request, size_t size) {
  size_t arguments = 0, variables = 0, paths = 0, given = 0, wanted = 0;
  request->warm = false;
  request->work_dir = request->stdin_path = request->spool_path = NULL;
  request->listen_path = request->speak_path = request->keyboard = request->refusals_path = NULL;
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

void receive_input(int fd, long long bytes) {
  static char chunk[64 * KIB];
  while (bytes > 0) {
    size_t size = bytes < (long long)sizeof chunk ? (size_t)bytes : sizeof chunk;
    if (!read_exactly(chunk, size)) _exit(0);
    if (fd >= 0) write_all(fd, chunk, size);
    bytes -= size;
  }
}

void send_posted(void) {
  write_all(STDOUT_FILENO, outbox, posted_bytes);
  posted_bytes = posted_replies = 0;
}

void post(const void *bytes, size_t size) {
  if (posted_bytes + size > sizeof outbox) send_posted();
  if (size > sizeof outbox) {
    write_all(STDOUT_FILENO, bytes, size);
  } else {
    memcpy(outbox + posted_bytes, bytes, size);
    posted_bytes += size;
  }
}

void finish_reply(void) {
  int waiting_bytes = 0;
  if (++posted_replies < REPLIES_AT_A_TIME) ioctl(STDIN_FILENO, FIONREAD, &waiting_bytes);
  if (waiting_bytes < REQUESTS_IN_HAND * last_request_bytes) send_posted();
}

bool node_is_listening(void) { return poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, 0) == 1; }

void announce_slow(void) {
  post(&(Reply){.end = NOTICE_SLOW}, sizeof(Reply));
  send_posted();
  epoch++;
}
