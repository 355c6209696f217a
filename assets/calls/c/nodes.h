// Makes linked lists and binary trees from lists, and writes them as lists: see src/program/calls/nodes.ts.
// An overload that takes an array or a container fits a list better.
#define AS_NODES 3

typedef struct {
  struct verdict_member *value, *links[2], *back, *height, *size;
  size_t count;
} Shape;

// The nodes under way, each with the place of the one above it. It is wiped after use, or it would hide leaks.
static struct Queued {
  char *node;
  long above;
} *queue;
static size_t queued, queue_room;
// By address, the nodes that may have been met before.
static unsigned char met[1 << 21];

static void enqueue(char *node, long above) {
  if (queued == queue_room && !(queue = realloc(queue, (queue_room = 2 * queue_room + 64) * sizeof *queue))) abort();
  queue[queued++] = (struct Queued){node, above};
}

static unsigned char *mark_of(const char *node) { return &met[(uintptr_t)node / 16 % sizeof met]; }

static void wipe_queue(void) {
  while (queued > 0) *mark_of(queue[--queued].node) = 0, *(char *volatile *)&queue[queued].node = NULL;
}

// exceptions.cpp replaces it, so that the submission may delete the node.
__attribute__((weak)) void *verdict_new(size_t size) { return zeroed(size); }

static bool is_text(verdict_type *type) { return type->kind == VERDICT_POINTER && type->item->kind == VERDICT_CHAR; }

static bool is_among(const char *name, const char *words) {
  for (; *words; words++) {
    if (*words == ' ' && starts(words + 1, name) && words[1 + length_of(name)] == ' ') return true;
  }
  return false;
}

// `count` is 0 unless the type is a pointer to a node.
static Shape shape_of(verdict_type *pointer) {
  Shape shape = {0};
  verdict_type *type = pointer->item;
  if (pointer->kind != VERDICT_POINTER || type->kind != VERDICT_STRUCT) return shape;
  struct verdict_member *next = NULL, *named = NULL;
  int others = 0, names = 0;
  for (struct verdict_member *field = type->fields; field; field = field->next) {
    bool is_link = field->type->kind == VERDICT_POINTER && field->type->item == type;
    bool is_int = field->type->kind == VERDICT_SIGNED || field->type->kind == VERDICT_UNSIGNED;
    if (is_link && same(field->name, "next")) next = field;
    else if (is_link && is_among(field->name, " left right ")) shape.links[*field->name == 'r'] = field;
    else if (is_link && is_among(field->name, " parent prev previous ")) shape.back = field;
    else if (!is_link) others++, shape.value = field;
    if (is_among(field->name, " val value data key item element elem info ")) names++, named = field;
    if (is_int && is_among(field->name, " height h ht ")) shape.height = field;
    if (is_int && is_among(field->name, " size sz ")) shape.size = field;
  }
  if (others > 1) shape.value = names == 1 ? named : NULL;
  bool is_tree = shape.links[0] && shape.links[1];
  if (!is_tree || others < 2) shape.height = shape.size = NULL;
  if (!is_tree) shape.links[0] = next;
  if (shape.value && shape.links[0] && (is_flat(shape.value->type, 0) || is_text(shape.value->type)))
    shape.count = 1 + is_tree;
  return shape;
}

// Whether a node can be made: by a constructor, or else by filling in memory, where no field needs one.
static bool can_make_node(verdict_type *type, Shape shape) {
  if (!shape.count || type->make || shape.value->make_whole) return shape.count;
  for (struct verdict_member *field = type->fields; field; field = field->next) {
    if (field->type->needs_make) return false;
  }
  return !type->needs_make || type->count == shape.count + 1 + !!shape.back;
}

// Why a list cannot be passed as this type, if it holds what seem to be nodes.
static const char *why_not_nodes(verdict_type *type) {
  verdict_type *holder = NULL;
  for (; type->item; type = type->item) holder = type;
  bool is_node = false;
  for (const char *at = type->name; at && *at; at++) is_node |= starts(at, "Node") || starts(at, "node");
  for (struct verdict_member *field = type->fields; field; field = field->next) is_node |= field->type->item == type;
  if (!holder || !is_node) return NULL;
  if (holder->kind != VERDICT_POINTER) return "links";
  if (!shape_of(holder).count) return "fields";
  return can_make_node(type, shape_of(holder)) ? NULL : "constructor";
}

