/* What Node and the supervisor say to each other. The other side is ../protocol.ts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MAX_WORDS 4096

/* Sent as a header of doubles, then strings that each start with a tag letter, then standard input. */
typedef struct {
  double cpu_ms, wall_ms;
  long long memory_bytes, output_bytes;
  /* These lists end with NULL. `env` has room for two more. */
  char *argv[MAX_WORDS + 1], *env[MAX_WORDS + 3], *readable[MAX_WORDS + 1];
  /* Pairs, ending with NULL: a name in the work folder, then the path that it is copied from, or to. */
  char *given[MAX_WORDS + 1], *wanted[MAX_WORDS + 1];
  /* NULL, or standard input is typed (keyboard.h): by word if this holds "w", and with closing Enters if "e". */
  const char *keyboard;
  /* Run a copy of a warm process, or nothing: see main.c. */
  bool warm;
  /* These may be NULL. */
  const char *work_dir, *stdin_path, *spool_path;
  /* Where to list the calls that are refused; NULL for a run that is not watched. */
  const char *refusals_path;
  /* In an interaction: the named pipes from and to the other program. */
  const char *listen_path, *speak_path;
  /* How much of our standard input, from here on, is the program's. */
  long long stdin_bytes;
  /* The size of the given files, which is not the program's own use of memory. */
  long long given_bytes;
} Request;

typedef enum { END_EXIT, END_SIGNAL, END_CPU, END_WALL, END_MEMORY, END_OUTPUT, NOTICE_SLOW } End;

/* Followed by the waits (a double each), by standard error, and by standard output unless that was spooled. */
typedef struct {
  double end, code, wall_ms, cpu_ms, memory_kib, waited_ms, ended_at_ms, stdout_bytes, spooled, stderr_bytes;
  /* A warm run was asked for, and was made to its end. */
  double warm;
  double waits, closing_from;
} Reply;

/* False once Node has hung up. */
bool read_request(Request *request);
/* Copies the next bytes of our standard input to `fd`, or skips them if that is -1. */
void receive_input(int fd, long long bytes);
/* Adds to what Node will be sent. */
void post(const void *bytes, size_t size);
void send_posted(void);
/* Ends a reply. While there is work in hand, a few are sent together, to wake Node less often. */
void finish_reply(void);
/*
 * Tells Node that this run is slow. That cancels every request sent before Node hears it, so that none
 * waits here while another supervisor is free.
 */
void announce_slow(void);
/* Whether we can send without waiting, as we must while a program runs. */
bool node_is_listening(void);
