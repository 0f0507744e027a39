/* The two moduli of a family of curves. The capitalised initializers come from its generated header. */
#pragma once

#include "field/modulus.h"

#define FIELD_BYTES ((FIELD_BITS + 7) / 8)

static const number FIELD_MODULUS = FIELD_P;
static const modulus ORDER_MODULUS = {.value = GROUP_R, .bits = ORDER_BITS};
#define GROUP_ORDER (ORDER_MODULUS.value)
