/* A strict reading of a GLib key file, with errors that name the file, the group and the key. */
#pragma once

#include <stdint.h>

#include "bench/support/failure.h"
#include "bench/support/range.h"

/* Accepts what Windows editors save, and refuses a group or key that comes twice. */
GKeyFile *key_file_parse(const GString *text, const char *path, GError **error);

/* A group's keys, with those of `fallback` as their defaults. The first failure is kept in
 * `error`, and the functions below then leave their results unchanged. */
typedef struct {
    GKeyFile *file;
    const char *path, *group, *fallback;
    GError *error;
} Keys;

bool keys_refuse(Keys *keys, const char *format, ...) G_GNUC_PRINTF(2, 3);
void keys_allow_only(Keys *keys, const char *const *known);

/* Each replaces its result only if the key is there. */
void keys_text(Keys *keys, const char *key, char **text);
void keys_flag(Keys *keys, const char *key, bool *flag);
void keys_number(Keys *keys, const char *key, NumberRange range, double *number);
void keys_whole(Keys *keys, const char *key, WholeRange range, int64_t *number);
/* Separated by commas. `allowed` may be NULL. */
void keys_list(Keys *keys, const char *key, const char *const *allowed, GStrv *list);

/* For one item of a list. The range ends below 2^63, here and above. */
bool keys_parse_whole(Keys *keys, const char *key, const char *text, WholeRange range,
                      int64_t *number);
