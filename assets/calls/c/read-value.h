// Makes a value of the request into one of the submission's types.
// Each function returns how poorly the value fits, so that the best overload can be chosen. With no `out`, it only does that.
#define UNFIT 1e18
// A function may append to a string that it is given.
#define SPARE_BYTES 4096
// Fills them, so that a function which leaves out the '\0' does not find one there.
#define SPARE_FILL 0x7f

static double read_value(verdict_type *type, Json value, char *out);
static double read_nodes(verdict_type *pointer, Json items, void **out);

static bool is_integer(verdict_type *type) { return type->kind == VERDICT_SIGNED || type->kind == VERDICT_UNSIGNED; }
static bool can_make(verdict_type *type) { return type->kind != VERDICT_OPAQUE && (type->make || !type->needs_make); }

static void *make(verdict_type *type, long count) {
  return type->make ? type->make(count) : zeroed(type->size * (count < 0 ? 1 : count));
}

static void store_integer(size_t size, unsigned long long number, void *out) {
  if (size == 1) *(uint8_t *)out = number;
  if (size == 2) *(uint16_t *)out = number;
  if (size == 4) *(uint32_t *)out = number;
  if (size == 8) *(uint64_t *)out = number;
}

static double read_number(verdict_type *type, Json value, char *out) {
  Json real = member(value, "float"), digits = real                   ? real + 1
                                               : member(value, "int") ? member(value, "int") + 1
                                                                      : value;
  int kind = VERDICT_SIGNED;
  long double number;
  if (*value == 't' || *value == 'f') kind = VERDICT_BOOL, number = *value == 't';
  else if (*value == '"' && decode(value, NULL) == 1) {
    char letter;
    decode(value, &letter);
    kind = VERDICT_CHAR, number = letter;
  } else if (real) kind = VERDICT_REAL, number = strtod(digits, NULL);
  else if (*digits == '-' || (*digits >= '0' && *digits <= '9')) number = strtod(digits, NULL);
  else return UNFIT;

  if (type->kind == VERDICT_REAL) {
    if (out && type->size == sizeof(float)) *(float *)out = number;
    else if (out && type->size == sizeof(double)) *(double *)out = number;
    else if (out) *(long double *)out = number;
    return kind == VERDICT_CHAR ? UNFIT : (kind == VERDICT_REAL ? 0 : 4) + (type->size != sizeof(double));
  }
  if (kind == VERDICT_REAL && !(number > -9e18 && number < 9e18 && number == (long long)number)) return UNFIT;
  bool is_negative = number < 0;
  unsigned long long magnitude = kind == VERDICT_SIGNED ? 0 : is_negative ? -number : number;
  for (digits += is_negative; kind == VERDICT_SIGNED && *digits >= '0' && *digits <= '9'; digits++) {
    if (__builtin_mul_overflow(magnitude, 10, &magnitude) ||
        __builtin_add_overflow(magnitude, *digits - '0', &magnitude))
      return UNFIT;
  }
  unsigned long long most = type->kind == VERDICT_BOOL ? 1 : -1ULL >> (64 - 8 * type->size);
  bool is_signed = type->kind == VERDICT_SIGNED || (type->kind == VERDICT_CHAR && is_negative);
  if (is_signed ? magnitude > most / 2 + is_negative : is_negative || magnitude > most) return UNFIT;
  if (out) store_integer(type->size, is_negative ? -magnitude : magnitude, out);
  if (kind == VERDICT_SIGNED && is_integer(type)) return (type->size != sizeof(int)) + (type->kind != kind);
  // The request does not tell 'a' from "a". A string wins.
  return kind != type->kind ? 8 : kind == VERDICT_CHAR ? 2 : 0;
}

// The size of an item. Rows of a variable length are as long as the first.
static size_t stride(verdict_type *item, Json items) {
  if (item->kind != VERDICT_ARRAY || item->size) return item->size;
  Json row = items && first(items) ? items_of(first(items)) : NULL;
  return row ? count_of(row) * stride(item->item, row) : 0;
}

static double worse(double a, double b) { return a > b ? a : b; }

static double read_items(verdict_type *item, Json items, char *out) {
  double cost = 0;
  size_t size = stride(item, items), at = 0;
  EACH(each, items) {
    bool is_ragged = !item->size && item->kind == VERDICT_ARRAY && (!items_of(each) || stride(item, each - 1) != size);
    cost = worse(cost, is_ragged ? UNFIT : read_value(item, each, out ? out + size * at++ : NULL));
  }
  return cost;
}

