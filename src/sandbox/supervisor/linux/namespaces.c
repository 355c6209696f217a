/* The supervisor's own namespaces, which its runs use in turn. */

#define OWN_NAMESPACES (CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS)

#define PROC_FLAGS (MS_NOSUID | MS_NODEV | MS_NOEXEC)

static int last_id_fd;

static void write_setting(const char *path, const char *text) {
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  if (fd < 0 || write(fd, text, strlen(text)) < 0) die("cannot set up a user namespace");
  close(fd);
}

/* We keep our own ids, so a toolchain in our home stays readable, and what a compiler writes is ours. */
static void enter_as_user(void) {
  char user_map[64], group_map[64];
  snprintf(user_map, sizeof user_map, "%1$u %1$u 1", geteuid());
  snprintf(group_map, sizeof group_map, "%1$u %1$u 1", getegid());
  if (unshare(CLONE_NEWUSER | OWN_NAMESPACES) != 0) die("cannot make a user namespace");
  write_setting("/proc/self/setgroups", "deny");
  write_setting("/proc/self/uid_map", user_map);
  write_setting("/proc/self/gid_map", group_map);
}

/* Returns in a new process, the init of a new PID namespace. The caller's stays behind to wait for it. */
void enter_namespaces(void) {
  /* In a user namespace, root could no longer read the tests in another user's folder. */
  if (geteuid() != 0 || unshare(OWN_NAMESPACES) != 0) enter_as_user();
  pid_t init = fork();
  if (init < 0) die("cannot start a process");
  if (init > 0) {
    int status = 0;
    waitpid(init, &status, 0);
    _exit(status != 0);
  }

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0) die("cannot mount in a namespace");
  last_id_fd = open("/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC);
  /* It shows only processes, and to a program only those of its run. */
  if (mount("proc", "/proc", "proc", PROC_FLAGS, "subset=pid,hidepid=ptraceable") != 0) {
    die("cannot mount /proc in a namespace");
  }
}

/* The next process gets the id after this one. The setting is the writer's PID namespace's. Not every kernel has it. */
void set_last_process_id(const char *id) {
  if (last_id_fd >= 0 && pwrite(last_id_fd, id, strlen(id), 0) < 0) last_id_fd = -1;
}
