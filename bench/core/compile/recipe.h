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

/* Whether the build may read more than the preprocessor shows, such as a library or a profile. */
bool recipe_has_unseen_inputs(const Recipe *recipe);

/* The files that its -l flags find in the folders of -L and of LIBRARY_PATH. */
GPtrArray *recipe_find_libraries(const Recipe *recipe);

/* Whether it says how a program is linked, or asks for what only a dynamic link has. */
bool recipe_chooses_linking(const Recipe *recipe);

/* The first object file or archive that it names; or NULL. */
const char *recipe_first_object(const Recipe *recipe);
