/* Adds up the memory that a run holds just now, in all its processes. */

/* The kernel does not say how full these are, so they count as full, but for the few that any program has. */
#define PIPE_BYTES (64 * KIB)
#define SOCKET_BYTES (256 * KIB)
#define FREE_BUFFER_BYTES (4 * MIB)

typedef struct {
  long long own_bytes, shared_bytes;
} Memory;

static long long field_bytes(const char *text, const char *name) {
  const char *line = strstr(text, name);
  return line ? atoll(line + strlen(name)) * KIB : 0;
}

/* A process whose first thread has left shows nothing under its own id, so we ask another of its threads. */
static pid_t read_status(pid_t process, char *text, size_t capacity) {
  if (read_proc(process, "status", text, capacity) && strstr(text, "\nRssAnon:")) return process;
  for (int i = 0; i < task_count; i++) {
    if (tasks[i].is_process || tasks[i].is_dead || !read_proc(tasks[i].id, "status", text, capacity)) continue;
    if (field_bytes(text, "\nTgid:") / KIB == process && strstr(text, "\nRssAnon:")) return tasks[i].id;
  }
  return 0;
}

static void add_process(pid_t process, bool pages_are_shared, Memory *memory) {
  static char text[16 * KIB];
  pid_t id = read_status(process, text, sizeof text);
  if (!id) return;
  memory->own_bytes += field_bytes(text, "\nVmPTE:") + field_bytes(text, "\nVmSwap:");
  Memory resident = {field_bytes(text, "\nRssAnon:") + field_bytes(text, "\nRssFile:"),
                     field_bytes(text, "\nRssShmem:")};
  /* This one splits each page among those who share it, but has to walk them all. */
  if (pages_are_shared && read_proc(id, "smaps_rollup", text, sizeof text)) {
    resident.shared_bytes = field_bytes(text, "\nPss_Shmem:");
    resident.own_bytes = field_bytes(text, "\nPss:") - resident.shared_bytes;
  }
  memory->own_bytes += resident.own_bytes;
  memory->shared_bytes += resident.shared_bytes;
}

static bool has_own_memory(const Task *task) {
  if (!task->is_process || task->is_dead) return false;
  if (task->has_execed) return true;
  if (task->is_announced) return !find_task(task->lender);
  /* It has outrun its parent's report, which may yet say that it came of a vfork. */
  for (int i = 0; i < task_count; i++) {
    if (tasks[i].is_cloning) return false;
  }
  return true;
}

/* Whether any process still has its parent's pages. */
bool has_forked(void) {
  bool forked = false;
  for (int i = 0; i < task_count; i++) forked |= has_own_memory(&tasks[i]) && !tasks[i].has_execed;
  return forked;
}

/* `file_bytes` is what its files take. */
long long run_memory_bytes(long long file_bytes, bool pages_are_shared) {
  Memory memory = {0};
  for (int i = 0; i < task_count; i++) {
    if (has_own_memory(&tasks[i])) add_process(tasks[i].id, pages_are_shared, &memory);
  }
  /* The shared pages that are mapped are among those of the files and the shared memory. */
  long long stored_bytes = file_bytes + shared_bytes;
  return memory.own_bytes + (stored_bytes > memory.shared_bytes ? stored_bytes : memory.shared_bytes);
}

typedef struct {
  dev_t disk;
  long long buffer_bytes, file_bytes;
  ino_t seen[256];
  size_t seen_count;
} Held;

static void add_open_file(const struct stat *file, Held *held) {
  bool deleted = S_ISREG(file->st_mode) && file->st_nlink == 0 && file->st_dev == held->disk;
  if (!deleted && !S_ISFIFO(file->st_mode) && (!S_ISSOCK(file->st_mode) || has_network)) return;
  for (size_t i = 0; i < held->seen_count; i++) {
    if (held->seen[i] == file->st_ino) return;
  }
  if (held->seen_count < COUNT(held->seen)) held->seen[held->seen_count++] = file->st_ino;
  if (deleted) held->file_bytes += file->st_blocks * 512LL;
  else held->buffer_bytes += S_ISFIFO(file->st_mode) ? PIPE_BYTES : SOCKET_BYTES;
}

/* What it holds only through open descriptors: pipes, sockets, and deleted files on the disk of `folder`. */
long long held_open_bytes(const char *folder) {
  static char text[16 * KIB];
  struct stat file;
  Held held = {.disk = folder && stat(folder, &file) == 0 ? file.st_dev : 0,
               .buffer_bytes = count_sockets() * SOCKET_BYTES};
  for (int i = 0; i < task_count; i++) {
    if (!tasks[i].is_process || tasks[i].is_dead) continue;
    DIR *descriptors = open_descriptors(read_status(tasks[i].id, text, sizeof text));
    if (!descriptors) continue;
    for (struct dirent *entry; (entry = readdir(descriptors));) {
      if (fstatat(dirfd(descriptors), entry->d_name, &file, 0) == 0) add_open_file(&file, &held);
    }
    closedir(descriptors);
  }
  return held.file_bytes + (held.buffer_bytes > FREE_BUFFER_BYTES ? held.buffer_bytes - FREE_BUFFER_BYTES : 0);
}
