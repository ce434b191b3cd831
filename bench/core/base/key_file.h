/* A strict reading of a GLib key file, with errors that name the file, the line and the group. */
#pragma once

#include <stdint.h>

#include "bench/core/base/failure.h"
#include "bench/core/base/range.h"

typedef struct {
    GKeyFile *values;
    GHashTable *lines; /* the number of each group's and key's line */
} KeyFile;

/* Accepts what Windows editors save, and refuses a group or key that comes twice. */
KeyFile *key_file_parse(const GString *text, const char *path, GError **error);
KeyFile *key_file_load(const char *path, GError **error);
void key_file_free(KeyFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyFile, key_file_free)

/* A group's keys, with those of `fallback` as their defaults. The first failure is kept in
 * `error`, and the functions below then leave their results unchanged. */
typedef struct {
    const KeyFile *file;
    const char *path, *group, *fallback;
    GError *error;
} Keys;

/* "FILE:LINE: [GROUP]", as a new string. The line is that of `key`, or the group's if the key is
 * NULL or not there. */
char *keys_place(const Keys *keys, const char *key);

/* The message starts with that place. */
bool keys_refuse(Keys *keys, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Hands on the first failure, if there was one. */
bool keys_finish(Keys *keys, GError **error);

/* Whether the group or its fallback has the key. */
bool keys_has(const Keys *keys, const char *key);

/* Whether the group itself has the key. */
bool keys_has_own(const Keys *keys, const char *key);
void keys_allow_only(Keys *keys, const char *const *known);

/* Each of these reads a key's value, and leaves its result unchanged if the key is not there. */
void keys_text(Keys *keys, const char *key, char **text);
void keys_flag(Keys *keys, const char *key, bool *flag);
void keys_number(Keys *keys, const char *key, NumberRange range, double *number);
void keys_whole(Keys *keys, const char *key, WholeRange range, int64_t *number);
/* The items are separated by commas. `allowed` lists those that are valid, or is NULL for any. */
void keys_list(Keys *keys, const char *key, const char *const *allowed, GStrv *list);

/* Parses one item of a key's list. Here and in keys_whole, the range must end below 2^63. */
bool keys_parse_whole(Keys *keys, const char *key, const char *text, WholeRange range,
                      int64_t *number);
