// Makes linked lists and binary trees from lists, and writes them as lists: see src/program/calls/nodes.ts.
// An overload that takes an array or a container fits a list better.
#define AS_NODES 3

typedef struct {
  struct verdict_member *value, *links[2];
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

// `count` is 0 unless the type is a pointer to a node.
static Shape shape_of(verdict_type *pointer) {
  Shape shape = {0};
  verdict_type *type = pointer->item;
  if (pointer->kind != VERDICT_POINTER || type->kind != VERDICT_STRUCT) return shape;
  for (struct verdict_member *field = type->fields; field; field = field->next) {
    bool is_link = field->type->kind == VERDICT_POINTER && field->type->item == type;
    if (is_link && same(field->name, type->count == 2 ? "next" : "left")) shape.links[0] = field;
    else if (is_link && same(field->name, "right")) shape.links[1] = field;
    else if (is_flat(field->type, 0) || is_text(field->type)) shape.value = field;
  }
  if (shape.value && shape.links[0] && type->count == 2u + !!shape.links[1]) shape.count = type->count - 1;
  return shape;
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
  // A class with no default constructor is only filled in.
  if (!shape.count || !items || (!type->make && shape.value->type->needs_make)) return UNFIT;
  double cost = 0;
  EACH(each, items) {
    if (*each != 'n' || shape.count == 1) cost = worse(cost, read_value(shape.value->type, each, NULL));
  }
  if (!out || cost >= UNFIT) return cost + AS_NODES;
  size_t at = 0;
  *out = NULL;
  for (Json each = first(items); each && (at == 0 || (at - 1) / shape.count < queued); each = next(each), at++) {
    if (*each == 'n' && shape.count > 1) continue;
    char *node = type->needs_make && !type->make ? verdict_new(type->size) : make(type, -1);
    read_value(shape.value->type, each, node + shape.value->offset);
    for (size_t i = 0; i < shape.count; i++) *(void **)(node + shape.links[i]->offset) = NULL;
    if (at == 0) *out = node;
    else *(void **)(queue[(at - 1) / shape.count].node + shape.links[(at - 1) % shape.count]->offset) = node;
    enqueue(node, 0);
  }
  wipe_queue();
  return cost + AS_NODES;
}

// False, with nothing written, unless it points to nodes of which a list hides nothing.
static bool write_nodes(verdict_type *pointer, const char *first) {
  Shape shape = shape_of(pointer);
  if (!shape.count) return false;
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
