/* The warm processes that this supervisor keeps. Each is a snapshot of one command in one view. */

typedef struct {
  /* Its id is 0 if this entry is free. */
  Snapshot snapshot;
  /* All that its start depended on. */
  char *key;
  unsigned long view, last_use;
  /* What its start took, which counts for each copy. */
  double cpu_ms;
  long long peak_bytes;
} Warm;

/* The same number is in ../../queue.ts. */
#define KEPT_WARM 6

static Warm kept[KEPT_WARM];
static unsigned long warm_uses;

static char *command_key(const Request *request) {
  char *key;
  size_t size;
  FILE *text = open_memstream(&key, &size);
  if (!text) die("cannot allocate memory");
  /* The memory limit is also the size of the stack. */
  fprintf(text, "%lld", request->memory_bytes);
  for (char *const *word = request->argv; *word; word++) fprintf(text, " a%zu %s", strlen(*word), *word);
  for (char *const *word = request->env; *word; word++) fprintf(text, " e%zu %s", strlen(*word), *word);
  if (fclose(text) != 0) die("cannot allocate memory");
  return key;
}

static void drop(Warm *warm) {
  pid_t id = warm->snapshot.id;
  if (!id) return;
  trusted_call(SYS_kill, id, SIGKILL, 0, 0, 0);
  if (waitpid(id, NULL, __WALL) != id) die("cannot wait for a warm process");
  close(warm->snapshot.our_socket);
  free(warm->key);
  *warm = (Warm){0};
}

/* NULL if there is none for this request in this view. */
Warm *find_warm(const Request *request, unsigned long view) {
  char *key = command_key(request);
  Warm *found = NULL;
  for (Warm *warm = kept; warm < kept + KEPT_WARM; warm++) {
    if (warm->snapshot.id && warm->view == view && strcmp(warm->key, key) == 0) found = warm;
  }
  free(key);
  if (found) found->last_use = ++warm_uses;
  return found;
}

/* Takes the place of the one that was used longest ago. */
Warm *add_warm(const Request *request, unsigned long view, Snapshot snapshot) {
  Warm *stalest = kept;
  for (Warm *warm = kept; warm < kept + KEPT_WARM; warm++) {
    if (warm->last_use < stalest->last_use) stalest = warm;
  }
  drop(stalest);
  *stalest = (Warm){.snapshot = snapshot, .key = command_key(request), .view = view, .last_use = ++warm_uses};
  return stalest;
}

bool any_warm(void) {
  for (Warm *warm = kept; warm < kept + KEPT_WARM; warm++) {
    if (warm->snapshot.id) return true;
  }
  return false;
}

/* Ends a warm process. False if the id is not that of one. */
bool drop_warm(pid_t id) {
  for (Warm *warm = kept; warm < kept + KEPT_WARM; warm++) {
    if (warm->snapshot.id != id) continue;
    drop(warm);
    return true;
  }
  return false;
}

void drop_warm_in(unsigned long view) {
  for (Warm *warm = kept; warm < kept + KEPT_WARM; warm++) {
    if (warm->view == view) drop(warm);
  }
}

void drop_all_warm(void) {
  for (Warm *warm = kept; warm < kept + KEPT_WARM; warm++) drop(warm);
}
