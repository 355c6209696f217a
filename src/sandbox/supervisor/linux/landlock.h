/* Keeps a program to its own files where there are no namespaces. */
#pragma once

#include "../protocol.h"

/* Returns the version of Landlock that the kernel has. */
int open_landlock(char **system_paths);
/* For the child, once it has its streams. */
void enter_landlock(const Request *request, const char *work_folder);
