/* Reading and writing whole files, so that none is ever half written or silently replaced. */
#pragma once

#include "bench/core/base/failure.h"

enum { LARGEST_SOURCE = 64 << 20 };

/* Reads at most `limit` bytes from the start of a file. Returns NULL after a failure. */
GString *file_read(const char *path, size_t limit, GError **error);

/* Reads a file that a confined program has left. The program may have left a link instead, to make
 * gridlab show another file. So `*text` stays NULL unless a plain file is there. */
bool file_read_left(const char *path, size_t limit, GString **text, GError **error);

/* Whether the file can be read and starts with those few bytes, such as ELFMAG. */
bool file_starts_with(const char *path, const char *magic);

/* A line of a source file, counted from 1, without its line break. NULL if there is none. */
char *file_line(const char *path, uint64_t number);

/* Writes a temporary file beside `path` and then gives it that name. Replacing is announced. */
bool file_write(const char *path, const GString *content, bool may_replace, GError **error);

/* Copies a file to a name that is not taken. The copy of an executable is executable too. */
bool file_copy(const char *from, const char *to, GError **error);

/* Copies all that is in one folder into another that exists. Links are left out. */
bool file_copy_tree(const char *from, const char *to, GError **error);

/* Fails now, before any work, if file_write would. `advice` says what to do if the file exists. */
bool file_check_output(const char *path, bool may_replace, const char *advice, GError **error);

/* Like file_check_output, with the advice to add --force. */
bool file_check_writable(const char *path, bool may_replace, GError **error);

/* Fails now, before any work, if file_write_new would. */
bool file_check_creatable(const char *path, GError **error);

/* Call before asking what kind of file a user's path is, since g_file_test takes whatever it cannot
 * reach for missing. This passes if the path can be read, or if there is truly nothing there. */
bool file_check_readable(const char *path, GError **error);

/* The same, and it also refuses a link that leads nowhere. */
bool file_check_usable(const char *path, GError **error);

/* Whether the last name in the path starts with a dot. */
bool file_is_hidden(const char *path);

/* Refuses a pipe or a device as an input, whose bytes would be gone after one reading. */
bool file_check_rereadable(const char *path, GError **error);

/* Refuses an output that is one of the command's own inputs, under whatever name. */
bool file_check_distinct(const char *output, char *const *inputs, GError **error);

/* STEM.EXTENSION, or STEM-2.EXTENSION and so on: the first that does not exist. */
char *file_unused_name(const char *wanted);

/* Writes under the name that file_unused_name gives, and takes the next if another process gets
 * there first. Returns the name, or NULL. */
char *file_write_new(const char *wanted, const GString *content, GError **error);

/* Calls file_write if `may_replace`, and otherwise file_write_new. Returns the name, or NULL. */
char *file_save(const char *wanted, const GString *content, bool may_replace, GError **error);

/* A file's bytes, mapped and not copied. NULL after a failure. */
GBytes *file_map(const char *path, GError **error);

/* The same bytes as a text that is only to be read, and that has no null byte at its end. */
GString bytes_as_text(GBytes *bytes);

/* The paths in a folder that end in `suffix`, sorted. A missing folder has none, and nor has a
 * plain file. A folder that cannot be read is a failure, after which the result is NULL. */
GPtrArray *file_list_all(const char *folder, const char *suffix, GError **error);

/* Adds all the paths in a folder to the end of `paths`, as a step of a walk through a tree. */
bool file_list_into(GPtrArray *paths, const char *folder, GError **error);

/* Like file_list_all, but a folder that cannot be read counts as empty. That is right only for a
 * folder that gridlab has made, or where leaving a file out changes no result. */
GPtrArray *file_list(const char *folder, const char *suffix);

/* Returns false also if either file cannot be read. */
bool files_have_same_bytes(const char *first, const char *second);

/* Adds a file's bytes to a checksum. */
bool file_checksum(const char *path, GChecksum *checksum, GError **error);

/* Drops a file from the kernel's page cache, and reads it from the disk again. Nothing happens to a
 * file that cannot be read, or that is only in memory. */
void file_reload(const char *path);

/* The absolute path without links, as a new string. NULL if there is no such file. */
char *file_real_path(const char *path);

/* Whether both paths lead to one file that exists. */
bool file_is_same(const char *first, const char *second);

/* Whether the path is that folder or lies in it, going only by the text of the two paths. */
bool file_is_within(const char *path, const char *folder);

/* Removes a folder with all that is in it. Links are not followed. */
void file_remove_tree(const char *path);
