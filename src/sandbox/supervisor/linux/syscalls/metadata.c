/* Changes a file's mode or times for a program under Landlock, which cannot keep such calls to a folder. */

/* Finds what the program means by a folder's descriptor and a path, which may be absent. */
static int open_target(pid_t task, int folder, unsigned long path_address, int flags) {
  char base_path[PATH_MAX], path[PATH_MAX];
  if (folder == AT_FDCWD) format_path(base_path, "/proc/%d/cwd", task);
  else format_path(base_path, "/proc/%d/fd/%d", task, folder);
  int base = open(base_path, O_PATH | O_CLOEXEC);
  if (base < 0 || !path_address) return base;
  errno = EFAULT;
  int target = read_path(task, path_address, path) ? openat(base, path, O_PATH | O_CLOEXEC | flags) : -1;
  close(base);
  return target;
}

static int open_target_of(const Call *call) {
  switch (call->number) {
  case SYS_fchown:
  case SYS_fchmod: return open_target(call->task, call->args[0], 0, 0);
  case SYS_fchmodat: return open_target(call->task, call->args[0], call->args[1], 0);
  case SYS_fchownat: return open_target(call->task, call->args[0], call->args[1], O_NOFOLLOW);
  case SYS_utimensat:
    return open_target(call->task, call->args[0], call->args[1], call->args[3] & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0);
  default: return open_target(call->task, AT_FDCWD, call->args[0], 0);
  }
}

static bool lies_below(const char *handle, const char *folder) {
  char path[PATH_MAX];
  ssize_t length = readlink(handle, path, sizeof path);
  ssize_t prefix = strlen(folder);
  return length > prefix && memcmp(path, folder, prefix) == 0 && path[prefix] == '/';
}

static long set_times(const Call *call, const char *handle) {
  struct timespec times[2];
  if (call->args[2] && read_memory(call->task, call->args[2], times, sizeof times) != sizeof times) return -EFAULT;
  return change_times(handle, call->args[2] ? times : NULL) == 0 ? 0 : -errno;
}

static long set_mode(const Call *call, const char *handle) {
  mode_t mode = call->args[call->number == SYS_fchmodat ? 2 : 1] & 0777;
  struct stat file;
  /* We must be able to measure a folder. */
  if (stat(handle, &file) == 0 && S_ISDIR(file.st_mode)) mode |= S_IRWXU;
  return change_mode(AT_FDCWD, handle, mode) == 0 ? 0 : -errno;
}

/*
 * Returns 0 or a negative errno. Only what lies below `work_folder` or the temporary folder is changed.
 * We check and change one and the same open file, so the program cannot swap it in between.
 */
long change_metadata(const Call *call, const char *work_folder) {
  int target = open_target_of(call);
  if (target < 0) return -errno;
  char handle[PATH_MAX];
  format_path(handle, "/proc/self/fd/%d", target);
  long result = -EPERM;
  if (lies_below(handle, work_folder) || lies_below(handle, temporary_folder())) {
    bool sets_mode = call->number == SYS_fchmod || call->number == SYS_fchmodat;
#ifdef SYS_chmod
    sets_mode |= call->number == SYS_chmod;
#endif
    /* The rest name an owner, and there is only one. */
    result = call->number == SYS_utimensat ? set_times(call, handle) : sets_mode ? set_mode(call, handle) : 0;
  }
  close(target);
  return result;
}
