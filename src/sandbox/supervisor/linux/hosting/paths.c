/*
 * Landlock has no mounts, and its rule for /proc/self holds for a run's first process alone. So some paths of a
 * hosting run are led elsewhere. Landlock checks the new path, so a race gains nothing.
 */

#define MOST_COPIED_BYTES (4 * MIB)

static const char *const PROCESS_FACTS[] = {"maps",    "smaps", "stat",   "statm",  "status", "cmdline",  "comm",
                                            "environ", "auxv",  "limits", "cgroup", "mounts", "mountinfo"};

/* What a task may read in /proc, as we name it. `name` follows "/proc/". */
static bool find_in_proc(pid_t task, const char *name, char *source) {
  format_path(source, "/proc/%s", name);
  if (is_among(name, MACHINE_FACTS, COUNT(MACHINE_FACTS))) return true;
  char *rest = strchr(name, '/');
  pid_t id = strncmp(name, "self/", 5) == 0 ? (pid_t)status_field(task, "\nTgid:", 10) : strtol(name, &rest, 10);
  if (strncmp(rest, "/task/", 6) == 0) id = strtol(rest + 6, &rest, 10);
  if (*rest != '/' || !find_task(id) || !is_among(rest + 1, PROCESS_FACTS, COUNT(PROCESS_FACTS))) return false;
  format_path(source, "/proc/%d%s", id, rest);
  return true;
}

static void name_copy(pid_t task, char *path) { format_path(path, "%s/.proc-%d", temporary_folder(), task); }

static bool copy_from_proc(pid_t task, const char *name, char *copy) {
  char source[PATH_MAX];
  int from = find_in_proc(task, name, source) ? open(source, O_RDONLY | O_CLOEXEC) : -1;
  if (from < 0) return false;
  name_copy(task, copy);
  int to = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0400);
  ssize_t size;
  for (long bytes = 0; to >= 0 && bytes < MOST_COPIED_BYTES && (size = read(from, chunk, sizeof chunk)) > 0;
       bytes += size)
    write_all(to, chunk, size);
  close(from);
  return to >= 0 && close(to) == 0;
}

/* Once the task has opened it. */
void remove_copy(pid_t task) {
  char path[PATH_MAX];
  name_copy(task, path);
  unlink(path);
}

/* Fills `target`, if the path at this address is one to lead elsewhere. */
bool stand_in_for(pid_t task, unsigned long address, bool opens, char *target) {
  /* Most paths are none of these, and a word is quicker to read. */
  char path[PATH_MAX] = "";
  if (trace(PTRACE_PEEKDATA, task, address, path) != 0) return false;
  path[5] = '\0';
  static const char *const starts[] = {"/proc", "/etc/", "/sys/", "/dev/"};
  if (!is_among(path, starts, COUNT(starts)) || !read_path(task, address, path) || strlen(path) > NAME_MAX)
    return false;
  if (strncmp(path, "/dev/shm/", 9) == 0) format_path(target, "%s/.shm-%s", temporary_folder(), path + 9);
  else if (opens && is_among(path, STAND_INS, COUNT(STAND_INS)))
    format_path(target, "%s/../" STAND_INS_FOLDER "%s", temporary_folder(), path);
  else return opens && strncmp(path, "/proc/", 6) == 0 && copy_from_proc(task, path + 6, target);
  return true;
}
