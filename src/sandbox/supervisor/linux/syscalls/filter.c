/* The seccomp filter: which system calls a program may make, and which stop for calls.c to decide. */

typedef enum { LIMITS, NAMESPACES, LANDLOCK } Mechanism;

#define trusted_call(number, a, b, c, d, e) syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), pass)

#if defined(__x86_64__)
#define OUR_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define OUR_ARCH AUDIT_ARCH_AARCH64
#else
#error "isolation needs x86-64 or AArch64"
#endif

#define ALLOW SECCOMP_RET_ALLOW
#define ASK SECCOMP_RET_TRACE
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))
#define LOW(argument) (offsetof(struct seccomp_data, args) + 8 * (argument))
#define HIGH(argument) (LOW(argument) + 4)
#define CLONE3 435
/* From <asm/termbits.h>, which clashes with the C library. Newer C libraries use these. */
#define TCGETS_2 0x802c542a
#define TCSETS_2 0x402c542b
/* The kernel refuses a mapping only if it exceeds the machine's memory, so smaller ones need not stop. */
#define LARGE_MAPPING_BYTES (256 * MIB)

/*
 * Installing a filter is slow, so the supervisor installs one on itself, once, and programs inherit it.
 * It lets through a call that carries this random number in an unused argument. An exec clears both
 * registers and memory, so no program can learn it.
 */
unsigned long pass;

/* The calls whose paths may be led elsewhere under Landlock, with the arguments that hold them. */
static const struct {
  long number;
  int paths[2];
  bool opens;
} REDIRECTED[] = {
    {SYS_openat, {1, -1}, true}, {SYS_linkat, {1, 3}, false}, {SYS_unlinkat, {1, -1}, false},
#ifdef __x86_64__
    {SYS_open, {0, -1}, true},   {SYS_link, {0, 1}, false},   {SYS_unlink, {0, -1}, false},
#endif
};

static struct sock_filter program[1024];
static unsigned short length;
static unsigned short rule_start;

static void emit(int code, unsigned value, int skip_if_true, int skip_if_false) {
  program[length++] = (struct sock_filter){code, skip_if_true, skip_if_false, value};
}

static void load(unsigned offset) { emit(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0); }
static void answer(unsigned action) { emit(BPF_RET | BPF_K, action, 0, 0); }

/* Each of these tests what was last loaded. */
static void when(int comparison, unsigned value, unsigned action) {
  emit(BPF_JMP | comparison | BPF_K, value, 0, 1);
  answer(action);
}
static void when_is(unsigned value, unsigned action) { when(BPF_JEQ, value, action); }
static void when_has(unsigned bits, unsigned action) { when(BPF_JSET, bits, action); }
static void keep_bits(unsigned bits) { emit(BPF_ALU | BPF_AND | BPF_K, bits, 0, 0); }

static void allow_with_pass(int argument) {
  load(LOW(argument));
  emit(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)pass, 0, 3);
  load(HIGH(argument));
  when_is(pass >> 32, ALLOW);
}

/* A rule for one call runs from `rule` to `otherwise`. Between rules, the call's number is loaded. */
static void rule(int call) {
  rule_start = length;
  emit(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 0);
}

static void otherwise(unsigned action) {
  answer(action);
  program[rule_start].jf = length - rule_start - 1;
}

static void ask_unless_trusted(int call) {
  rule(call);
  allow_with_pass(5);
  otherwise(ASK);
}

static void add_measuring_rules(void) {
  rule(SYS_clone);
  allow_with_pass(2);
  otherwise(ASK);
#ifdef SYS_fork
  when_is(SYS_fork, ASK);
  when_is(SYS_vfork, ASK);
#endif
  /* Its flags are in memory, where a filter cannot read them. The C library then uses clone. */
  when_is(CLONE3, FAIL(ENOSYS));

  rule(SYS_mmap);
  load(LOW(3));
  when_has(MAP_SHARED, ASK);
  load(HIGH(1));
  when(BPF_JGT, 0, ASK);
  load(LOW(1));
  when(BPF_JGE, LARGE_MAPPING_BYTES, ASK);
  otherwise(ALLOW);

  static const int signalling[] = {SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo};
  for (size_t i = 0; i < COUNT(signalling); i++) ask_unless_trusted(signalling[i]);
}

static void add_open_rule(int call, int flags_argument, Mechanism mechanism) {
  rule(call);
  if (mechanism == LANDLOCK) {
    load(LOW(flags_argument));
    when_has(O_TMPFILE & ~O_DIRECTORY, ASK);
    /* Before its third version, Landlock overlooks a truncating open that asks for no write access. */
    keep_bits(O_ACCMODE | O_TRUNC);
    when_is(O_RDONLY | O_TRUNC, FAIL(EACCES));
    keep_bits(O_ACCMODE);
    when_is(O_ACCMODE, FAIL(EACCES));
  }
  otherwise(ALLOW);
}

