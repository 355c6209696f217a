/* Adds up the memory that a run holds just now, in all its processes. */
#pragma once

/* `file_bytes` is what its files take. */
long long run_memory_bytes(long long file_bytes);
/* What it holds only through open descriptors: pipes, sockets, and deleted files on the disk of `folder`. */
long long held_open_bytes(const char *folder);
