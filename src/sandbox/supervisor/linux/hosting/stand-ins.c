/* Files of the system that tools expect. A hosting run gets ours, which say nothing of this machine's users. */

#define STAND_INS_FOLDER "stand-ins"
/* Tools start a worker for each core. With few, a run needs as many tasks and as much memory on every machine. */
#ifndef SHOWN_CORES
#define SHOWN_CORES 2
#endif

static const char *const STAND_INS[] = {"/etc/passwd",
                                        "/etc/group",
                                        "/etc/hosts",
                                        "/etc/nsswitch.conf",
                                        "/etc/gitconfig",
                                        "/proc/stat",
                                        "/sys/devices/system/cpu/online"};
/* All that it may read in /proc, but for its own processes. */
static const char *const MACHINE_FACTS[] = {"cpuinfo", "meminfo", "uptime", "loadavg", "version", "filesystems"};

bool is_among(const char *name, const char *const *names, size_t count) {
  while (count > 0 && strcmp(name, names[count - 1]) != 0) count--;
  return count > 0;
}

/* The first few of the cores that we may use. The run is not kept to them. */
cpu_set_t shown_cores(void) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) die("cannot count the cores");
  for (int core = 0, seen = 0; core < CPU_SETSIZE; core++) {
    if (CPU_ISSET(core, &cores) && ++seen > SHOWN_CORES) CPU_CLR(core, &cores);
  }
  return cores;
}

__attribute__((format(printf, 2, 3))) static void append_to(const char *path, const char *format, ...) {
  int fd = open_below(STAND_INS_FOLDER, path + 1, O_WRONLY | O_CREAT | O_APPEND);
  va_list arguments;
  va_start(arguments, format);
  if (fd < 0 || vdprintf(fd, format, arguments) < 0) die("cannot write a stand-in for %s", path);
  va_end(arguments);
  close(fd);
}

/* Does nothing after the first time. */
void write_stand_ins(const char *temporary) {
  if (mkdir(STAND_INS_FOLDER, 0755) != 0) return;
  char host[HOST_NAME_MAX + 1] = "";
  gethostname(host, sizeof host);
  append_to("/etc/passwd", "user:x:%u:%u::%s" HOME_IN_TEMPORARY ":/bin/sh\n", getuid(), getgid(), temporary);
  append_to("/etc/group", "user:x:%u:\n", getgid());
  append_to("/etc/hosts", "127.0.0.1 localhost %s\n::1 localhost\n", host);
  append_to("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files\n");
  /* Under Landlock, git would find the real one, and give up when it cannot read it. */
  append_to("/etc/gitconfig", "\n");
  cpu_set_t cores = shown_cores();
  append_to("/sys/devices/system/cpu/online", "0-%d\n", CPU_COUNT(&cores) - 1);
  append_to("/proc/stat", "cpu  1 0 1 1 0 0 0 0 0 0\n");
  for (int core = 0; core < CPU_COUNT(&cores); core++) append_to("/proc/stat", "cpu%d 1 0 1 1 0 0 0 0 0 0\n", core);
  append_to("/proc/stat", "btime %.0f\n", (clock_ms(CLOCK_REALTIME) - clock_ms(CLOCK_BOOTTIME)) / 1000);
}
