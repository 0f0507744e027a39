/* One Weierstrass engine: compiled once for each, after its generated header, with the methods that it serves. */

#ifdef ENGINE_HAS_MULTIPLY
#include "group/weierstrass/multiply.h"
#endif
#ifdef ENGINE_HAS_FIXED_BASE
#include "group/weierstrass/fixed_base.h"
#endif
#ifdef ENGINE_HAS_ADD
#include "group/weierstrass/add.h"
#endif
#ifdef ENGINE_HAS_ROOT
#include "group/weierstrass/root.h"
#endif
#ifdef ENGINE_HAS_WNAF_VARTIME
#include "group/weierstrass/wnaf.h"
#endif
#ifdef ENGINE_HAS_COMPARED
#include "group/weierstrass/compared.h"
#endif
#ifdef ENGINE_HAS_KEY_COMB_VARTIME
#include "group/weierstrass/key_comb.h"
#endif
#ifdef ENGINE_HAS_BUCKETS_VARTIME
#include "group/weierstrass/buckets.h"
#endif
