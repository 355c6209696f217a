/* The file system as a program sees it under namespaces: a tmpfs, with what it may read mounted into it. */

/* A view costs about as much as a run, so those of the programs that take turns are kept. */
#define KEPT_VIEWS 16

/* From <linux/mount.h>, which older C libraries lack, and which clashes with newer ones. */
#define MOUNT_SETATTR 442
#define RECURSIVELY 0x8000
#define READ_ONLY 1
#define NO_SETUID 2

static const char *const WRITABLE[] = {VIEW_WORK_FOLDER, "/tmp", "/dev/shm"};
static const char *const LINKS[][2] = {
    {"/dev/fd", "/proc/self/fd"},
    {"/dev/stdin", "/proc/self/fd/0"},
    {"/dev/stdout", "/proc/self/fd/1"},
    {"/dev/stderr", "/proc/self/fd/2"},
};

typedef struct {
  /* What it shows; NULL if this entry is free. */
  char *key;
  /* Relative to our scratch folder. */
  char root[32];
  unsigned long number, last_use;
  struct statfs when_new;
  Stamp stamps[COUNT(WRITABLE)];
} View;

static View views[KEPT_VIEWS];
static View *view;
static char **system_paths;
static unsigned long uses;
static bool is_covered;
/* The work folder, as the program names it. */
static const char *work_in_view;
/* /proc/sys/net, or -1 where all of /proc cannot be mounted. */
static int network_settings = -1;

void open_views(char **paths) {
  system_paths = paths;
  for (int i = 0; i < KEPT_VIEWS; i++) snprintf(views[i].root, sizeof views[i].root, "view-%d", i);
}

/* Valid until the next call. */
static char *inside(const char *path) {
  static char whole[PATH_MAX];
  format_path(whole, "%s%s", view->root, path);
  return whole;
}

/* The chosen view's work folder, from outside. Valid until the next call on a view. */
const char *view_work_folder(void) { return inside(work_in_view); }

static void bind_mount(const char *source, const char *target) {
  if (trusted_call(SYS_mount, source, target, NULL, MS_BIND | MS_REC, NULL) != 0) die("cannot mount %s", source);
}

static void set_attributes(const char *target, int flags, uint64_t set, uint64_t clear) {
  uint64_t attributes[4] = {set, clear};
  if (trusted_call(MOUNT_SETATTR, AT_FDCWD, target, flags, attributes, sizeof attributes) != 0) {
    die("cannot make a mount read-only, which needs Linux 5.12");
  }
}

static bool is_directly_in_writable(const char *path) {
  size_t parent_length = strrchr(path, '/') - path;
  for (size_t i = 0; i < COUNT(WRITABLE); i++) {
    if (strlen(WRITABLE[i]) == parent_length && memcmp(path, WRITABLE[i], parent_length) == 0) return true;
  }
  return false;
}

