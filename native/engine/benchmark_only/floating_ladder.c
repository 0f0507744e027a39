/* The ladder of Bernstein's appendix B on his floating-point field, two items at a time. Its job is `ladder`'s. */
#include "engine/benchmark_only/floating_field.h"
#include "engine/edwards/job.h"

typedef struct {
  floating x2, z2, x3, z3;
} float_ladder;

static NEVER_INLINE void float_ladder_step(float_ladder *s, const floating *x1, integer_pair exchange) {
  floating A, B, C, D, DA, CB, E;
  float_add(&A, &s->x2, &s->z2);
  float_subtract(&B, &s->x2, &s->z2);
  float_add(&C, &s->x3, &s->z3);
  float_subtract(&D, &s->x3, &s->z3);
  float_multiply(&DA, &D, &A);
  float_multiply(&CB, &C, &B);
  float_select(&A, &C, &A, exchange);
  float_select(&B, &D, &B, exchange);
  float_square(&A, &A);
  float_square(&B, &B);
  float_add(&C, &DA, &CB);
  float_subtract(&D, &DA, &CB);
  float_square(&s->x3, &C);
  float_square(&D, &D);
  float_multiply(&s->z3, x1, &D);
  float_multiply(&s->x2, &A, &B);
  float_subtract(&E, &A, &B);
  float_scale_add(&A, LADDER_A24, &E, &A);
  float_multiply(&s->z2, &E, &A);
}

uint32_t JOIN(ENGINE, floating_ladder)(const job *work) {
  for (size_t first = 0; first < work->count; first += 2) {
    const size_t items[2] = {first, smaller(first + 1, work->count - 1)};
    float_ladder s;
    float_set(&s.x2, &NUMBER_ONE, &NUMBER_ONE);
    float_set(&s.z2, &NUMBER_ZERO, &NUMBER_ZERO);
    float_set(&s.x3, &work->points[items[0]].x, &work->points[items[1]].x);
    s.z3 = s.x2;
    const floating x1 = s.x3;

    integer_pair exchanged = {0};
    NOT_UNROLLED for (unsigned position = work->bits + work->doublings; position-- > 0;) {
      integer_pair mask;
      for (unsigned lane = 0; lane < 2; lane++) {
        mask[lane] = (int64_t)mask_from_bit(number_bits(&work->scalars[items[lane]], position - work->doublings, 1));
      }
      float_ladder_step(&s, &x1, mask ^ exchanged);
      exchanged = mask;
    }
    float_select(&s.x2, &s.x3, &s.x2, exchanged);
    float_select(&s.z2, &s.z3, &s.z2, exchanged);
    for (unsigned lane = 0; lane < 2; lane++) {
      float_get(&work->out[items[lane]].x, &s.x2, lane);
      float_get(&work->out[items[lane]].y, &s.z2, lane);
    }
  }
  return ENGINE_BIT;
}
