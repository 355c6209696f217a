/* The part of platform.h that is about warm runs. */

static Warm *chosen;
static int sockets[2];

/* Under Landlock a copy would share its snapshot's rules, which name one work folder and one /proc/self. */
bool can_run_warm(const Request *request) {
  return HAS_SNAPSHOTS && has_views() && !request->work_dir && !request->keyboard && !request->listen_path;
}

bool choose_warm(const Request *request) { return (chosen = find_warm(request, view_number())) != NULL; }

void spawn_to_mark(int (*child)(void *), void *argument) {
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 || fcntl(sockets[1], F_SETFD, 0) != 0)
    die("cannot make a socket pair");
  /* So that runs keep the low ids. */
  set_last_process_id("30000");
  spawn(child, argument);
  close(sockets[1]);
  hold_at_mark();
}

/* Copies would share any other open file. */
static bool holds_only_its_streams(pid_t id) {
  DIR *files = open_descriptors(id);
  if (!files) return false;
  int count = 0;
  for (struct dirent *file; (file = readdir(files));) count += file->d_name[0] != '.';
  closedir(files);
  return count == 4;
}

bool keep_warm(const Request *request, Usage *usage, bool is_silent) {
  set_last_process_id("1");
  pid_t id = tasks[0].id;
  if (!is_silent || !is_held_at_mark() || shared_bytes > 0 || !view_is_untouched() || !holds_only_its_streams(id)) {
    close(sockets[0]);
    return false;
  }
  sample_run(request, usage);
  Snapshot snapshot = {.id = id, .our_socket = sockets[0], .its_socket = sockets[1]};
  take_snapshot(&snapshot);
  chosen = add_warm(request, view_number(), snapshot);
  chosen->cpu_ms = usage->cpu_ms;
  chosen->peak_bytes = usage->peak_bytes;
  return true;
}

void prepare_copy(const Request *request) {
  if (request->given[0] || request->wanted[0]) cover_work_folder();
}

double spawn_copy(const int streams[3], Usage *usage) {
  start_tracing_copy(start_copy(&chosen->snapshot, streams, work_folder_is_covered()), chosen->cpu_ms);
  usage->peak_bytes = chosen->peak_bytes;
  return chosen->cpu_ms;
}

/* With a covered work folder, /tmp has room of its own, which in a fresh run the two share. */
bool copy_ran_as_fresh(void) { return !was_held() && (!work_folder_is_covered() || view_is_untouched()); }
