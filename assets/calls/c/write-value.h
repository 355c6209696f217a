// Writes a value of the submission's as JSON: see src/program/calls/value.ts.
// A pointer does not say how many items it points to, so `like` is the value that it was made from, if any.
#define MAX_DEPTH 500
#define MAX_ITEMS 3000000
#define MAX_SAFE 9007199254740991ULL

// The objects that the test made.
static struct Made {
  const char *variable, *owner;
  void *object, (*drop)(void *);
  struct Made *next;
} *made;

static struct Level {
  verdict_type *type;
  const void *value;
} levels[MAX_DEPTH];
static int depth;
static long items_left;
static sigjmp_buf escape;
static const char *volatile why_opaque;

static void write_value(verdict_type *type, const char *value, Json like);
static bool write_nodes(verdict_type *pointer, const char *first);
static void wipe_queue(void);

static void give_up(const char *why) {
  why_opaque = why;
  siglongjmp(escape, 1);
}

static void on_bad_pointer(int signal) { give_up("a pointer to memory that is not valid"); }

static void put_tagged(const char *tag, const char *text) {
  put("{\""), put(tag), put("\":"), put_text(text), put("}");
}

static void write_integer(verdict_type *type, const void *value) {
  size_t size = type->size;
  uint64_t bits = size == 1   ? *(uint8_t *)value
                  : size == 2 ? *(uint16_t *)value
                  : size == 4 ? *(uint32_t *)value
                              : *(uint64_t *)value;
  bool is_negative = type->kind == VERDICT_SIGNED && bits >> (8 * size - 1);
  uint64_t magnitude = is_negative ? -bits & -1ULL >> (64 - 8 * size) : bits;
  if (magnitude > MAX_SAFE) put("{\"int\":\"");
  if (is_negative) put("-");
  put_integer(magnitude);
  if (magnitude > MAX_SAFE) put("\"}");
}

// With the fewest digits that give the same number back, so that 0.1f is 0.1.
static void write_real(size_t size, const void *value) {
  bool is_float = size == sizeof(float);
  double number = is_float ? *(float *)value : size == sizeof(double) ? *(double *)value : *(long double *)value;
  char text[40];
  for (int digits = is_float ? 6 : 17; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (is_float && strtof(text, NULL) == number) break;
  }
  put_tagged("float", number != number ? "NaN" : number - number == 0 ? text : number > 0 ? "Infinity" : "-Infinity");
}

static void write_text(const char *text) {
  size_t whole = length_of(text), length = whole;
  while (length > 0 && text[length - 1] == SPARE_FILL) length--;
  if (whole - length < 16) return put_text(text);
  put("{\"unterminated\":"), put_string(text, length), put("}");
}

static void write_item(const void *item, void *type) { put_comma(), write_value(type, item, NULL); }
static void write_only(const void *item, void *type) { write_value(type, item, NULL); }
static void write_letter(const void *letter, void *state) { put_escaped(*(const char *)letter, true); }

static void write_items(verdict_type *item, const char *start, size_t count, Json likes) {
  size_t size = stride(item, likes);
  Json like = likes ? first(likes) : NULL;
  put("[");
  for (size_t i = 0; i < count; i++, like = like ? next(like) : NULL)
    put_comma(), write_value(item, start + i * size, like);
  put("]");
}

static void write_compound(verdict_type *type, const char *value, Json like) {
  Json likes = items_of(like);
  if (type->kind == VERDICT_POINTER) return write_items(type->item, *(char **)value, count_of(likes), likes);
  if (type->kind == VERDICT_ARRAY) return write_items(type->item, value, likes ? count_of(likes) : type->count, likes);
  if (type->kind == VERDICT_STRUCT) put("{\"object\":"), put_type_name(type->name), put(",\"fields\":[");
  else
    put(type->kind == VERDICT_SET     ? "{\"set\":["
        : type->kind == VERDICT_MAP   ? "{\"map\":["
        : type->kind == VERDICT_TUPLE ? "{\"tuple\":["
                                      : "[");
  if (type->kind == VERDICT_MAP) {
    // A pair in a map is a plain list of two.
    verdict_type pair = *type->item;
    pair.kind = VERDICT_SEQUENCE;
    type->each(value, write_item, &pair);
  } else if (type->each) type->each(value, write_item, type->item);
  size_t position = 0;
  for (struct verdict_member *field = type->fields; field; field = field->next) {
    put_comma();
    if (*field->name) put("["), put_text(field->name), put(",");
    bool needs_like = likes && field->type->kind >= VERDICT_POINTER;
    write_value(field->type, value + field->offset, needs_like ? value_of_field(like, field, position) : NULL);
    if (*field->name) put("]");
    position++;
  }
  put(type->kind == VERDICT_SEQUENCE ? "]" : "]}");
}

