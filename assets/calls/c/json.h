// Reads the request in place, where a value is a pointer to its JSON, and collects the text of a reply.
// A submission may define its own strlen or strcmp, rightly or not, so none of string.h is used.
typedef const char *Json;

static size_t length_of(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

static bool starts(const char *text, const char *start) {
  while (*start && *text == *start) text++, start++;
  return !*start;
}

static bool same(const char *a, const char *b) { return starts(a, b) && starts(b, a); }

static void *zeroed(size_t size) {
  void *block = calloc(1, size);
  if (!block && size) abort();
  return block;
}

// Memory that is never freed, and stays reachable for the leak check.
static void *kept(size_t size) {
  static void *volatile last;
  void **block = zeroed(size + 16);
  *block = last;
  last = block;
  return (char *)block + 16;
}

static Json skip(Json at) {
  for (int depth = 0;; at++) {
    if (depth == 0 && (*at == ',' || *at == ':' || *at == ']' || *at == '}' || !*at)) return at;
    if (*at == '"') {
      while (*++at != '"') at += *at == '\\';
    }
    depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
  }
}

static bool is_same_json(Json a, Json b) {
  for (Json end = skip(a); a < end;) {
    if (*a++ != *b++) return false;
  }
  return true;
}

static Json first(Json list) { return list[1] == ']' ? NULL : list + 1; }
static Json next(Json item) { return *(item = skip(item)) == ',' ? item + 1 : NULL; }
#define EACH(item, list) for (Json item = first(list); item; item = next(item))

static size_t count_of(Json list) {
  size_t count = 0;
  EACH(item, list) count++;
  return count;
}

static Json member(Json object, const char *key) {
  for (Json at = *object == '{' ? object + 1 : NULL; at; at = next(skip(at) + 1)) {
    if (starts(at + 1, key) && at[1 + length_of(key)] == '"') return skip(at) + 1;
  }
  return NULL;
}

// The items of any collection. Those of a map or an object are pairs.
static Json items_of(Json value) {
  static const char *const TAGS[] = {"tuple", "set", "map", "fields"};
  for (int i = 0; i < 4 && value && *value == '{'; i++) {
    if (member(value, TAGS[i])) return member(value, TAGS[i]);
  }
  return value && *value == '[' ? value : NULL;
}

// The items that a pointer may point to the first of. A map or an object is one struct.
static Json array_of(Json value) {
  return value && !member(value, "map") && !member(value, "fields") ? items_of(value) : NULL;
}

static unsigned hex_at(Json at) {
  unsigned code = 0;
  for (int i = 0; i < 4; i++) code = code * 16 + (at[i] <= '9' ? at[i] - '0' : at[i] - 'a' + 10);
  return code;
}

// The length of a string in UTF-8. It is written to `out` too, unless that is null.
static size_t decode(Json at, char *out) {
  size_t length = 0;
  for (at++; *at != '"'; at++) {
    unsigned code = *at;
    if (code == '\\') {
      code = *++at;
      code = code == 'n'   ? '\n'
             : code == 't' ? '\t'
             : code == 'r' ? '\r'
             : code == 'b' ? '\b'
             : code == 'f' ? '\f'
                           : code;
      if (*at == 'u') code = hex_at(at + 1), at += 4;
      if (code >> 10 == 0x36 && starts(at + 1, "\\ud"))
        code = 0x10000 + ((code & 1023) << 10) + (hex_at(at + 3) & 1023), at += 6;
    }
    int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    for (int i = more; i >= 0; i--, length++) {
      if (out) out[length] = i < more ? 0x80 | (code >> 6 * i & 63) : (more ? 0xff80 >> more : 0) | code >> 6 * i;
    }
  }
  return length;
}

static char *text_of(Json string) {
  char *text = kept(decode(string, NULL) + 1);
  decode(string, text);
  return text;
}

static struct {
  char *bytes;
  size_t length, room;
} reply;

static void put_char(char letter) {
  if (reply.length == reply.room && !(reply.bytes = realloc(reply.bytes, reply.room = 2 * reply.room + 4096))) abort();
  reply.bytes[reply.length++] = letter;
}

static void put(const char *text) {
  while (*text) put_char(*text++);
}

static void put_json(Json value) {
  for (Json end = skip(value); value < end;) put_char(*value++);
}

static void put_integer(unsigned long long number) {
  if (number > 9) put_integer(number / 10);
  put_char('0' + number % 10);
}

static void put_escaped(unsigned char letter, bool is_utf8) {
  if (letter >= ' ' && letter != '"' && letter != '\\' && (is_utf8 || letter < 128)) return put_char(letter);
  put("\\u00");
  put_char("0123456789abcdef"[letter / 16]);
  put_char("0123456789abcdef"[letter % 16]);
}

static void put_string(const char *text, size_t most) {
  put_char('"');
  for (size_t i = 0; i < most && text[i]; i++) put_escaped(text[i], true);
  put_char('"');
}

static void put_text(const char *text) { put_string(text, -1); }

// Starts the next item of a list.
static void put_comma(void) {
  if (reply.bytes[reply.length - 1] != '[') put_char(',');
}

// C++ names a type inside a function's name: "name_of() [with T = int]".
static void put_type_name(const char *name) {
  const char *at = name;
  while (*at && !starts(at, "T = ")) at++;
  *at ? put_string(at + 4, length_of(at + 4) - 1) : put_text(name);
}
