/* Lists of words that end with NULL, such as a command. */
#pragma once

#include <glib.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `words` may be NULL. */
static inline void strv_builder_add_all(GStrvBuilder *builder, char *const *words) {
    if (words != NULL) {
        g_strv_builder_addv(builder, (const char **)words);
    }
}
