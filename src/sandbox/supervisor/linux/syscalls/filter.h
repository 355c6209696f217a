/* The seccomp filter: which system calls a program may make, and which stop for calls.c to decide. */
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

typedef enum { LIMITS, NAMESPACES, LANDLOCK } Mechanism;

/*
 * Installing a filter is slow, so the supervisor installs one on itself, once, and programs inherit it.
 * It lets through a call that carries this random number in an unused argument. An exec clears both
 * registers and memory, so no program can learn it.
 */
extern unsigned long pass;
#define trusted_call(number, a, b, c, d, e) syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), pass)

/* `landlock_abi` is 0 for the other mechanisms. */
void install_filter(Mechanism mechanism, int landlock_abi);
