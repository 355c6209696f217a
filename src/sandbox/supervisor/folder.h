/* A work folder on disk. A program controls all that is in it, so no link in it is ever followed. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

#define MAX_FILES 10000

/* A folder as it was before any program had it. */
typedef struct stat Stamp;

void stamp_folder(const char *path, Stamp *stamp);
bool is_untouched(const char *path, const Stamp *stamp);

/* Makes the folder that serves runs with no `work_dir`, and returns its path. */
const char *open_work_folder(const char *scratch);
/* Makes it new again, if a program has touched it. */
void renew_work_folder(void);

/* The space taken below a folder. More than any limit if it is too deep or crowded to measure. */
long long folder_bytes(const char *path);
