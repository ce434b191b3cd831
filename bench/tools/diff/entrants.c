#include "bench/tools/diff/entrants.h"

#include "bench/judge/kinds/builtin_judge.h"

static bool takes_recipe(const Task *task, const char *given) {
    return subject_takes_recipe(task_file_of(task, given));
}

static bool add_opened(GPtrArray *subjects, const Task *task, const char *given, Opening opening,
                       bool name_recipe, GError **error) {
    Subject *subject = task_open_subject(task, given, opening, error);
    if (subject != NULL) {
        if (name_recipe && opening.recipe != NULL && takes_recipe(task, given)) {
            subject_name_recipe(subject, opening.recipe);
        }
        g_ptr_array_add(subjects, subject);
    }
    return subject != NULL;
}

/* Adds the code as it is usually built. C or C++ is added once more for each recipe, under a name
 * of its own. */
static bool add_with_recipes(GPtrArray *subjects, const Task *task, const char *given,
                             GStrv recipes, Opening opening, GError **error) {
    bool opened = add_opened(subjects, task, given, opening, true, error);
    if (recipes == NULL || !takes_recipe(task, given)) {
        return opened;
    }
    for (char **recipe = recipes; opened && *recipe != NULL; recipe++) {
        opening.recipe = *recipe;
        opened = add_opened(subjects, task, given, opening, true, error);
    }
    return opened;
}

static guint count_recipes(const Sides *sides) {
    return sides->recipes != NULL ? g_strv_length(sides->recipes) : 0;
}

/* The index of the word for NEW. */
static guint last_word(const Sides *sides) {
    return sides->words[1] != NULL ? 1 : 0;
}

Opening sides_opening(const Sides *sides, guint word, Opening opening) {
    opening.command = sides->commands.options != NULL ? &sides->commands.options[word] : NULL;
    return opening;
}

bool sides_race_builds(const Sides *sides) {
    if (sides->revision != NULL) {
        return false;
    }
    const bool is_named_twice = g_strcmp0(sides->words[0], sides->words[1]) == 0;
    return sides->words[1] == NULL || (is_named_twice && count_recipes(sides) == 2);
}

/* Fails if OLD does not build at its revision. Nothing can be said of NEW then, so the exit status
 * is not the one for wrong code. */
static bool check_revision_built(const Subject *old, GError **error) {
    if (old->compiler_messages != NULL) {
        return failure(error, EXIT_USAGE,
                       "OLD, %s, does not build from that revision's own files:\n%s", old->name,
                       old->compiler_messages);
    }
    return old->unfit.kind != OUTCOME_NOT_COMPILED ||
           failure(error, EXIT_USAGE, "%s", old->unfit.detail);
}

static bool add_pair(GPtrArray *subjects, const Sides *sides, Opening opening, GError **error) {
    Opening earlier = opening;
    earlier.revision = sides->revision;
    if (!add_opened(subjects, sides->task, sides->words[0], earlier, false, error)) {
        return false;
    }
    const Subject *old = g_ptr_array_index(subjects, subjects->len - 1);
    if (sides->revision != NULL && !check_revision_built(old, error)) {
        return false;
    }
    return add_opened(subjects, sides->task, sides->words[last_word(sides)],
                      sides_opening(sides, last_word(sides), opening), false, error);
}

bool entrants_add_sides(GPtrArray *subjects, const Sides *sides, Opening opening, GError **error) {
    const char *first = sides->words[0];
    opening = sides_opening(sides, 0, opening);
    const guint recipes = count_recipes(sides);
    const bool races_builds = sides_race_builds(sides);
    if (sides->revision != NULL && sides->words[1] != NULL) {
        return failure(error, EXIT_USAGE,
                       "--against takes one file, and compares it with itself as git has it");
    }
    if (recipes > 0 && !takes_recipe(sides->task, first) &&
        !takes_recipe(sides->task, sides->words[last_word(sides)])) {
        return failure(error, EXIT_USAGE, "--build needs a .c or .cpp file");
    }
    if (races_builds && recipes == 1 && opening.purpose == PURPOSE_TIME) {
        return add_with_recipes(subjects, sides->task, first, sides->recipes, opening, error);
    }
    bool opened = true;
    for (guint i = 0; opened && i < MAX(recipes, 1); i++) {
        opening.recipe = recipes > 0 ? sides->recipes[i] : NULL;
        if (races_builds) {
            opened = add_opened(subjects, sides->task, first, opening, recipes > 1, error);
        } else {
            opened = add_pair(subjects, sides, opening, error);
        }
    }
    return opened;
}

/* A program is a new process for each input, and only a solver can carry state from one to the
 * next. So solvers are first tried on many inputs in one process. */
bool entrants_add_files(GPtrArray *subjects, const Task *task, GStrv names, GStrv recipes,
                        Opening opening, GError **error) {
    const guint first = subjects->len;
    for (char **name = names; name != NULL && *name != NULL; name++) {
        if (!add_with_recipes(subjects, task, *name, recipes, opening, error)) {
            return false;
        }
    }
    for (guint i = first; i < subjects->len; i++) {
        Subject *subject = g_ptr_array_index(subjects, i);
        if (subject->compiler_messages != NULL) {
            say("%s does not compile:\n%s", subject->name, subject->compiler_messages);
        }
        if (!subject_has_process(subject) && !entrant_check(subject, error)) {
            return false;
        }
    }
    return true;
}

bool entrant_check(Subject *subject, GError **error) {
    return builtin_check_quickly(subject, error);
}
