#include "bench/task/package_validators.h"

#include "bench/compile/fallbacks.h"
#include "bench/package/cases.h"
#include "bench/support/format.h"
#include "bench/task/errand.h"
#include "bench/task/kept.h"
#include "bench/task/package_checker.h"

enum { SHOWN_LETTERS = 200 };

static bool check_usable(const Task *task, const PackageSource *validator, bool *is_usable,
                         GError **error) {
    Tree *tree = &task->package->tree;
    *is_usable = false;
    if (validator->obstacle != NULL) {
        tree_warn(tree, "%s %s, so it validates nothing", validator->path, validator->obstacle);
        return true;
    }
    const Program *program = folder_helper(folder_of(task), validator->path, error);
    if (program == NULL) {
        return false;
    }
    const char *messages = program->subject->source.compiler_messages;
    if (messages != NULL) {
        g_autofree char *line = first_error(messages);
        tree_warn(tree, "%s does not compile, so it validates nothing: %s", validator->path, line);
    }
    *is_usable = messages == NULL;
    return true;
}

bool package_count_validators(const Task *task, guint *count, GError **error) {
    const GPtrArray *validators = task->package->validators;
    *count = 0;
    for (guint i = 0; i < validators->len; i++) {
        bool is_usable = false;
        if (!check_usable(task, g_ptr_array_index(validators, i), &is_usable, error)) {
            return false;
        }
        *count += is_usable ? 1 : 0;
    }
    return true;
}

typedef struct {
    Errand *errand;
    const Input *input;
    char *objection;
} Validating;

/* An uncaught exception ends with its cause. */
static char *last_line(const GString *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text->str));
    const char *line_break = strrchr(trimmed, '\n');
    g_autofree char *line = format_printable(line_break != NULL ? line_break + 1 : trimmed, false);
    return format_shortened(line, SHOWN_LETTERS);
}

/* Only a pass is kept. Any other ending is a refusal, as from a failed assert, unless a limit of
 * gridlab's ended it. */
static GString *run_validator(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    Validating *validating = context;
    Errand *errand = validating->errand;
    if (!errand_run(errand, error)) {
        return NULL;
    }
    const Child *child = errand->runner.child;
    if (child->report.ending == ENDING_EXITED && child->report.code == STATUS_VALID) {
        return g_string_new("valid");
    }
    if (child->report.ending != ENDING_EXITED && child->report.ending != ENDING_SIGNALLED) {
        errand_blame(errand, validating->input, error);
        return NULL;
    }
    g_autofree char *ending = ending_describe(&child->report);
    g_autofree char *said = last_line(
        child->last_messages->len > 0 ? child->last_messages : runner_output(&errand->runner, 0));
    validating->objection = g_strdup_printf("%s %s%s%s", errand->program->subject->name, ending,
                                            *said != '\0' ? ": " : "", said);
    return NULL;
}

static bool validate_with(const Task *task, const PackageSource *validator, const Input *input,
                          char **objection, GError **error) {
    g_auto(GStrv) arguments =
        test_case_validator_arguments(task->package, input->test_case, validator, error);
    g_auto(Errand) errand = {0};
    if (arguments == NULL ||
        !errand_start(&errand, folder_of(task), "the validator", validator->path, error)) {
        return false;
    }
    errand_add_words(&errand, arguments);
    errand.input = input->path;
    Validating validating = {&errand, input, NULL};
    if (input->is_temporary) {
        g_autoptr(GString) pass = run_validator(&validating, NULL, error);
        *objection = validating.objection;
        return pass != NULL || *objection != NULL;
    }
    g_autofree char *key = g_strconcat("valid ", errand_key(&errand), input->hash, NULL);
    g_autofree char *pass = kept_obtain(key, run_validator, &validating, &(double){0}, error);
    *objection = validating.objection;
    return pass != NULL || *objection != NULL;
}

bool package_validate(const Task *task, const Input *input, char **objection, GError **error) {
    const GPtrArray *validators = task->package->validators;
    for (guint i = 0; *objection == NULL && i < validators->len; i++) {
        const PackageSource *validator = g_ptr_array_index(validators, i);
        bool is_usable = false;
        if (!check_usable(task, validator, &is_usable, error) ||
            (is_usable && !validate_with(task, validator, input, objection, error))) {
            return false;
        }
    }
    return true;
}
