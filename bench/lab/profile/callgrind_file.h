/* Reading what callgrind wrote. */
#pragma once

#include "bench/lab/profile/profile.h"

/* Of files written with --compress-strings=no and --compress-pos=no, one after the other. NULL if
 * it is none. */
Profile *profile_parse(const char *text, GError **error);
