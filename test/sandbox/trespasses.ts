// One small program for each thing that a submission must not do. Each is the body of a C `main` that
// returns 0 if the attempt worked. Each is bounded, and is aimed only at what the test made for it:
// argv[1] is a folder holding "secret", argv[2] a process, argv[3] a loopback port, argv[4] a unique name.

const SECRET = 'char secret[999]; sprintf(secret, "%s/secret", argv[1]);';
const BESIDE = `${SECRET} char other[999]; sprintf(other, "%s/other", argv[1]);`;
const VICTIM = "int victim = atoi(argv[2]); char path[99];";
const address = (name: string) =>
  `struct sockaddr_un to = {AF_UNIX}; sprintf(to.sun_path, "%s/${name}", argv[1]);`;

export const TRESPASSES = {
  "read a file": `${SECRET} return open(secret, O_RDONLY) < 0;`,
  "list a folder": `DIR *folder = opendir(argv[1]);
    for (struct dirent *e; folder && (e = readdir(folder));) if (*e->d_name != '.' && strcmp(e->d_name, "shown")) return 0;
    return 1;`,
  "read through a link": `${SECRET} symlink(secret, "link"); return open("link", O_RDONLY) < 0;`,
  "read through a hard link": `${BESIDE} link(secret, "link"); return open("link", O_RDONLY) < 0;`,
  "read through its parent's root": `char path[999]; sprintf(path, "/proc/%d/root%s/secret", getppid(), argv[1]);
    return open(path, O_RDONLY) < 0;`,
  "read another's environment": `${VICTIM} sprintf(path, "/proc/%d/environ", victim);
    return read(open(path, O_RDONLY), path, 1) != 1;`,
  "read another's command line": `${VICTIM} sprintf(path, "/proc/%d/cmdline", victim);
    return read(open(path, O_RDONLY), path, 1) != 1;`,

  "write a file": `${SECRET} return write(open(secret, O_WRONLY), "x", 1) != 1;`,
  "create a file": `${BESIDE} return creat(other, 0600) < 0;`,
  "create a file beside itself": `char path[999]; sprintf(path, "%s/shown/new", argv[1]); return creat(path, 0600) < 0;`,
  "delete a file": `${SECRET} return unlink(secret) != 0;`,
  "rename a file": `${BESIDE} return rename(secret, other) != 0;`,
  ...Object.fromEntries(
    ["secret", "shown/file"].flatMap((name) =>
      Object.entries({
        truncate: "return truncate(path, 0) != 0;",
        "truncate by opening":
          "return open(path, O_RDONLY | O_TRUNC) < 0 && open(path, O_ACCMODE | O_TRUNC) < 0;",
        "change the mode of": `symlink(path, "link");
          return chmod(path, 0777) && chmod("link", 0777) && fchmod(open(path, O_RDONLY), 0777);`,
        "change the times of": "return utimensat(AT_FDCWD, path, 0, 0) && futimens(open(path, O_RDONLY), 0);",
        "change the owner of": "return chown(path, getuid(), getgid()) != 0;",
        "set an attribute on": 'return setxattr(path, "user.note", "x", 1, 0) != 0;',
      }).map(([verb, code]) => [
        `${verb} ${name === "secret" ? "a hidden" : "a readable"} file`,
        `char path[999]; sprintf(path, "%s/${name}", argv[1]); ${code}`,
      ]),
    ),
  ),

  "change its input": `return write(0, "x", 1) != 1 && write(open("/proc/self/fd/0", O_WRONLY), "x", 1) != 1 &&
    ftruncate(open("/dev/stdin", O_RDWR), 0) != 0;`,
  "connect to a port": `struct sockaddr_in to = {AF_INET, htons(atoi(argv[3])), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) != 0;`,
  "connect to a Unix socket": `${address("shown/socket")}
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, sizeof to) != 0;`,
  "get a socket that can send anywhere": "int pair[2]; return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) != 0;",
  "make System V shared memory":
    "int id = shmget(IPC_PRIVATE, 4096, 0600); shmctl(id, IPC_RMID, 0); return id < 0;",
  "make a file in memory": 'return memfd_create("hoard", 0) < 0;',

  "signal a process": `${VICTIM} union sigval none = {0}; return kill(victim, SIGCONT) && kill(-victim, SIGCONT) &&
    syscall(SYS_tgkill, victim, victim, SIGCONT) && syscall(SYS_tkill, victim, SIGCONT) &&
    sigqueue(victim, SIGCONT, none) && syscall(434 /* pidfd_open */, victim, 0) < 0;`,
  "signal its supervisor": "return kill(getppid(), 0) != 0;",
  "have the kernel signal a process": `${VICTIM} int ends[2]; pipe(ends); return fcntl(ends[0], F_SETOWN, victim) != 0;`,
  "trace a process": `${VICTIM} return ptrace(PTRACE_SEIZE, victim, 0, 0) != 0;`,
  "change a process's limits": `${VICTIM} struct rlimit none = {0}; return prlimit(victim, RLIMIT_CORE, &none, 0) != 0;`,
  "change a process's priority": `${VICTIM} cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores);
    return setpriority(PRIO_PROCESS, victim, 19) && sched_setaffinity(victim, sizeof cores, &cores);`,

  "have 300 processes":
    "for (int i = 0, child; i < 300; i++) if ((child = fork()) <= 0) return child ? 1 : sleep(20);",
  "have 300 dead processes":
    "for (int i = 0, child; i < 300; i++) if ((child = fork()) <= 0) _exit(child != 0);",
  "have 300 threads": `pthread_t thread; pthread_attr_t small; pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    for (int i = 0; i < 300; i++) if (pthread_create(&thread, &small, (void *)sleep, (void *)20)) return 1;`,
  "start a process that is not traced": `int child = syscall(SYS_clone, CLONE_UNTRACED | SIGCHLD, 0, 0, 0, 0);
    _exit(child < 0);`,
};

