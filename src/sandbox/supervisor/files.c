/* Files that a run is given in its work folder, and files that are read back from there afterwards. */

#define NO_LINK (O_NOFOLLOW | O_CLOEXEC)

/* Opens a path part by part, so that no link is followed. With O_CREAT it makes the folders on the way. */
int open_below(const char *folder, const char *path, int flags) {
  char parts[PATH_MAX], *name = parts;
  format_path(parts, "%s", path);
  int parent = open(folder, O_RDONLY | O_DIRECTORY | NO_LINK);
  for (char *slash; parent >= 0 && (slash = strchr(name, '/')); name = slash + 1) {
    *slash = '\0';
    if (flags & O_CREAT) mkdirat(parent, name, 0755);
    int child = openat(parent, name, O_RDONLY | O_DIRECTORY | NO_LINK);
    close(parent);
    parent = child;
  }
  if (parent < 0) return -1;
  int fd = openat(parent, name, flags | NO_LINK, 0644);
  close(parent);
  return fd;
}

long long copy_file(int from, int to, long long most) {
  long long bytes = copy_bytes(from, to, most);
  close(from);
  close(to);
  return bytes;
}

/* Copies the request's files into `folder`, which no program has had yet. Returns their size in all. */
long long give_files(const Request *request, const char *folder) {
  long long bytes = 0;
  for (char *const *pair = request->given; *pair; pair += 2) {
    int from = open(pair[1], O_RDONLY | O_CLOEXEC);
    if (from < 0) die("cannot read %s", pair[1]);
    int to = open_below(folder, pair[0], O_WRONLY | O_CREAT | O_TRUNC);
    if (to < 0) die("cannot put %s in the program's folder", pair[0]);
    bytes += copy_file(from, to, LLONG_MAX);
  }
  return bytes;
}

/* Copies out each wanted file that is there as a plain file. False if they exceed the output limit together. */
bool collect_files(const Request *request, const char *folder) {
  long long room = request->output_bytes;
  for (char *const *pair = request->wanted; *pair && room >= 0; pair += 2) {
    /* Opening a named pipe would wait for a writer. */
    int from = open_below(folder, pair[0], O_RDONLY | O_NONBLOCK);
    if (from < 0) continue;
    struct stat file;
    if (fstat(from, &file) != 0 || !S_ISREG(file.st_mode)) {
      close(from);
      continue;
    }
    int to = open(pair[1], O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    if (to < 0) die("cannot write %s", pair[1]);
    room -= copy_file(from, to, room);
  }
  return room >= 0;
}
