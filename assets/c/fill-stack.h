/* Unset memory is filled with "A": as a number it is large and positive, so unlike 0 in most comparisons. */
__attribute__((constructor, no_sanitize_address)) static void verdict_fill_stack(void) {
  char stack[1 << 18];
  __builtin_memset(stack, 'A', sizeof stack);
  __asm__ __volatile__("" : : "r"(stack) : "memory");
}
