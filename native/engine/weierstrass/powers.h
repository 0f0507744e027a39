/* field/power.h, as the Weierstrass engines use it. */
#pragma once

#include "engine/weierstrass/points.h"

/* Lanes keep the multiplier busy by themselves. */
#define POWER_WAYS (BATCH == 1 ? 2 : 1)
#define POWER_WINDOW 4
#include "field/power.h"
