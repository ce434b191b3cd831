/* Why a program's answers are wrong, where that is certain enough to say. */
#pragma once

#include <glib.h>

typedef struct {
    /* Each goes after "it". There is a second only where the first is another judge's rule. */
    const char *mistakes[2];
    const char *rules[2];    /* what is right, in whole sentences */
    const char *other_judge; /* the value of --rules that suits it; or NULL */
    guint matched, compared; /* inputs that it accounts for, of those tried */
} LikelyCause;
