// Finds leaks in a program that is built with AddressSanitizer. Its own leak checker traces the process, which
// cannot be done under our supervisor. The rule is the same: when the program ends, a block has leaked if no
// pointer leads to it from a global variable, or from the stack of a program that called exit.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
size_t __asan_get_alloc_stack(void *block, void **frames, size_t most, int *thread);
void __sanitizer_symbolize_pc(void *pc, const char *format, char *out, size_t size);
int __real_main(int, char **, char **);
extern void *__libc_stack_end;

#define MAX_FRAMES 30

typedef struct {
  uintptr_t start;
  // `order` counts allocations from 1, and is 0 once the block has been reached.
  size_t size, order;
} Block;

// A hash table of the blocks in use; for the check, a sorted list of them. It is in memory that is not searched.
static Block *blocks;
static size_t room, count, allocations, *pending, pending_count;
static bool is_tracking, is_locked, main_has_returned;
static pid_t process;

static void *mapped(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) abort();
  return memory;
}

static Block *slot_of(uintptr_t start) {
  size_t at = start * 0x9e3779b97f4a7c15ULL >> 32 & (room - 1);
  while (blocks[at].start && blocks[at].start != start) at = (at + 1) & (room - 1);
  return &blocks[at];
}

static void on_malloc(const volatile void *start, size_t size) {
  while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) {}
  if (is_tracking && 2 * count >= room) {
    Block *old = blocks;
    size_t old_room = room;
    blocks = mapped((room = room ? 2 * room : 1024) * sizeof(Block));
    for (size_t i = 0; i < old_room; i++) *slot_of(old[i].start) = old[i];
    if (old) munmap(old, old_room * sizeof(Block));
  }
  if (is_tracking) *slot_of((uintptr_t)start) = (Block){(uintptr_t)start, size, ++allocations}, count++;
  __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

static void on_free(const volatile void *start) {
  while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) {}
  Block *slot = is_tracking && room ? slot_of((uintptr_t)start) : NULL;
  if (slot && slot->start) {
    slot->start = 0, count--;
    // Those that follow may have been pushed past this slot.
    for (size_t at = (slot - blocks + 1) & (room - 1); blocks[at].start; at = (at + 1) & (room - 1)) {
      Block moved = blocks[at];
      blocks[at].start = 0;
      *slot_of(moved.start) = moved;
    }
  }
  __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

// Not in a tool that a Makefile builds and runs.
__attribute__((constructor(101))) static void start_tracking(void) {
  process = getpid();
  is_tracking = getenv("VERDICT_LEAKS") && __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

static void reach(uintptr_t pointer) {
  size_t low = 0, high = count;
  while (high - low > 1) *(blocks[(low + high) / 2].start <= pointer ? &low : &high) = (low + high) / 2;
  Block *block = &blocks[low];
  if (block->order && pointer >= block->start && pointer <= block->start + block->size)
    block->order = 0, pending[pending_count++] = low;
}

static void search(uintptr_t start, size_t size) {
  for (uintptr_t at = (start + 7) & -8; at + 8 <= start + size; at += 8) {
    if (*(uintptr_t *)at >= blocks[0].start) reach(*(uintptr_t *)at);
  }
}

static int search_globals(struct dl_phdr_info *library, size_t size, void *state) {
  for (const ElfW(Phdr) *part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum; part++) {
    if (part->p_type == PT_LOAD && part->p_flags & PF_W) search(library->dlpi_addr + part->p_vaddr, part->p_memsz);
    if (part->p_type == PT_TLS && library->dlpi_tls_data) search((uintptr_t)library->dlpi_tls_data, part->p_memsz);
  }
  return 0;
}

static int by_start(const void *a, const void *b) { return ((Block *)a)->start < ((Block *)b)->start ? -1 : 1; }

// The loader keeps a block for each thread, where we do not search.
static bool is_loaders(Block *block) {
  void *frames[2];
  Dl_info caller;
  int thread;
  return __asan_get_alloc_stack((void *)block->start, frames, 2, &thread) == 2 && dladdr(frames[1], &caller) &&
         (uintptr_t)caller.dli_fbase == getauxval(AT_BASE);
}

static void report(Block *first, size_t bytes) {
  void *frames[MAX_FRAMES];
  int thread;
  fflush(NULL);
  dprintf(2, "\nERROR: leak check: %zu byte%s never freed. The first block was allocated here:\n", bytes,
          bytes == 1 ? " was" : "s were");
  size_t depth = __asan_get_alloc_stack((void *)first->start, frames, MAX_FRAMES, &thread);
  for (size_t i = 0; i < depth; i++) {
    char place[1024];
    __sanitizer_symbolize_pc(frames[i], "%F %L", place, sizeof place);
    dprintf(2, "    #%zu %p %s\n", i, frames[i], place);
  }
  signal(SIGABRT, SIG_DFL);
  abort();
}

static void find_leaks(void *stack) {
  struct stat threads;
  // Another thread's stack cannot be searched while it runs.
  if (!is_tracking || getpid() != process || (stat("/proc/self/task", &threads) == 0 && threads.st_nlink > 3)) return;
  is_tracking = false;
  if (count == 0) return;
  for (size_t i = 0, filled = 0; i < room; i++) {
    if (blocks[i].start) blocks[filled++] = blocks[i];
  }
  qsort(blocks, count, sizeof(Block), by_start);
  pending = mapped(count * sizeof *pending);
  dl_iterate_phdr(search_globals, NULL);
  if (stack && gettid() != process) return;
  if (stack) search((uintptr_t)stack, (char *)__libc_stack_end - (char *)stack);
  while (pending_count > 0) {
    Block *block = &blocks[pending[--pending_count]];
    search(block->start, block->size);
  }
  Block *first = NULL;
  size_t bytes = 0;
  for (Block *block = blocks; block < blocks + count; block++) {
    if (!block->order || (block->size < 4096 && (!first || block->order < first->order) && is_loaders(block))) continue;
    bytes += block->size;
    if (!first || block->order < first->order) first = block;
  }
  if (first) report(first, bytes);
}

int __wrap_main(int argc, char **argv, char **environment) {
  int code = __real_main(argc, argv, environment);
  main_has_returned = true;
  return code;
}

__attribute__((destructor(101))) static void at_exit(void) {
  // Puts the registers on the stack.
  __builtin_unwind_init();
  volatile char top;
  find_leaks(main_has_returned ? NULL : (void *)&top);
}

// For the call harness, which ends the program itself.
bool verdict_checks_leaks(void) { return true; }
void verdict_find_leaks(void) { find_leaks(NULL); }
