/* Reading what callgrind wrote. */
#pragma once

#include "bench/lab/profile/profile.h"

/* `text` is one or more files that callgrind wrote with --compress-strings=no and
 * --compress-pos=no, joined together. Returns NULL with an error if it is anything else. */
Profile *profile_parse(const char *text, GError **error);
