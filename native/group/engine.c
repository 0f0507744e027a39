/* One engine: compiled once for each, after its generated header, with the methods that dispatch sends to it. */

#ifdef ENGINE_HAS_LADDER
#include "group/ladder.h"
#endif
#ifdef ENGINE_HAS_COMB
#include "group/comb.h"
#endif
#ifdef ENGINE_HAS_WINDOW
#if HAS_ENDOMORPHISMS
#include "group/glv_sac.h"
#elif EDWARDS_COMPLETE
#include "group/window.h"
#else
#include "group/odd_window.h"
#endif
#endif
#ifdef ENGINE_HAS_DECOMPRESS
#include "group/decompress.h"
#endif
#ifdef ENGINE_HAS_WNAF_VARTIME
#include "group/wnaf.h"
#endif
#ifdef ENGINE_HAS_BUCKETS_VARTIME
#include "group/buckets.h"
#endif
#ifdef ENGINE_HAS_KEY_COMB_VARTIME
#include "group/key_comb.h"
#endif
