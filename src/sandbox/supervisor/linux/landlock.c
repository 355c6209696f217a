/* Keeps a program to its own files where there are no namespaces. */

/* From <linux/landlock.h>, which is often older than the kernel that runs. */
enum { CREATE_RULESET = 444, ADD_RULE, RESTRICT_SELF };
enum { ASK_VERSION = 1, PATH_BENEATH = 1, SCOPE_SOCKETS_AND_SIGNALS = 3 };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  MAKE_DEVICES = 1 << 6 | 1 << 11,
  FIRST_VERSION_RIGHTS = (1 << 13) - 1,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
};
#define READING (EXECUTE | READ_FILE | READ_DIR)
#define FILE_RIGHTS (EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE)

typedef struct __attribute__((packed)) {
  uint64_t rights;
  int32_t fd;
} Rule;

/* Tests lower this, to stand in for older kernels. */
#ifndef MAX_LANDLOCK_ABI
#define MAX_LANDLOCK_ABI 6
#endif

static int abi;
static uint64_t handled;
static Rule *system_rules;
static size_t system_rule_count;

/* A link needs no rule, and gets the descriptor -1: Node lists its target separately. */
static Rule open_rule(const char *path, uint64_t rights) {
  struct stat file;
  int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
  if (fd < 0 || fstat(fd, &file) != 0) die("cannot read %s", path);
  if (!S_ISLNK(file.st_mode)) return (Rule){rights & handled & (S_ISDIR(file.st_mode) ? ~0 : FILE_RIGHTS), fd};
  close(fd);
  return (Rule){.fd = -1};
}

/* Returns the version of Landlock that the kernel has. */
int open_landlock(char **system_paths) {
  abi = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
  if (abi < 1) die("this kernel does not offer Landlock");
  if (abi > MAX_LANDLOCK_ABI) abi = MAX_LANDLOCK_ABI;
  handled = FIRST_VERSION_RIGHTS | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0);

  size_t count = COUNT(DEVICES);
  for (char **path = system_paths; *path; path++) count++;
  system_rules = calloc(count, sizeof *system_rules);
  if (!system_rules) die("cannot allocate memory");
  for (char **path = system_paths; *path; path++) system_rules[system_rule_count++] = open_rule(*path, READING);
  for (size_t i = 0; i < COUNT(DEVICES); i++) {
    if (!is_device(DEVICES[i])) continue;
    system_rules[system_rule_count++] = open_rule(DEVICES[i], READ_FILE | WRITE_FILE | TRUNCATE);
  }
  return abi;
}

static void add_rule(int ruleset, Rule rule) {
  if (rule.fd >= 0 && trusted_call(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0, 0) != 0) {
    die("cannot add a Landlock rule");
  }
}

static void allow(int ruleset, const char *path, uint64_t rights) {
  Rule rule = open_rule(path, rights);
  add_rule(ruleset, rule);
  if (rule.fd >= 0) close(rule.fd);
}

/* For the child, once it has its streams. */
void enter_landlock(const Request *request, const char *work_folder) {
  /* The filter already stops sockets and signals; where the kernel can, it does so as well. */
  uint64_t attributes[3] = {handled, 0, abi >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
  int ruleset = trusted_call(CREATE_RULESET, attributes, sizeof attributes, 0, 0, 0);
  if (ruleset < 0) die("cannot make a Landlock ruleset");
  for (size_t i = 0; i < system_rule_count; i++) add_rule(ruleset, system_rules[i]);
  for (char *const *path = request->readable; *path; path++) allow(ruleset, *path, READING);
  allow(ruleset, work_folder, ~MAKE_DEVICES);
  allow(ruleset, "/proc/self/.", READ_FILE | READ_DIR);
  if (request->hosts) {
    char stand_ins[PATH_MAX];
    format_path(stand_ins, "%s/../" STAND_INS_FOLDER, temporary_folder());
    allow(ruleset, stand_ins, READ_FILE);
    allow(ruleset, temporary_folder(), ~MAKE_DEVICES);
    /* For its processes' lists of threads and open files. The names in /proc can be guessed anyway. */
    allow(ruleset, "/proc", READ_DIR);
  }
  if (request->listen_path) {
    /* For /dev/stdin and /dev/stdout. Landlock does not guard the unnamed streams of other runs. */
    add_rule(ruleset, (Rule){READ_FILE, STDIN_FILENO});
    add_rule(ruleset, (Rule){(WRITE_FILE | TRUNCATE) & handled, STDOUT_FILENO});
  }
  if (trusted_call(RESTRICT_SELF, ruleset, 0, 0, 0, 0) != 0) die("cannot apply a Landlock ruleset");
}
