/*
 * The supervisor runs programs under limits, one at a time, and measures them. Node starts one for each
 * job, and it stays for as long as its standard input is open.
 *
 *   node ── requests ──▶ supervisor ── starts and traces ──▶ program ──▶ its children and threads
 *        ◀── replies ───            ◀── stdout and stderr ──
 *
 * Node cannot do this itself: it can neither set a child's limits nor read its CPU time, and its children
 * inherit its peak memory. They inherit ours too, so no large input or output is ever held here.
 *
 * What is slow happens once: namespaces, the seccomp filter, the mounts that a program sees. A run then
 * costs one vfork. On Linux every process and thread of a run is traced. Tracing stops none of its ordinary
 * system calls; it tells us of each birth and death, so we can count tasks, add up their time and memory,
 * and end them all. If we die, the kernel ends them.
 *
 * With namespaces there is one more process, which only waits: a new PID namespace holds the children of
 * its maker, so the supervisor proper is that one's child, and the namespace's init.
 *
 * A warm run saves an interpreter's start. The interpreter is started once, with no input, and is stopped for
 * good at its mark: a system call that it makes before any of the submission's code. Each warm run is a fork
 * of it that we make, with new streams, and is traced and limited as any other run. See linux/warm/snapshot.c.
 *
 * A hosting run is a test command with compilers and workers of its own. See linux/hosting/ for what it gets.
 *
 * An interactive problem takes two supervisors, joined by two named pipes.
 *
 * Any failure of ours is a message on standard error and an exit. Node starts another supervisor.
 *
 * It is compiled as one unit, which takes a third of the time. So only this file and linux/platform.c include
 * anything. A file may use all that comes before it, except what is static, and no two may define one name.
 *
 * Usage: supervisor MECHANISM SCRATCH-FOLDER [SYSTEM-PATH...]
 */
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "system.c"
#include "protocol.c"
#include "platform.h"
#include "folder.c"
#include "files.c"
#ifdef PORTABLE
#include "portable.c"
#else
#include "linux/platform.c"
#endif
#include "streams.h"
#include "keyboard.c"
#include "streams.c"
#include "run.c"

int main(int argc, char **argv) {
  /* With no arguments it is the trivial program with which Node tries a mechanism. */
  if (argc < 3) _exit(0);
  prepare_failure();
  if (chdir(argv[2]) != 0) die("cannot enter %s", argv[2]);
  platform_open(argv[1], argv[2], argv + 3);
  catch_signals();

  static Request request;
  while (read_request(&request)) run(&request);
  _exit(0);
}
