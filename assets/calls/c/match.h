// Finds the function that a step names, and which argument goes to which parameter.
#define MAX_PARAMETERS 32

typedef struct Function {
  int kind, count;
  const char *name, *owner, *signature;
  unsigned long lengths;
  void (*call)(void **args, void *self);
  bool is_uncallable;
  struct Parameter {
    verdict_type *type;
    const char *type_name;
    bool is_reference;
  } parameters[MAX_PARAMETERS];
  struct Function *next;
} Function;

static Function *functions, *last_function;

typedef struct {
  Function *function;
  double cost;
  // Each parameter's argument. Without one, it is the length of an array, or gets the length of the result.
  Json args[MAX_PARAMETERS];
  size_t lengths[MAX_PARAMETERS];
} Match;

// Gives the parameters that have no argument the lengths of the arrays, in order. False if there are too few.
static bool fill_lengths(Match *match) {
  Function *function = match->function;
  size_t outer[MAX_PARAMETERS], all[2 * MAX_PARAMETERS], texts[MAX_PARAMETERS];
  int outer_count = 0, all_count = 0, text_count = 0, wanted = 0;
  for (int i = 0; i < function->count; i++) {
    verdict_type *type = function->parameters[i].type;
    Json arg = match->args[i], items = array_of(arg);
    wanted += !arg && is_integer(type);
    if (!arg || type->kind != VERDICT_POINTER) continue;
    if (*arg == '"') texts[text_count++] = decode(arg, NULL);
    if (!items) continue;
    outer[outer_count++] = all[all_count++] = count_of(items);
    if (type->item->kind != VERDICT_POINTER && type->item->kind != VERDICT_ARRAY) continue;
    Json row = first(items);
    all[all_count++] = !row ? 0 : items_of(row) ? count_of(items_of(row)) : *row == '"' ? decode(row, NULL) : 0;
  }
  size_t *lengths = wanted <= outer_count                  ? outer
                    : wanted <= all_count                  ? all
                    : !outer_count && wanted <= text_count ? texts
                                                           : NULL;
  for (int i = 0; lengths && i < function->count; i++) {
    if (match->args[i] || !is_integer(function->parameters[i].type)) continue;
    // Beside a string, a number is seldom its length.
    if (lengths >= texts && lengths < texts + MAX_PARAMETERS && !(function->lengths >> i & 1)) return false;
    match->lengths[i] = *lengths++;
  }
  return lengths;
}

// Tries each way to leave `spare` parameters, from `at` on, without an argument.
static void try_from(Match match, int at, Json arg, int spare, Match *best) {
  Function *function = match.function;
  if (match.cost >= best->cost) return;
  if (at == function->count) {
    if (fill_lengths(&match)) *best = match;
    return;
  }
  verdict_type *type = function->parameters[at].type;
  bool is_length = function->lengths >> at & 1;
  bool gets_length = is_length && at == function->count - 1 && type->kind == VERDICT_POINTER && is_integer(type->item);
  if (spare > 0 && (is_integer(type) || gets_length)) {
    Match without = match;
    bool follows_array = at > 0 && function->parameters[at - 1].type->kind == VERDICT_POINTER;
    without.cost += 100 + 40 * !is_length + 20 * !follows_array;
    try_from(without, at + 1, arg, spare - 1, best);
  }
  if (!arg) return;
  match.args[at] = arg;
  match.cost += can_make(type) ? read_value(type, arg, NULL) : UNFIT;
  try_from(match, at + 1, next(arg), spare, best);
}

// Whether the function is one that this step could name. `owner` is the class of the object that it is called on.
static bool is_in_reach(Function *function, Json step, const char *owner) {
  if (owner) return function->kind != 'c' && same(function->owner, owner);
  return starts(member(step, "kind"), "\"create") ? function->kind == 'c' : function->kind == 'f';
}

// "Maths.gcd" and "Maths::gcd" are alike, and outer names may be left out.
static bool is_named(Function *function, Json step) {
  const char *own = function->name + length_of(function->name);
  char name[decode(member(step, "name"), NULL) + 1];
  for (char *wanted = name + decode(member(step, "name"), name); wanted > name;) {
    char letter = *--wanted;
    if (letter == ':') wanted -= wanted > name, letter = '.';
    if (own == function->name || *--own != letter) return false;
  }
  return own == function->name || own[-1] == '.';
}

static double lesser(double a, double b) { return a < b ? a : b; }

// Of the instances of a class template, the best is the one that the later calls on the object fit.
static Match best_match(Json step, const char *owner) {
  Match best = {.cost = UNFIT};
  Json args = member(step, "args"), variable = member(step, "as");
  for (Function *function = functions; function; function = function->next) {
    if (!function->call || !is_in_reach(function, step, owner) || !is_named(function, step)) continue;
    Match match = {function};
    int spare = function->count - count_of(args);
    for (Json later = variable ? next(step) : NULL; later; later = next(later)) {
      Json on = member(later, "on");
      if (on && is_same_json(on, variable)) match.cost += lesser(best_match(later, function->owner).cost, 1e6);
    }
    if (spare >= 0) try_from(match, 0, first(args), spare, &best);
  }
  return best;
}

// Says why no function matches.
static void put_mismatch(Json step, const char *owner) {
  for (Function *function = functions; function; function = function->next) {
    bool is_not_static = !owner && function->kind == 'm' && starts(member(step, "kind"), "\"call");
    if (!(is_not_static || is_in_reach(function, step, owner)) || !is_named(function, step)) continue;
    put("{\"signature\":"), put_text(function->signature), reply.length--;
    if (is_not_static) return put(", which is a method and needs an object\"}");
    bool has_list = false;
    EACH(arg, member(step, "args")) has_list |= *arg == '[';
    for (int i = 0; has_list && i < function->count; i++) {
      const char *why = why_not_nodes(function->parameters[i].type);
      if (why) return put("\",\"uncallable\":true,\"nodes\":"), put_text(why), put("}");
    }
    return put(function->is_uncallable ? "\",\"uncallable\":true}" : "\"}");
  }
  put("{\"missing\":"), put_json(member(step, "name")), put(",\"defined\":[");
  for (Function *function = functions; function; function = function->next) {
    const char *name = function->name;
    for (const char *at = name; owner && *at; at++) name = *at == '.' ? at + 1 : name;
    if (is_in_reach(function, step, owner)) put_comma(), put_text(name);
  }
  put("]}");
}
