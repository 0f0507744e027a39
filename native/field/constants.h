/* The two moduli of a family of curves. The capitalised initializers come from its generated header. */
#pragma once

#include "field/number.h"

#define FIELD_BYTES ((FIELD_BITS + 7) / 8)

static const number FIELD_MODULUS = FIELD_P;
static const number GROUP_ORDER = GROUP_R;
