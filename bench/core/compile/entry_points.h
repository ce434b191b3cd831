/* Telling from a folder's sources how many programs it holds, and where each starts.
 *
 * An entry point is a file in C, C++ or Java that defines main, a solver's file, or a Python file
 * that is called main or that none of the others imports. In the other languages a program is one
 * file, so each file is an entry point. */
#pragma once

#include "bench/core/base/failure.h"

/* The files of any language in a folder and below it, without hidden names, links to folders, and
 * the folders that tools have made. NULL after a failure. */
GPtrArray *sources_in_folder(const char *folder, GError **error);

/* Whether CMake or Python's venv made the folder, so that the sources in it are no user's. */
bool folder_is_generated(const char *folder);

/* This looks at that file alone, so every Python file counts as an entry point. */
bool source_is_entry_point(const char *path);

/* Those of the paths that are entry points. The strings still belong to `sources`. */
GPtrArray *entry_points_among(const GPtrArray *sources);

/* Whether the file has a name such as main.c, Main.java or __main__.py. */
bool source_is_called_main(const char *path);