static double read_pointer(verdict_type *type, Json value, void **out, size_t spare) {
  verdict_type *item = type->item;
  Json items = array_of(value);
  if (*value == 'n') return 0;
  if (item->kind == VERDICT_CHAR && *value == '"') {
    size_t used = decode(value, NULL) + 1, size = used + (type->is_const ? 0 : spare);
    if (out) decode(value, *out = make(item, size));
    for (; out && used + 1 < size; used++) ((volatile char *)*out)[used] = SPARE_FILL;
    return 1;
  }
  double as_nodes = read_nodes(type, items, out);
  if (as_nodes < UNFIT) return as_nodes;
  if (!can_make(item)) return UNFIT;
  // A pointer to the head of a list, which may be empty.
  if (read_nodes(item, items, NULL) < UNFIT) return read_nodes(item, items, out ? *out = make(item, -1) : NULL) + 1;
  if (items && (out ? read_items(item, items, NULL) : 0) < UNFIT) {
    size_t count = count_of(items) + (item->kind == VERDICT_CHAR);
    if (out) *out = item->size ? make(item, count) : zeroed(count * stride(item, items));
    double cost = read_items(item, items, out ? *out : NULL);
    if (cost < UNFIT) return cost + 1;
  }
  // A pointer to one value.
  if (item->kind == VERDICT_ARRAY ||
      (items && item->kind != VERDICT_STRUCT && item->kind != VERDICT_POINTER && !item->add))
    return UNFIT;
  if (out) *out = make(item, -1);
  return read_value(item, value, out ? *out : NULL) + 10;
}

// A field's value: by name in a map or an object, and by position in a list.
static Json value_of_field(Json whole, struct verdict_member *field, size_t position) {
  bool by_name = *field->name && (member(whole, "map") || member(whole, "fields"));
  EACH(each, items_of(whole)) {
    if (!by_name && position-- == 0) return each;
    if (by_name && each[1] == '"' && starts(each + 2, field->name) && each[2 + length_of(field->name)] == '"')
      return next(each + 1);
  }
  return NULL;
}

static double read_fields(verdict_type *type, Json value, char *out) {
  if (!items_of(value) || count_of(items_of(value)) != type->count) return UNFIT;
  double cost = 0;
  size_t position = 0;
  for (struct verdict_member *field = type->fields; field; field = field->next) {
    Json part = value_of_field(value, field, position++);
    cost = worse(cost, part ? read_value(field->type, part, out ? out + field->offset : NULL) : UNFIT);
  }
  return cost + (*value == '[');
}

static double add_item(verdict_type *type, Json value, char *out) {
  if (!type->add || !can_make(type->item) || !type->item->drop) return UNFIT;
  void *item = out ? make(type->item, -1) : NULL;
  double cost = read_value(type->item, value, item);
  if (out) type->add(out, item, 0), type->item->drop(item);
  return cost;
}

static double read_value(verdict_type *type, Json value, char *out) {
  Json items = items_of(value);
  switch (type->kind) {
  case VERDICT_OPAQUE: return UNFIT;
  case VERDICT_POINTER: return read_pointer(type, value, (void **)out, 0);
  case VERDICT_STRUCT:
  case VERDICT_TUPLE: return read_fields(type, value, out);
  case VERDICT_OPTIONAL: return *value == 'n' ? 0 : add_item(type, value, out) + 1;
  case VERDICT_STRING:
    if (*value == '"' && out) type->add(out, text_of(value), decode(value, NULL));
    return *value == '"' ? 0 : UNFIT;
  case VERDICT_ARRAY:
    if (type->item->kind == VERDICT_CHAR && *value == '"') return decode(value, out) <= type->count ? 1 : UNFIT;
    return !items || (type->size && count_of(items) > type->count) ? UNFIT : read_items(type->item, items, out) + 1;
  case VERDICT_SEQUENCE:
  case VERDICT_SET:
  case VERDICT_MAP: {
    if (!items) return UNFIT;
    double cost = 0;
    EACH(each, items) cost = worse(cost, add_item(type, each, out));
    return cost + (type->kind != (member(value, "map")   ? VERDICT_MAP
                                  : member(value, "set") ? VERDICT_SET
                                                         : VERDICT_SEQUENCE));
  }
  default: return read_number(type, value, out);
  }
}
