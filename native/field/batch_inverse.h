/*
 * Montgomery's trick inverts `count` > 0 values for the price of one inversion, and three products each. The values lie
 * `stride` bytes apart, and none may be zero. Both halves are constant time.
 *
 * Include this once for each type of value, after defining ELEMENT and element_multiply(out, a, b, context).
 */
#define VALUE(i) ((const ELEMENT *)((const uint8_t *)values + (i) * stride))

/* Fills `products` with the running products. Returns the last, which the caller must then invert in place. */
static inline ELEMENT *JOIN(ELEMENT, trick_begin)(ELEMENT *products, const ELEMENT *values, size_t stride, size_t count,
                                                  const void *context MAYBE_UNUSED) {
  *products = *values;
  NOT_UNROLLED for (size_t i = 1; i < count; i++) element_multiply(&products[i], &products[i - 1], VALUE(i), context);
  return &products[count - 1];
}

/* Turns `products` into the values' inverses. A factor that the caller gave the last one is in them all. */
static inline void JOIN(ELEMENT, trick_end)(ELEMENT *products, const ELEMENT *values, size_t stride, size_t count,
                                            const void *context MAYBE_UNUSED) {
  ELEMENT inverse = products[count - 1];
  NOT_UNROLLED for (size_t i = count - 1; i > 0; i--) {
    element_multiply(&products[i], &products[i - 1], &inverse, context);
    element_multiply(&inverse, &inverse, VALUE(i), context);
  }
  *products = inverse;
}

#undef VALUE
#undef ELEMENT
#undef element_multiply
