/*
 * Under namespaces a hosting run works in a tmpfs, which is filled from its `work_dir` and copied back. Unlike a
 * disk, that has a hard bound, and counts a deleted file that is still mapped.
 */

/* A file with holes or with several names grows when copied. Those that exceed `spare_bytes` together are left out. */
static void copy_entry(int from, int to, const char *name, int depth, long long *spare_bytes);

static void copy_entries(int from, const char *source, int to, const char *target, int depth, long long *spare_bytes) {
  DIR *folder = open_folder(from, source);
  int copy = openat(to, target, O_RDONLY | O_DIRECTORY | NO_LINK);
  if (!folder || copy < 0) die("cannot copy the folder %s", source);
  for (const char *name; (name = next_name(folder));)
    copy_entry(dirfd(folder), copy, name, depth_below(depth, name), spare_bytes);
  closedir(folder);
  close(copy);
}

static void copy_entry(int from, int to, const char *name, int depth, long long *spare_bytes) {
  struct stat entry;
  bool copied = fstatat(from, name, &entry, AT_SYMLINK_NOFOLLOW) == 0;
  if (!copied) die("cannot read %s", name);
  if (S_ISDIR(entry.st_mode) && depth <= MAX_DEPTH) {
    copied = mkdirat(to, name, (entry.st_mode & 0777) | S_IRWXU) == 0;
    if (copied) copy_entries(from, name, to, name, depth, spare_bytes);
  } else if (S_ISLNK(entry.st_mode)) {
    ssize_t length = readlinkat(from, name, chunk, PATH_MAX);
    chunk[length > 0 ? length : 0] = '\0';
    copied = symlinkat(chunk, to, name) == 0;
  } else if (S_ISREG(entry.st_mode)) {
    bool grows = entry.st_nlink > 1 || entry.st_size > entry.st_blocks * 512LL;
    if (grows && entry.st_size > *spare_bytes) return;
    if (grows) *spare_bytes -= entry.st_size;
    int copy = openat(to, name, O_WRONLY | O_CREAT | O_EXCL | NO_LINK, (entry.st_mode & 0777) | S_IRUSR);
    copied = copy >= 0;
    if (copied) copy_file(openat(from, name, O_RDONLY | NO_LINK), copy, LLONG_MAX);
  } else {
    return;
  }
  struct timespec times[2] = {entry.st_atim, entry.st_mtim};
  if (!copied || trusted_call(SYS_utimensat, to, name, times, AT_SYMLINK_NOFOLLOW, 0) != 0)
    die("cannot copy %s; a work folder holds at most %d files", name, MAX_FILES);
}

/* Into an empty folder, with modes and times. No program may be running. */
void copy_folder(const char *source, const char *target, long long spare_bytes) {
  mode_t mask = umask(0);
  copy_entries(AT_FDCWD, source, AT_FDCWD, target, 0, &spare_bytes);
  umask(mask);
}
