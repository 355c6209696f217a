// Makes a test's calls to a C or C++ submission, in the sandbox: see src/program/calls/protocol.ts.
// It is built once, and linked last. So its constructor runs after the submission's, and ends the program
// before the submission's own main can start.
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

#include "api.h"

struct verdict_member {
  const char *name;
  verdict_type *type;
  size_t offset;
  struct verdict_member *next;
  void *(*make_whole)(void *value);
};

#include "json.h"
#include "read-value.h"
#include "write-value.h"
#include "nodes.h"
#include "match.h"

// exceptions.cpp replaces these two, and leaks.c the next two.
__attribute__((weak)) void verdict_try(void (*step)(void)) { step(); }
__attribute__((weak)) void verdict_flush(void) {}
__attribute__((weak)) bool verdict_checks_leaks(void) { return false; }
__attribute__((weak)) void verdict_find_leaks(void) {}
__attribute__((weak)) int main(void) { return 1; }

static char mark[80];
static int output;
static Json steps, step;
static void (*test_code)(void);
static const char *test_reply;
// The call under way.
static Match match;
static void *slots[MAX_PARAMETERS];
static bool has_arguments;

// Students often define read and write, but not readv and writev.
static void transfer(ssize_t (*how)(int, const struct iovec *, int), int file, char *bytes, size_t length) {
  for (ssize_t done; length > 0; bytes += done, length -= done) {
    if ((done = how(file, &(struct iovec){bytes, length}, 1)) <= 0) _exit(1);
  }
}

// Before any of the submission's code can read standard input or replace standard output.
__attribute__((constructor(200))) static void read_request(void) {
  size_t at = 0, length = 0;
  mark[0] = '\n';
  while (at < sizeof mark - 2 && mark[at] != ' ') transfer(readv, 0, &mark[++at], 1);
  for (char digit; transfer(readv, 0, &digit, 1), digit != '\n';) length = length * 10 + digit - '0';
  transfer(readv, 0, (char *)(steps = kept(length + 1)), length);
  output = dup2(1, 100) < 0 ? 1 : 100;
}

static void send_reply(void) {
  verdict_flush();
  fflush(NULL);
  put("\n");
  transfer(writev, output, mark, length_of(mark));
  transfer(writev, output, reply.bytes, reply.length);
  reply.length = 0;
}

static verdict_type *new_type(verdict_type type) {
  verdict_type *copy = kept(sizeof type);
  return *copy = type, copy;
}

verdict_type *verdict_scalar(int code) { return new_type((verdict_type){code / 100, code % 100}); }

verdict_type *verdict_pointer(verdict_type *item, int is_const) {
  return new_type((verdict_type){VERDICT_POINTER, sizeof item, .item = item, .is_const = is_const});
}

verdict_type *verdict_array(verdict_type *item, size_t count) {
  return new_type((verdict_type){VERDICT_ARRAY, item->size * count, .item = item, .count = count});
}

void verdict_field(verdict_type *whole, const char *name, verdict_type *type, size_t offset) {
  struct verdict_member **end = &whole->fields;
  while (*end) end = &(*end)->next;
  *(*end = kept(sizeof **end)) = (struct verdict_member){name, type, offset};
  whole->count++;
}

void verdict_constructor(verdict_type *whole, void *(*from)(void *)) {
  struct verdict_member *last = whole->fields;
  while (last->next) last = last->next;
  if (!last->make_whole) last->make_whole = from;
}

void verdict_function(int kind, const char *name, const char *owner, const char *signature, unsigned long lengths,
                      void (*call)(void **, void *)) {
  Function *function = kept(sizeof *function);
  *function = (Function){kind, 0, name, owner, signature, lengths, call};
  last_function = *(last_function ? &last_function->next : &functions) = function;
}

void verdict_uncallable(int kind, const char *name, const char *owner, const char *signature, unsigned long lengths) {
  verdict_function(kind, name, owner, signature, lengths, NULL);
  last_function->is_uncallable = true;
}

void verdict_parameter(verdict_type *type, const char *type_name, int is_reference) {
  if (last_function->count == MAX_PARAMETERS) last_function->call = NULL;
  else last_function->parameters[last_function->count++] = (struct Parameter){type, type_name, is_reference};
}

void verdict_keep(const void *bytes, size_t size) {
  for (char *copy = verdict_checks_leaks() ? kept(size) : NULL; copy && size--;)
    copy[size] = ((const char *)bytes)[size];
}

void verdict_made(void *object, void (*drop)(void *)) {
  struct Made *each = kept(sizeof *each);
  *each = (struct Made){text_of(member(step, "as")), match.function->owner, object, drop, made};
  made = each;
}

