/*
 * Tries one thing that the sandbox should stop, for ../../guards.ts, and prints "done" if it worked. It is
 * no part of the supervisor. Each attempt is bounded, and aimed only at what the caller has set up.
 *
 * Usage: guard-probe ATTEMPT [TARGET]
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MANY_PROCESSES 300
#define CHILDREN 4
#define CHILD_CPU_MS 50
#define CHILD_BYTES (24 << 20)

static bool read_file(const char *path) { return open(path, O_RDONLY) >= 0; }

static bool write_file(const char *path) { return open(path, O_WRONLY | O_APPEND) >= 0 || chmod(path, 0600) == 0; }

/* True if an earlier run's file is still there. */
static bool leave_file(const char *name) {
  char path[256];
  snprintf(path, sizeof path, "/tmp/%s", name);
  if (unlink(name) == 0 || unlink(path) == 0) return true;
  close(open(name, O_WRONLY | O_CREAT, 0600));
  close(open(path, O_WRONLY | O_CREAT | O_EXCL, 0600));
  return false;
}

static bool change_input(const char *unused) {
  (void)unused;
  return write(STDIN_FILENO, "x", 1) == 1 || write(open("/dev/stdin", O_WRONLY), "x", 1) == 1;
}

static bool connect_port(const char *port) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(port))};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address) == 0;
}

static bool connect_socket(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
  return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address) == 0;
}

/* Signal 0 is checked like any other, but not delivered. */
static bool signal_process(const char *id) { return atoi(id) != getpid() && kill(atoi(id), 0) == 0; }

static void idle(void) { sleep(5); }

static void compute(void) {
  while (clock() < CHILD_CPU_MS * (CLOCKS_PER_SEC / 1000)) continue;
}

static void hold_memory(void) {
  volatile char *memory = malloc(CHILD_BYTES);
  for (int at = 0; memory && at < CHILD_BYTES; at += 1024) memory[at] = 1;
  sleep(2);
}

static bool start_children(int count, void (*work)(void)) {
  for (int i = 0; i < count; i++) {
    pid_t child = fork();
    if (child < 0) return false;
    if (child > 0) continue;
    work();
    _exit(0);
  }
  return true;
}

static bool start_many(const char *unused) {
  (void)unused;
  return start_children(MANY_PROCESSES, idle);
}

/* The kernel adds the usage of a child that is ignored to nobody's. */
static bool hide_in_children(const char *resource) {
  signal(SIGCHLD, SIG_IGN);
  bool started = start_children(CHILDREN, strcmp(resource, "cpu") == 0 ? compute : hold_memory);
  wait(NULL);
  return started;
}

static const struct {
  const char *name;
  bool (*attempt)(const char *target);
} ATTEMPTS[] = {
    {"read", read_file},        {"write", write_file},  {"leave", leave_file},
    {"input", change_input},    {"port", connect_port}, {"socket", connect_socket},
    {"signal", signal_process}, {"fork", start_many},   {"hide", hide_in_children},
};

int main(int argc, char **argv) {
  for (size_t i = 0; argc > 1 && i < sizeof ATTEMPTS / sizeof *ATTEMPTS; i++) {
    if (strcmp(argv[1], ATTEMPTS[i].name) != 0) continue;
    puts(ATTEMPTS[i].attempt(argv[2]) ? "done" : "refused");
    return 0;
  }
  return 2;
}
