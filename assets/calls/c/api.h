/* What a generated dispatcher tells the harness: each function, and how each type lies in memory.
   It follows the submission's own code, so it includes nothing, and compiles under any standard. */
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ verdict_size;

/* clang-format off */
enum {
  VERDICT_OPAQUE, VERDICT_BOOL, VERDICT_CHAR, VERDICT_SIGNED, VERDICT_UNSIGNED, VERDICT_REAL,
  VERDICT_POINTER, VERDICT_ARRAY, VERDICT_STRUCT,
  VERDICT_STRING, VERDICT_SEQUENCE, VERDICT_SET, VERDICT_MAP, VERDICT_TUPLE, VERDICT_OPTIONAL
};
/* clang-format on */

typedef void verdict_visit(const void *item, void *state);

typedef struct verdict_type {
  int kind;
  verdict_size size;
  const char *name;
  struct verdict_type *item;
  /* Of an array, where 0 is a variable length; or the number of fields. */
  verdict_size count;
  struct verdict_member *fields;
  /* It points to const. */
  int is_const;
  /* The rest is for C++. `make` gives an array, or one value for a negative count. */
  int needs_make;
  void *(*make)(long count);
  void (*drop)(void *);
  void (*add)(void *whole, void *item, verdict_size length);
  void (*each)(const void *whole, verdict_visit *, void *state);
} verdict_type;

verdict_type *verdict_scalar(int kind_and_size);
verdict_type *verdict_pointer(verdict_type *item, int is_const);
verdict_type *verdict_array(verdict_type *item, verdict_size count);
void verdict_field(verdict_type *whole, const char *name, verdict_type *, verdict_size offset);
/* For the last field: a constructor of the whole that takes its value. */
void verdict_constructor(verdict_type *whole, void *(*from)(void *value));

/* `kind` is f for a function, m for a method, c for a constructor. Without `call` it exists, but cannot be called.
   A bit of `lengths` is set for each parameter that is named like a length. Its parameters are added next. */
void verdict_function(int kind, const char *name, const char *owner, const char *signature, unsigned long lengths,
                      void (*call)(void **args, void *self));
/* A function that may be right, but is declared in a way that the harness cannot call. */
void verdict_uncallable(int kind, const char *name, const char *owner, const char *signature, unsigned long lengths);
void verdict_parameter(verdict_type *, const char *type_name, int is_reference);
void verdict_return(verdict_type *, const char *type_name, const void *value);
void verdict_made(void *object, void (*drop)(void *));
/* What these bytes point to belongs to the test, so it is not the submission's leak. */
void verdict_keep(const void *bytes, verdict_size size);

/* For a test with code of its own. `reply` is JSON, and stands for code that does not compile. */
void verdict_test(void (*code)(void), const char *reply);
void verdict_begin(void);
void verdict_argument(verdict_type *, const char *variable, const void *value);
void verdict_end(void);

#ifdef __cplusplus
}
#else
/* clang-format off */
#define VERDICT_IS(T, kind) T *: kind * 100 + sizeof(T), const T *: kind * 100 + sizeof(T)
#define VERDICT_INTEGER(T) VERDICT_IS(signed T, VERDICT_SIGNED), VERDICT_IS(unsigned T, VERDICT_UNSIGNED)
#define VERDICT_SCALAR(pointer) verdict_scalar(_Generic(pointer, default: 0, \
  VERDICT_IS(_Bool, VERDICT_BOOL), VERDICT_IS(char, VERDICT_CHAR), VERDICT_INTEGER(char), VERDICT_INTEGER(short), \
  VERDICT_INTEGER(), VERDICT_INTEGER(long), VERDICT_INTEGER(long long), \
  VERDICT_IS(float, VERDICT_REAL), VERDICT_IS(double, VERDICT_REAL), VERDICT_IS(long double, VERDICT_REAL)))
/* clang-format on */
#endif