static void add_file_rules(Mechanism mechanism, int landlock_abi) {
  add_open_rule(SYS_openat, 2, mechanism);
#ifdef SYS_open
  add_open_rule(SYS_open, 1, mechanism);
#endif
  when_is(SYS_truncate, mechanism == LANDLOCK && landlock_abi < 3 ? FAIL(EPERM) : ALLOW);

  /* Landlock does not guard a file's mode or times. */
  static const int changing[] = {
      SYS_fchmod,
      SYS_fchmodat,
      SYS_utimensat,
#ifdef SYS_chmod
      SYS_chmod,
#endif
  };
  for (size_t i = 0; i < COUNT(changing); i++) {
    if (mechanism == LANDLOCK) ask_unless_trusted(changing[i]);
    else when_is(changing[i], ALLOW);
  }

  /* Callers know what to do without these, but only if told in this way. */
  static const int unsupported[] = {SYS_fallocate,  SYS_getxattr,   SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr,
                                    SYS_llistxattr, SYS_flistxattr, SYS_setxattr,  SYS_lsetxattr, SYS_fsetxattr};
  for (size_t i = 0; i < COUNT(unsupported); i++) when_is(unsupported[i], FAIL(EOPNOTSUPP));

  rule(SYS_ioctl);
  load(LOW(1));
  static const int requests[] = {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
  for (size_t i = 0; i < COUNT(requests); i++) when_is(requests[i], ALLOW);
  allow_with_pass(5);
  otherwise(ASK);

  /* These have the kernel signal or stall another process, or hold memory that we do not see. */
  rule(SYS_fcntl);
  load(LOW(1));
  static const int commands[] = {F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_NOTIFY, F_SETPIPE_SZ};
  for (size_t i = 0; i < COUNT(commands); i++) when_is(commands[i], FAIL(EPERM));
  otherwise(ALLOW);
}

static void add_process_rules(void) {
  static const int aimed[] = {SYS_prlimit64, SYS_sched_setaffinity};
  for (size_t i = 0; i < COUNT(aimed); i++) {
    rule(aimed[i]);
    load(LOW(0));
    when_is(0, ALLOW);
    allow_with_pass(5);
    otherwise(ASK);
  }

  rule(SYS_prctl);
  load(LOW(0));
  /* On AArch64 the JVM asks for the length of the vector registers, and sets its own. */
  static const int options[] = {PR_SET_NAME,     PR_GET_NAME,   PR_SET_PDEATHSIG, PR_GET_DUMPABLE,
                                PR_CAPBSET_READ, PR_SVE_GET_VL, PR_SVE_SET_VL};
  for (size_t i = 0; i < COUNT(options); i++) when_is(options[i], ALLOW);
  /* Only when we make it for a warm process. */
  when_is(PR_SET_DUMPABLE, ASK);
  otherwise(FAIL(EINVAL));

  /* A datagram socket can send to any address, even one of a pair. */
  rule(SYS_socketpair);
  load(LOW(0));
  when(BPF_JGT, AF_UNIX, FAIL(EACCES));
  load(LOW(1));
  keep_bits(~(SOCK_CLOEXEC | SOCK_NONBLOCK));
  when_is(SOCK_STREAM, ALLOW);
  when_is(SOCK_SEQPACKET, ALLOW);
  otherwise(FAIL(EACCES));
}

static void install(void) {
  /* Without the flag, kernels before 5.16 turn off some speculation, which slows programs down. */
  struct sock_fprog filter = {length, program};
  if (trusted_call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter, 0, 0) != 0)
    die("cannot install a seccomp filter");
  length = 0;
}

static void start_filter(unsigned for_other_arch) {
  load(offsetof(struct seccomp_data, arch));
  emit(BPF_JMP | BPF_JEQ | BPF_K, OUR_ARCH, 1, 0);
  answer(for_other_arch);
  load(offsetof(struct seccomp_data, nr));
}

/* For the child. It adds stops at calls that an ordinary run makes at full speed. */
void install_hosting_filter(Mechanism mechanism) {
  start_filter(ALLOW);
  when_is(SYS_ptrace, ASK);
  when_is(SYS_sched_getaffinity, ASK);
  rule(SYS_wait4);
  load(LOW(2));
  when_is(__WALL, ASK);
  otherwise(ALLOW);
  for (size_t i = 0; mechanism == LANDLOCK && i < COUNT(REDIRECTED); i++) {
    rule(REDIRECTED[i].number);
    if (REDIRECTED[i].opens) {
      load(LOW(REDIRECTED[i].paths[0] + 1));
      when_has(O_DIRECTORY, ALLOW);
      /* Most of a build's opens are gcc's, for headers. grep has the same flags, but not such low addresses. */
      emit(BPF_JMP | BPF_JEQ | BPF_K, O_RDONLY | O_NOCTTY, 0, 3);
      load(HIGH(REDIRECTED[i].paths[0]));
      when_is(0, ALLOW);
    }
    otherwise(ASK);
  }
  answer(ALLOW);
  install();
}

/* `landlock_abi` is 0 for the other mechanisms. */
void install_filter(Mechanism mechanism, int landlock_abi) {
  if (getrandom(&pass, sizeof pass, 0) != sizeof pass) die("cannot get random bytes");
  /* It also stands where clone takes a pointer, so it must not be an address of ours. */
  pass |= 0x8080UL << 48;
  start_filter(mechanism == LIMITS ? ALLOW : FAIL(ENOSYS));
  add_measuring_rules();
  if (mechanism == LIMITS) {
    answer(ALLOW);
  } else {
    for (size_t i = 0; i < COUNT(ALLOWED_CALLS); i++) when_is(ALLOWED_CALLS[i], ALLOW);
    add_file_rules(mechanism, landlock_abi);
    add_process_rules();
    allow_with_pass(5);
    /* Whether any other call is refused depends on the kind of run. */
    answer(ASK);
  }
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) die("cannot install a seccomp filter");
  install();
}
