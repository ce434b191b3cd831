#include "bench/cli/subjects.h"

#include "bench/judge/check_subject.h"

static bool add_opened(GPtrArray *subjects, const char *given, Opening opening, bool name_recipe,
                       GError **error) {
    Subject *subject = subject_open(given, &opening, error);
    if (subject != NULL) {
        if (name_recipe && opening.recipe != NULL && subject_takes_recipe(given)) {
            subject_name_recipe(subject, opening.recipe);
        }
        g_ptr_array_add(subjects, subject);
    }
    return subject != NULL;
}

bool open_with_recipes(GPtrArray *subjects, const char *given, GStrv recipes, Opening opening,
                       GError **error) {
    bool opened = add_opened(subjects, given, opening, true, error);
    for (char **recipe = recipes;
         opened && recipe != NULL && *recipe != NULL && subject_takes_recipe(given); recipe++) {
        opening.recipe = *recipe;
        opened = add_opened(subjects, given, opening, true, error);
    }
    return opened;
}

GPtrArray *open_subjects(GStrv words, const char *revision, GStrv recipes, Opening opening,
                         GError **error) {
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref);
    const guint builds = recipes != NULL ? g_strv_length(recipes) : 0;
    if (revision != NULL && words[1] != NULL) {
        failure(error, EXIT_USAGE,
                "--against takes one file, and compares it with itself as git has it");
        return NULL;
    }
    if (builds > 0 && !subject_takes_recipe(words[0]) &&
        (words[1] == NULL || !subject_takes_recipe(words[1]))) {
        failure(error, EXIT_USAGE, "--build needs a .c or .cpp file");
        return NULL;
    }
    const bool lone =
        revision == NULL && (words[1] == NULL || (builds == 2 && strcmp(words[0], words[1]) == 0));
    if (lone && builds == 1 && opening.purpose == PURPOSE_TIME) {
        return open_with_recipes(subjects, words[0], recipes, opening, error)
                   ? g_steal_pointer(&subjects)
                   : NULL;
    }
    bool opened = true;
    for (guint build = 0; opened && build < MAX(builds, 1); build++) {
        opening.recipe = builds > 0 ? recipes[build] : NULL;
        Opening earlier = opening;
        earlier.revision = revision;
        opened = add_opened(subjects, words[0], earlier, lone && builds > 1, error) &&
                 (lone || add_opened(subjects, words[revision == NULL], opening, false, error));
    }
    return opened ? g_steal_pointer(&subjects) : NULL;
}

bool check_quickly(Subject *subject, GError **error) {
    if (subject->kind == SUBJECT_VARIANT || !outcome_ok(&subject->unfit)) {
        return true;
    }
    g_autoptr(GPtrArray) tests = test_set_quick(subject->problem, error);
    g_auto(SubjectCheck) check = {0};
    if (tests == NULL ||
        !check_subject(subject, tests, (CheckSettings){.time_factor = 3}, &check, error)) {
        return false;
    }
    const Outcome *outcome = &check.result.outcome;
    if (!outcome_ok(outcome)) {
        subject->unfit = outcome_new(outcome->kind, "%s%s%s", outcome->detail,
                                     check.failing.instance != NULL ? ", on " : "",
                                     check.failing.instance != NULL ? check.failing.found_on : "");
    }
    return true;
}