static void make_parents(const char *path) {
  char *whole = inside(path), *own = whole + strlen(view->root);
  for (char *slash = strchr(own + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    /* The way to something under /tmp gets a mount of its own, so that it can be read-only. */
    if (mkdir(whole, 0755) == 0 && is_directly_in_writable(own)) bind_mount(whole, whole);
    *slash = '/';
  }
}

/* Only the last part of the path may be a link: Node lists its target separately. */
static void show(const char *path) {
  struct stat source;
  if (lstat(path, &source) != 0) die("cannot read %s", path);
  make_parents(path);
  if (S_ISLNK(source.st_mode)) {
    char target[PATH_MAX] = "";
    if (readlink(path, target, sizeof target - 1) < 0 || (symlink(target, inside(path)) != 0 && errno != EEXIST)) {
      die("cannot copy the link %s", path);
    }
    return;
  }
  if (S_ISDIR(source.st_mode)) mkdir(inside(path), 0755);
  else mknod(inside(path), S_IFREG | 0644, 0);
  bind_mount(path, inside(path));
}

static void mount_tmpfs(const char *target, long long bytes) {
  char options[96];
  snprintf(options, sizeof options, "size=%lld,nr_inodes=%d,mode=755", bytes, MAX_FILES);
  if (trusted_call(SYS_mount, "tmpfs", target, "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options) != 0)
    die("cannot mount a tmpfs");
}

static void unmount(const char *target) {
  if (trusted_call(SYS_umount2, target, MNT_DETACH, 0, 0, 0) != 0) die("cannot unmount a tmpfs");
}

/* Tools count cores and memory there. All else of the machine is covered. Does nothing after the first time. */
static void mount_whole_proc(void) {
  if (mkdir(WHOLE_PROC, 0755) != 0 || mkdir("empty", 0755) != 0) return;
  if (trusted_call(SYS_mount, "proc", WHOLE_PROC, "proc", PROC_FLAGS, "hidepid=ptraceable") != 0) return;
  network_settings = open(WHOLE_PROC "/sys/net", O_PATH | O_CLOEXEC);
  DIR *folder = opendir(WHOLE_PROC);
  if (!folder) die("cannot list /proc");
  for (struct dirent *entry; (entry = readdir(folder));) {
    const char *name = entry->d_name;
    if (isdigit(*name) || *name == '.' || entry->d_type == DT_LNK) continue;
    if (is_among(name, MACHINE_FACTS, COUNT(MACHINE_FACTS))) continue;
    char path[PATH_MAX];
    format_path(path, WHOLE_PROC "/%s", name);
    bind_mount(entry->d_type == DT_DIR ? "empty" : "/dev/null", path);
  }
  closedir(folder);
}

static void furnish(void) {
  mount_whole_proc();
  if (network_settings >= 0) bind_mount(WHOLE_PROC, inside("/proc"));
  for (size_t i = 0; i < COUNT(STAND_INS); i++) {
    char source[PATH_MAX];
    format_path(source, STAND_INS_FOLDER "%s", STAND_INS[i]);
    make_parents(STAND_INS[i]);
    mknod(inside(STAND_INS[i]), S_IFREG | 0644, 0);
    if (access(inside(STAND_INS[i]), F_OK) == 0) bind_mount(source, inside(STAND_INS[i]));
  }
  /* Terminals of its own, where the kernel has them. */
  mkdir(inside("/dev/pts"), 0755);
  const char *options = "newinstance,ptmxmode=666,max=16";
  trusted_call(SYS_mount, "devpts", inside("/dev/pts"), "devpts", MS_NOSUID | MS_NOEXEC, options);
  if (symlink("pts/ptmx", inside("/dev/ptmx")) != 0) die("cannot make /dev/ptmx");
  if (is_device("/dev/tty")) show("/dev/tty");
  make_home(inside("/tmp"));
}

static void build(const Request *request) {
  view->number = ++uses;
  mkdir(view->root, 0700);
  mount_tmpfs(view->root, WORK_FOLDER_BYTES);
  for (size_t i = 0; i < COUNT(DEVICES); i++) {
    if (is_device(DEVICES[i])) show(DEVICES[i]);
  }
  for (size_t i = 0; i < COUNT(LINKS); i++) {
    if (symlink(LINKS[i][1], inside(LINKS[i][0])) != 0) die("cannot make %s", LINKS[i][0]);
  }
  for (size_t i = 0; i < COUNT(WRITABLE); i++) {
    char *folder = inside(WRITABLE[i]);
    mkdir(folder, 0755);
    bind_mount(folder, folder);
  }
  show("/proc");
  for (char **path = system_paths; *path; path++) show(*path);
  for (char *const *path = request->readable; *path; path++) show(*path);
  if (request->work_dir) show(request->work_dir);
  if (request->hosts) furnish();

  set_attributes(view->root, RECURSIVELY, READ_ONLY | NO_SETUID, 0);
  if (request->work_dir) set_attributes(inside(request->work_dir), 0, 0, READ_ONLY);
  for (size_t i = 0; i < COUNT(WRITABLE); i++) {
    set_attributes(inside(WRITABLE[i]), 0, 0, READ_ONLY);
    stamp_folder(inside(WRITABLE[i]), &view->stamps[i]);
  }
  if (statfs(view->root, &view->when_new) != 0) die("cannot measure a tmpfs");
}

static void discard(void) {
  drop_warm_in(view->number);
  unmount(view->root);
  free(view->key);
  view->key = NULL;
  view->last_use = 0;
}

/* A mount holds on to a file and not to its name, so a file that has been replaced needs a new view. */
static char *key_of(const Request *request) {
  char *key;
  size_t size;
  FILE *text = open_memstream(&key, &size);
  if (!text) die("cannot allocate memory");
  for (char *const *path = request->readable; *path; path++) {
    struct stat file;
    if (lstat(*path, &file) != 0) die("cannot read %s", *path);
    fprintf(text, "%lu %lu %zu %s", (unsigned long)file.st_dev, (unsigned long)file.st_ino, strlen(*path), *path);
  }
  if (request->work_dir) fputs(request->work_dir, text);
  if (request->hosts) fputs(" hosts", text);
  if (fclose(text) != 0) die("cannot allocate memory");
  return key;
}

/* Finds or builds the view for this run. */
void choose_view(const Request *request) {
  char *key = key_of(request);
  View *stalest = views;
  for (view = views; view < views + KEPT_VIEWS; view++) {
    if (view->key && strcmp(view->key, key) == 0) break;
    if (view->last_use < stalest->last_use) stalest = view;
  }
  if (view < views + KEPT_VIEWS) {
    free(key);
  } else {
    view = stalest;
    if (view->key) discard();
    view->key = key;
    build(request);
  }
  view->last_use = ++uses;
  work_in_view = request->work_dir ? request->work_dir : VIEW_WORK_FOLDER;
  if (request->hosts && network_settings >= 0) open_network(network_settings);
  if (!request->hosts || !request->work_dir) return;
  mount_tmpfs(view_work_folder(), WORK_DIR_BYTES);
  is_covered = true;
  copy_folder(request->work_dir, view_work_folder(), LLONG_MAX);
}

/* For the child. With no capabilities, no new namespaces and no descriptor from outside, there is no way back out. */
void enter_view(void) {
  if (trusted_call(SYS_chroot, view->root, 0, 0, 0, 0) != 0) die("cannot change the root folder");
}

bool has_views(void) { return system_paths != NULL; }
/* No two views have the same. */
unsigned long view_number(void) { return view->number; }
bool work_folder_is_covered(void) { return is_covered; }

/* Mounts a new work folder over the view's own until `tidy_view`, so that files in it leave the view as it is. */
void cover_work_folder(void) {
  mount_tmpfs(view_work_folder(), WORK_FOLDER_BYTES);
  is_covered = true;
}

long long view_used_bytes(void) {
  struct statfs now;
  long long blocks = is_covered && statfs(view_work_folder(), &now) == 0 ? now.f_blocks - now.f_bfree : 0;
  if (statfs(view->root, &now) == 0) blocks += view->when_new.f_bfree - now.f_bfree;
  return blocks * view->when_new.f_bsize;
}

bool view_is_untouched(void) {
  struct statfs now;
  bool untouched = statfs(view->root, &now) == 0 && now.f_ffree == view->when_new.f_ffree;
  /* The work folder is the first, and nothing reaches it while it is covered. */
  for (size_t i = is_covered; untouched && i < COUNT(WRITABLE); i++) {
    untouched = is_untouched(inside(WRITABLE[i]), &view->stamps[i]);
  }
  return untouched;
}

/* Keeps the view for another run only if this one left no trace in it. */
void tidy_view(const Request *request) {
  close_network();
  if (request->hosts && request->work_dir) {
    clear_folder(request->work_dir, false);
    copy_folder(view_work_folder(), request->work_dir, WORK_FOLDER_BYTES);
  }
  if (is_covered) unmount(view_work_folder());
  is_covered = false;
  if (request->work_dir || request->hosts || !view_is_untouched()) discard();
}
