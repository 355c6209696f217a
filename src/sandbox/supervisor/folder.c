/* A work folder on disk. A program controls all that is in it, so no link in it is ever followed. */

#define MAX_FILES 10000

/* A folder as it was before any program had it. */
typedef struct stat Stamp;

#define MAX_DEPTH 32
#define UNMEASURABLE_BYTES (1LL << 42)

static char work_path[PATH_MAX], temporary_path[PATH_MAX];
static Stamp work_stamp;

void stamp_folder(const char *path, Stamp *stamp) {
  /* File times advance in ticks, so only an old time shows a change made in the same tick. */
  const struct timespec times[2] = {{.tv_sec = 1000000000}, {.tv_sec = 1000000000}};
  if (change_times(path, times) != 0 || stat(path, stamp) != 0) die("cannot prepare %s", path);
}

bool is_untouched(const char *path, const Stamp *stamp) {
  Stamp now;
  return lstat(path, &now) == 0 && now.st_mode == stamp->st_mode && now.st_mtime == stamp->st_mtime &&
         now.st_ctime == stamp->st_ctime;
}

DIR *open_folder(int parent, const char *name) {
  int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  return fd < 0 ? NULL : fdopendir(fd);
}

const char *next_name(DIR *folder) {
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  }
  return NULL;
}

static long long measure(int parent, const char *name, int depth, int *files) {
  struct stat entry;
  if (fstatat(parent, name, &entry, AT_SYMLINK_NOFOLLOW) != 0) return 0;
  if (++*files > MAX_FILES || depth > MAX_DEPTH) return UNMEASURABLE_BYTES;
  if (!S_ISDIR(entry.st_mode)) return entry.st_blocks * 512LL;
  DIR *folder = open_folder(parent, name);
  if (!folder) return errno == EACCES && (entry.st_mode & S_IWUSR) ? UNMEASURABLE_BYTES : 0;
  long long bytes = 0;
  for (const char *child; bytes < UNMEASURABLE_BYTES && (child = next_name(folder));) {
    bytes += measure(dirfd(folder), child, depth + 1, files);
  }
  closedir(folder);
  return bytes;
}

/* The space taken below a folder. More than any limit if it is too deep or crowded to measure. */
long long folder_bytes(const char *path) {
  int files = 0;
  return measure(AT_FDCWD, path, 0, &files);
}

/* Long names count for more, so that a whole path stays within PATH_MAX. */
int depth_below(int depth, const char *name) { return depth + 1 + strlen(name) / 64; }

/* Node would hang on reading anything else. */
static bool is_plain(mode_t mode) { return S_ISDIR(mode) || S_ISREG(mode) || S_ISLNK(mode); }

/* What lies too deep is moved aside as "deep-N", in our own folder, for the caller to remove in turn. */
static void clear_tree(int parent, const char *name, int depth, bool keeps_plain, int *moved) {
  struct stat entry;
  if (fstatat(parent, name, &entry, AT_SYMLINK_NOFOLLOW) != 0) return;
  bool is_folder = S_ISDIR(entry.st_mode);
  mode_t needed = is_folder ? S_IRWXU : S_ISREG(entry.st_mode) && keeps_plain ? S_IRUSR : 0;
  if (~entry.st_mode & needed) change_mode(parent, name, (entry.st_mode & 0777) | needed);
  if (is_folder && depth > MAX_DEPTH) {
    char aside[32];
    snprintf(aside, sizeof aside, "deep-%d", (*moved)++);
    if (renameat(parent, name, AT_FDCWD, aside) != 0) die("cannot empty a work folder");
    return;
  }
  if (is_folder) {
    DIR *folder = open_folder(parent, name);
    if (!folder) die("cannot empty a work folder");
    for (const char *child; (child = next_name(folder));)
      clear_tree(dirfd(folder), child, depth_below(depth, child), keeps_plain, moved);
    closedir(folder);
  }
  if (depth == 0 || (keeps_plain && is_plain(entry.st_mode))) return;
  if (unlinkat(parent, name, is_folder ? AT_REMOVEDIR : 0) != 0) die("cannot empty a work folder");
}

/* Empties a folder, or with `keeps_plain` leaves in it only what anyone can read and remove. */
void clear_folder(const char *path, bool keeps_plain) {
  int moved = 0;
  clear_tree(AT_FDCWD, path, 0, keeps_plain, &moved);
  for (int i = 0; i < moved; i++) {
    char aside[32];
    snprintf(aside, sizeof aside, "deep-%d", i);
    clear_tree(AT_FDCWD, aside, 1, false, &moved);
  }
}

static void make_work_folder(void) {
  if (mkdir(work_path, 0700) != 0) die("cannot make %s", work_path);
  stamp_folder(work_path, &work_stamp);
}

/* Makes the folder that serves runs with no `work_dir`, and returns its path. */
const char *open_work_folder(const char *scratch) {
  format_path(work_path, "%s/work", scratch);
  format_path(temporary_path, "%s/tmp", scratch);
  make_work_folder();
  return work_path;
}

/* Beside it, for a hosting run. */
const char *temporary_folder(void) { return temporary_path; }

/* `path` is the run's temporary folder, as we name it. */
void make_home(const char *path) {
  char home[PATH_MAX];
  format_path(home, "%s" HOME_IN_TEMPORARY, path);
  mkdir(path, 0700);
  if (mkdir(home, 0700) != 0) die("cannot make %s", home);
}

static void remove_folder(const char *path) {
  clear_folder(path, false);
  /* Without isolation, a program may have put anything in its place. */
  if (remove(path) != 0 && errno != ENOENT) die("cannot remove %s", path);
}

/* Makes the work folder new again, if a program has touched it. */
void tidy_folders(const Request *request) {
  if (request->hosts) remove_folder(temporary_path);
  if (request->hosts && request->work_dir) clear_folder(request->work_dir, true);
  if (is_untouched(work_path, &work_stamp)) return;
  remove_folder(work_path);
  make_work_folder();
}
