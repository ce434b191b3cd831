/* The files of a package. Every path that gridlab reads there comes through here, so that no link
 * and no `copy` leads it out of the package's repository. A path is relative to the package. */
#pragma once

#include "bench/kattis/document.h"

typedef struct {
    char *folder;     /* as it was given */
    char *repository; /* the real path of its git work tree, or else of its folder */
    bool is_in_git;
    GHashTable *documents; /* each Document that has been read, by its path */
    GHashTable *warnings;  /* the texts of those that have been given */
    GMutex lock;           /* guards `warnings` */
} Tree;

void tree_open(Tree *tree, const char *folder, const char *real_path);
void tree_clear(Tree *tree);

/* Warns on standard error of a small fault in the package. The same warning is given only once. */
void tree_warn(Tree *tree, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets `*real` to a new string: the real path of that plain file or folder. It stays NULL if there
 * is none, with a warning if a link dangles. */
bool tree_find(Tree *tree, const char *path, char **real, GError **error);

/* Like tree_find, but a folder counts as nothing. */
bool tree_find_file(Tree *tree, const char *path, char **real, GError **error);

/* The paths in a folder, sorted and without the hidden ones. A missing folder has none. NULL after
 * a failure. */
GPtrArray *tree_list(Tree *tree, const char *folder, GError **error);

/* Like tree_list, but with the plain files at any depth below the folder. */
GPtrArray *tree_walk(Tree *tree, const char *folder, GError **error);

/* The text of a file of settings, in UTF-8. NULL after a failure. */
GString *tree_read_text(const char *real_path, GError **error);

/* Sets `*map` to the keys of a YAML file, or to NULL if it is missing or empty. They last as long
 * as the tree. */
bool tree_read_map(Tree *tree, const char *path, const Node **map, GError **error);