static void write_value(verdict_type *type, const char *value, Json like) {
  verdict_type *item = type->item;
  size_t start = reply.length;
  if (items_left-- < 0) give_up("a value of over 3,000,000 items");
  switch (type->kind) {
  case VERDICT_OPAQUE:
    put("{\"opaque\":\"a value of the type "), start = reply.length,
                                               put_type_name(type->name ? type->name : "that it declares");
    reply.bytes[start] = '`', reply.length--;
    return put("`\"}");
  case VERDICT_BOOL: return put(*value ? "true" : "false");
  case VERDICT_CHAR: return put("\""), put_escaped(*value, false), put("\"");
  case VERDICT_SIGNED:
  case VERDICT_UNSIGNED: return write_integer(type, value);
  case VERDICT_REAL: return write_real(type->size, value);
  case VERDICT_STRING: return put("\""), type->each(value, write_letter, NULL), put("\"");
  case VERDICT_OPTIONAL: return type->each(value, write_only, item), put(reply.length == start ? "null" : "");
  case VERDICT_ARRAY:
    if (item->kind == VERDICT_CHAR && !items_of(like) && !type->needs_make) return put_string(value, type->count);
    break;
  case VERDICT_POINTER: {
    const char *target = *(char **)value;
    if (!target) return put("null");
    if (read_nodes(item, array_of(like), NULL) < UNFIT) return write_value(item, target, NULL);
    bool were_nodes = read_nodes(type, array_of(like), NULL) < UNFIT;
    if (!were_nodes && array_of(like) && read_items(item, items_of(like), NULL) < UNFIT) break;
    if (write_nodes(type, target)) return;
    if (were_nodes) like = NULL;
    if (item->kind == VERDICT_CHAR) return write_text(target);
    if (like && *like == 'n') like = NULL;
    if (like || item->kind >= VERDICT_STRUCT) return write_value(item, target, like);
    return put_tagged("opaque", item->kind ? "a pointer to an array of unknown length"
                                           : "a pointer to a function or to an unknown type");
  }
  case VERDICT_STRUCT:
    for (struct Made *each = made; each; each = each->next) {
      if (each->object == value) return put_tagged("made", each->variable);
    }
    for (int level = 0; level < depth; level++) {
      if (levels[level].value == value && levels[level].type == type)
        return put("{\"cycle\":"), put_integer(depth - level), put("}");
    }
  }
  if (depth == MAX_DEPTH) give_up("a value nested over 500 levels deep");
  levels[depth++] = (struct Level){type, value};
  write_compound(type, value, like);
  depth--;
}

// Writes a whole value, or why that cannot be done.
static void write_guarded(verdict_type *type, const void *value, Json like) {
  struct sigaction guard = {.sa_handler = on_bad_pointer}, segv, bus;
  size_t start = reply.length;
  depth = 0, items_left = MAX_ITEMS;
  sigaction(SIGSEGV, &guard, &segv), sigaction(SIGBUS, &guard, &bus);
  if (sigsetjmp(escape, 1)) wipe_queue(), reply.length = start, put_tagged("opaque", why_opaque);
  else write_value(type, value, like);
  sigaction(SIGSEGV, &segv, NULL), sigaction(SIGBUS, &bus, NULL);
}

static bool is_flat(verdict_type *type, int level) {
  if (level > 4 || type->kind == VERDICT_POINTER || type->kind == VERDICT_ARRAY) return false;
  for (struct verdict_member *field = type->fields; field; field = field->next) {
    if (!is_flat(field->type, level + 1)) return false;
  }
  return !type->item || is_flat(type->item, level + 1);
}

// A struct that the test declared, with its fields. What a pointer leads to may have been freed, and the rest of
// an array may be unset, so those are left out.
static void write_made(const char *variable, verdict_type *type, const char *value) {
  put("{\"made\":"), put_text(variable), put(",\"state\":{\"object\":"), put_type_name(type->name),
      put(",\"fields\":[");
  for (struct verdict_member *field = type->fields; field; field = field->next) {
    if (!is_flat(field->type, 0)) continue;
    put_comma(), put("["), put_text(field->name), put(",");
    write_guarded(field->type, value + field->offset, NULL), put("]");
  }
  put("]}}");
}