static char *make_node(verdict_type *type, struct verdict_member *field, Json value) {
  char *node;
  if (field->make_whole && field->type->make) {
    void *given = make(field->type, -1);
    read_value(field->type, value, given);
    node = field->make_whole(given);
    field->type->drop(given);
    // Reading into a container would add to what the constructor put there.
    if (field->type->kind >= VERDICT_SEQUENCE) return node;
  } else node = type->needs_make && !type->make ? verdict_new(type->size) : make(type, -1);
  read_value(field->type, value, node + field->offset);
  return node;
}

static long long number_in(const char *node, struct verdict_member *field) {
  const void *at = node + field->offset;
  size_t size = field->type->size;
  return size == 1 ? *(int8_t *)at : size == 2 ? *(int16_t *)at : size == 4 ? *(int32_t *)at : *(int64_t *)at;
}

static void set_number(char *node, struct verdict_member *field, long long number) {
  store_integer(field->type->size, number, node + field->offset);
}

// The name of a parameter's or a result's type.
static void put_declared(verdict_type *type, const char *name) {
  int levels = 0;
  for (; type->kind == VERDICT_SEQUENCE; type = type->item) levels++;
  if (!shape_of(type).count) return put_type_name(name);
  for (put("\"nodes"); levels > 0; levels--) put("[]");
  put("\"");
}

static double read_nodes(verdict_type *pointer, Json items, void **out) {
  Shape shape = shape_of(pointer);
  verdict_type *type = pointer->item;
  if (!items || !can_make_node(type, shape)) return UNFIT;
  double cost = 0;
  EACH(each, items) {
    if (*each != 'n' || shape.count == 1) cost = worse(cost, read_value(shape.value->type, each, NULL));
  }
  if (!out || cost >= UNFIT) return cost + AS_NODES;
  size_t at = 0;
  *out = NULL;
  for (Json each = first(items); each && (at == 0 || (at - 1) / shape.count < queued); each = next(each), at++) {
    if (*each == 'n' && shape.count > 1) continue;
    char *node = make_node(type, shape.value, each);
    long above = at == 0 ? -1 : (long)((at - 1) / shape.count);
    if (shape.back) *(void **)(node + shape.back->offset) = at == 0 ? NULL : queue[above].node;
    if (shape.size) set_number(node, shape.size, 1);
    for (size_t i = 0; i < shape.count; i++) *(void **)(node + shape.links[i]->offset) = NULL;
    if (at == 0) *out = node;
    else *(void **)(queue[above].node + shape.links[(at - 1) % shape.count]->offset) = node;
    enqueue(node, above);
  }
  for (size_t i = queued; i-- > 1;) {
    char *node = queue[i].node, *parent = queue[queue[i].above].node;
    if (shape.size) set_number(parent, shape.size, number_in(parent, shape.size) + number_in(node, shape.size));
    if (shape.height && number_in(parent, shape.height) <= number_in(node, shape.height))
      set_number(parent, shape.height, number_in(node, shape.height) + 1);
  }
  wipe_queue();
  return cost + AS_NODES;
}

// False, with nothing written, unless it points to nodes of which a list hides nothing.
static bool write_nodes(verdict_type *pointer, const char *first) {
  Shape shape = shape_of(pointer);
  if (!shape.count || pointer->item->count > shape.count + 1) return false;
  size_t start = reply.length, end = 0;
  put("{\"nodes\":[");
  enqueue((char *)first, -1);
  for (size_t at = 0; at < queued; at++) {
    char *node = queue[at].node;
    put_comma();
    if (!node) {
      put("null");
      continue;
    }
    bool hides = shape.count > 1 && is_text(shape.value->type) && !*(char **)(node + shape.value->offset);
    for (struct Made *each = made; each; each = each->next) hides |= each->object == node;
    if (hides) return wipe_queue(), reply.length = start, false;
    long above = *mark_of(node) ? queue[at].above : -1, up = 1;
    for (; above >= 0 && queue[above].node != node; up++) above = queue[above].above;
    *mark_of(node) = 1;
    if (above >= 0) put("{\"cycle\":"), put_integer(up), put("}");
    else write_value(shape.value->type, node + shape.value->offset, NULL);
    for (size_t i = 0; i < shape.count && above < 0; i++) enqueue(*(char **)(node + shape.links[i]->offset), at);
    end = reply.length;
  }
  reply.length = end;
  put("],\"of\":["), put_type_name(pointer->item->name), put(","), put_text(shape.value->name);
  for (size_t i = 0; i < shape.count; i++) put(","), put_text(shape.links[i]->name);
  put("]}");
  wipe_queue();
  return true;
}
