// The functions that Visual Studio tells beginners to use, such as scanf_s.
#ifndef VERDICT_VISUAL_STUDIO
#define VERDICT_VISUAL_STUDIO
#pragma GCC system_header
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define VERDICT_LOCAL static __attribute__((unused))
#define VERDICT_EIGHT(p) (p)[0], (p)[1], (p)[2], (p)[3], (p)[4], (p)[5], (p)[6], (p)[7]
#define VERDICT_TARGETS(p) VERDICT_EIGHT(p), VERDICT_EIGHT(p + 8), VERDICT_EIGHT(p + 16), VERDICT_EIGHT(p + 24)

// Reads from the file, or else from the text. A size follows the target of each %c, %s and %[, and is not checked.
VERDICT_LOCAL int verdict_scan(FILE *file, const char *text, const char *format, ...) {
  void *targets[32] = {0};
  int count = 0;
  const char *at = format;
  va_list rest;
  va_start(rest, format);
  while (count < 32 && (at = strchr(at, '%')) != NULL) {
    int is_stored = at[1] != '*' && at[1] != '%';
    at += 1 + strspn(at + 1, "*0123456789hlLjzt");
    if (*at == '\0') break;
    if (is_stored) targets[count++] = va_arg(rest, void *);
    if (is_stored && strchr("cs[", *at)) (void)va_arg(rest, unsigned);
    if (*at == '[') {
      at += at[1] == '^' ? 2 : 1;
      if (*at == '\0' || (at = strchr(at + 1, ']')) == NULL) break;
    }
    at++;
  }
  va_end(rest);
  return file ? fscanf(file, format, VERDICT_TARGETS(targets)) : sscanf(text, format, VERDICT_TARGETS(targets));
}

VERDICT_LOCAL char *verdict_gets_s(char *line, size_t size) {
  size_t length = 0;
  int next;
  while ((next = getchar()) != EOF && next != '\n')
    if (length + 1 < size) line[length++] = (char)next;
  line[length] = '\0';
  return next == EOF && length == 0 ? NULL : line;
}

VERDICT_LOCAL int verdict_fopen_s(FILE **file, const char *path, const char *mode) {
  *file = fopen(path, mode);
  return *file ? 0 : errno;
}

VERDICT_LOCAL int verdict_strncpy_s(char *to, size_t size, const char *from, size_t most) {
  size_t length = 0;
  for (; length < most && length + 1 < size && from[length]; length++) to[length] = from[length];
  to[length] = '\0';
  return 0;
}

VERDICT_LOCAL int verdict_strcpy_s(char *to, size_t size, const char *from) {
  return verdict_strncpy_s(to, size, from, size);
}

VERDICT_LOCAL int verdict_strcat_s(char *to, size_t size, const char *from) {
  return verdict_strcpy_s(to + strlen(to), size - strlen(to), from);
}

VERDICT_LOCAL int verdict_sprintf_s(char *to, size_t size, const char *format, ...) {
  int length;
  va_list rest;
  va_start(rest, format);
  length = vsnprintf(to, size, format, rest);
  va_end(rest);
  return length;
}

// In C++, an array's size may be left out.
#ifdef __cplusplus
template <size_t N> char *verdict_gets_s(char (&line)[N]) { return verdict_gets_s(line, N); }
template <size_t N> int verdict_strcpy_s(char (&to)[N], const char *from) { return verdict_strcpy_s(to, N, from); }
template <size_t N> int verdict_strcat_s(char (&to)[N], const char *from) { return verdict_strcat_s(to, N, from); }
template <size_t N> int verdict_strncpy_s(char (&to)[N], const char *from, size_t most) {
  return verdict_strncpy_s(to, N, from, most);
}
template <size_t N, class... Rest> int verdict_sprintf_s(char (&to)[N], const char *format, Rest... rest) {
  return verdict_sprintf_s(to, N, format, rest...);
}
#endif
#endif