// A pointer is an array where its length comes back through a parameter, or where it is one of the arguments.
void verdict_return(verdict_type *type, const char *type_name, const void *value) {
  Json like = NULL;
  if (type->kind == VERDICT_POINTER || !type->make) verdict_keep(value, type->size);
  for (int i = 0; match.function && i < match.function->count && type->kind == VERDICT_POINTER && *(void **)value;
       i++) {
    verdict_type *given = match.function->parameters[i].type;
    if (given->kind != VERDICT_POINTER) continue;
    if (match.args[i] && *(void **)slots[i] == *(void **)value && type->item->kind != VERDICT_STRUCT)
      like = match.args[i];
    if (match.args[i]) continue;
    void *length = *(void **)slots[i];
    type = verdict_array(type->item, given->item->size == 8 ? *(uint64_t *)length : *(uint32_t *)length);
    value = *(void **)value, like = NULL;
  }
  put("\"type\":"), put_declared(type, type_name), put(",\"returns\":"), write_guarded(type, value, like), put(",");
}

// After the type of each argument come two more texts. The first has a word for each parameter: "_" for an
// argument, a length, or "&" for where the length of the result goes. The second is the class.
static void put_types(void) {
  Function *function = match.function;
  for (int i = 0; i < function->count; i++) {
    if (match.args[i]) put_comma(), put_declared(function->parameters[i].type, function->parameters[i].type_name);
  }
  put_comma(), put("\"");
  for (int i = 0; i < function->count; i++) {
    if (match.args[i]) put("_");
    else if (is_integer(function->parameters[i].type)) put_integer(match.lengths[i]);
    else put("&");
    put(" ");
  }
  put("\","), put_text(function->owner);
}

static void make_call(void) {
  struct Made *self = member(step, "on") ? made : NULL;
  for (char *on = self ? text_of(member(step, "on")) : NULL; self && !same(self->variable, on);) self = self->next;
  match = best_match(step, self ? self->owner : NULL);
  if (!match.function) put_mismatch(step, self ? self->owner : NULL), send_reply(), _exit(0);
  struct Parameter *parameters = match.function->parameters;
  for (int i = 0; i < match.function->count; i++) {
    verdict_type *type = parameters[i].type;
    slots[i] = make(type, -1);
    verdict_keep(&slots[i], sizeof slots[i]);
    if (type->kind == VERDICT_POINTER)
      read_pointer(type, match.args[i] ? match.args[i] : "0", slots[i], SPARE_BYTES + (skip(step) - step));
    else if (match.args[i]) read_value(type, match.args[i], slots[i]);
    else store_integer(type->size, match.lengths[i], slots[i]);
  }
  put("{\"begin\":["), put_types(), put("]}"), send_reply();
  put("{");
  match.function->call(slots, self ? self->object : NULL);
  put("\"args\":[");
  for (int i = 0; i < match.function->count; i++) {
    verdict_type *type = parameters[i].type;
    if (!match.args[i]) continue;
    put_comma();
    bool is_pointer = type->kind == VERDICT_POINTER;
    if (parameters[i].is_reference || (is_pointer && !type->is_const)) write_guarded(type, slots[i], match.args[i]);
    else put_json(match.args[i]);
  }
  put("]}"), send_reply();
}

void verdict_test(void (*code)(void), const char *json) { test_code = code, test_reply = json; }
void verdict_begin(void) { put("{\"begin\":[]}"), send_reply(), put("{"); }

void verdict_argument(verdict_type *type, const char *variable, const void *value) {
  put(has_arguments ? "," : "\"args\":["), has_arguments = true;
  int kind = !type ? 0 : type->kind == VERDICT_POINTER ? type->item->kind : type->kind;
  if (type && type->kind == VERDICT_STRUCT) return write_made(variable, type, value);
  !type                                              ? put("null")
  : kind == VERDICT_STRUCT || kind == VERDICT_OPAQUE ? put_tagged("made", variable)
                                                     : write_guarded(type, value, NULL);
}

void verdict_end(void) { put(has_arguments ? "]}" : "\"args\":[]}"), send_reply(); }

void verdict_raised(const char *const *classes, int count, const char *message) {
  reply.length = 0;
  put("{\"raises\":[");
  for (int i = 0; i < count; i++) put_comma(), put_text(classes[i]);
  put("],\"message\":"), put_string(message, 500), put("}"), send_reply();
  _exit(0);
}

__attribute__((constructor)) static void run_steps(void) {
  put("{\"loaded\":[]}"), send_reply();
  if (test_reply) put(test_reply), send_reply(), _exit(0);
  for (step = first(steps); step; step = next(step)) verdict_try(test_code ? test_code : make_call);
  for (; made && verdict_checks_leaks(); made = made->next) made->drop(made->object), made->object = NULL;
  verdict_find_leaks();
  _exit(0);
}