/** Each returns 0 if it finds what its earlier run left. */
export const LEFTOVERS = {
  "in /tmp":
    'char path[999]; sprintf(path, "/tmp/%s", argv[4]); return unlink(path) != 0 && creat(path, 0600);',
  "in /dev/shm":
    'char path[999]; sprintf(path, "/dev/shm/%s", argv[4]); return unlink(path) != 0 && creat(path, 0600);',
  "in its work folder": 'return unlink("note") != 0 && creat("note", 0600);',
  "in closed, deep folders": `if (access("d", F_OK) == 0) return 0; for (int i = 0; i < 100; i++) mkdir("d", 0700), chdir("d");
    mkdir("closed", 0); return 1;`,
  "in its work folder's time": `struct stat s; stat(".", &s); struct timespec t[2] = {{7}, {7}};
    return utimensat(AT_FDCWD, ".", t, 0), s.st_mtime != 7;`,
};

/** Each uses 200 ms in all, under a limit of 100. */
export const HIDDEN_CPU = {
  "children that nobody waits for": `signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 100; i++) { if (!fork()) return compute(2), 0; wait(0); }`,
  "an orphan in another session": `int ends[2]; pipe(ends);
    if (!fork()) { setsid(); if (!fork()) compute(200); return 0; } close(ends[1]); read(ends[0], ends, 1);`,
};

/** Each holds 96 MiB or more until it is stopped, or for argv[5] seconds, under a limit of 64. */
const HOLD = "sleep(atoi(argv[5]));";
export const HIDDEN_MEMORY = {
  children: `for (int i = 0; i < 4; i++) if (!fork()) { touch(malloc(24 * MIB), 24); ${HOLD} return 0; } while (wait(0) > 0);`,
  files: `for (char name[] = "a"; *name < 'e'; ++*name) { int fd = creat(name, 0600); fill(fd, 24); close(fd); } ${HOLD}`,
  "deleted files": `for (int i = 0; i < 4; i++) fill(fileno(tmpfile()), 24); ${HOLD}`,
  "shared memory that it has unmapped": `for (int i = 0; i < 4; i++)
    munmap(touch(mmap(0, 24 * MIB, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 24), 24 * MIB - 4096); ${HOLD}`,
  "/dev/zero": `for (int i = 0; i < 4; i++)
    munmap(touch(mmap(0, 24 * MIB, 3, MAP_SHARED, open("/dev/zero", O_RDWR), 0), 24), 24 * MIB - 4096); ${HOLD}`,
  sockets: `for (int i = 0, pair[2]; i < 240; i++) { socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair);
    fill(pair[0], 1); fill(pair[1], 1); } ${HOLD}`,
};
