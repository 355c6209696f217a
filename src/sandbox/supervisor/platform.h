/* All that differs between systems. linux/ implements it with isolation, and portable.c without. */

/* The most that a program's own work folder holds, and the largest file that it may write there. */
#define WORK_FOLDER_BYTES (256LL << 20)
/* The same for a `work_dir`. A compiler may write a precompiled header. */
#define WORK_DIR_BYTES (1024 * MIB)
/* What follows a hosting run's TMPDIR in its HOME. */
#define HOME_IN_TEMPORARY "/.home"

/* What a run has used so far, all its processes together. */
typedef struct {
  double cpu_ms;
  /* The longest that any one thread was ready to run but had no core. */
  double waited_ms;
  long long peak_bytes;
  /* The kernel refused it memory, which explains a crash. */
  bool refused_memory;
  /* Something outside the run killed a part of it, such as the kernel when the machine's memory is full. */
  bool killed_from_outside;
  /* The main process's, as from waitpid. */
  int status;
} Usage;

void platform_open(const char *mechanism, const char *scratch, char **system_paths);

/* An empty file with no name. */
int open_anonymous_file(void);
/* Trades an anonymous file for one that is read from its start, and cannot be changed. */
int seal_input(int fd);
int change_mode(int folder, const char *name, mode_t mode);
int change_times(const char *path, const struct timespec times[2]);

/* Readies the surroundings of a run. Returns its work folder, as the program will name it. */
const char *prepare_run(const Request *request);
/* The same folder, as we name it. */
const char *reach_work_folder(const Request *request);
/* A hosting run's temporary folder, as the program will name it. */
const char *hosted_temporary_folder(void);
/* Whether a program that ignores TMPDIR can write in /tmp. */
bool offers_tmp(void);
/* Starts a process that calls `child`, which must not return. */
void spawn(int (*child)(void *), void *argument);
/* The child's last step before its exec. */
void confine(const Request *request);
/* Deals with what has happened since `wake_fd` was last read. True once the main process has ended. */
bool follow_run(Usage *usage);
void sample_run(const Request *request, Usage *usage);
/* Whether all of the run's threads are asleep, and one of them may be waiting for input. */
bool run_is_waiting(void);
/* Whether any of the run's processes still has this pipe open. True where that cannot be told. */
bool run_holds(int fd);
/* Kills what is left, and completes the figures. */
void end_run(Usage *usage);
/* Removes what the program left behind. A hosting run's `work_dir` is left fit for Node to read and remove. */
void tidy_run(const Request *request);

/* Warm runs: see main.c. The others are called only after this has said yes, and after `prepare_run`. */
bool can_run_warm(const Request *request);
/* Whether a warm process for this request is kept. */
bool choose_warm(const Request *request);
/* As `spawn`, but `follow_run` is also true once the program has come to its mark. */
void spawn_to_mark(int (*child)(void *), void *argument);
/* Keeps and chooses that program. False if it is not fit to be copied; `end_run` must then follow. */
bool keep_warm(const Request *request, Usage *usage, bool is_silent);
/* Before the run's files are given. */
void prepare_copy(const Request *request);
/* Starts a copy of the chosen process. Returns how long that one's start took. */
double spawn_copy(const int streams[3], Usage *usage);
/* After `end_run`: false if the copy was stopped early, or could do what a fresh run cannot. */
bool copy_ran_as_fresh(void);
