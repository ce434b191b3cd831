/* A compiler's command line, as a language or --build gives it. */
#pragma once

#include "bench/core/compile/checkout.h"

typedef struct {
    GStrv words;   /* the compiler's path and its flags, with those of each @FILE in its place */
    GStrv sources; /* the C and C++ files that it names, which are not among the words */
    GStrv environment; /* NAME=VALUE, for the compiler */
    char *as_given;    /* the flags, for people */
} Recipe;

/* With a checkout, every path into its repository leads into its copy instead. `main_source` is
 * left out of the sources. Start from `Recipe recipe = {0}`. */
bool recipe_parse(Recipe *recipe, const char *text, const char *main_source,
                  const Checkout *checkout, GError **error);
void recipe_clear(Recipe *recipe);

/* Whether the file is C or C++, by its name. */
bool recipe_takes_source(const char *path);

/* Returns one of a recipe's words, with each path in it that exists in `folder` made absolute.
 * `previous` is the word before, or "". If it must be a path and leads nowhere, `*missing` gets
 * that path. Both are new strings. */
char *recipe_anchor_word(const char *word, const char *previous, const char *folder,
                         char **missing);

/* Whether the build may read more than the preprocessor shows and its libraries hold, such as a
 * profile. */
bool recipe_has_unseen_inputs(const Recipe *recipe);

/* The files that its -l flags find in the folders of -L and of LIBRARY_PATH, or in /usr/local. */
GPtrArray *recipe_find_libraries(const Recipe *recipe);

/* Whether it says how a program is linked, or asks for what only a dynamic link has. */
bool recipe_chooses_linking(const Recipe *recipe);

/* The first object file or archive that it names; or NULL. */
const char *recipe_first_object(const Recipe *recipe);
