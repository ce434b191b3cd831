#include "bench/kattis/package_validators.h"

#include "bench/core/base/format.h"
#include "bench/core/task/cached_output.h"
#include "bench/core/task/helper_run.h"
#include "bench/kattis/cases.h"
#include "bench/kattis/package_checker.h"
#include "bench/kattis/package_task.h"

enum { SHOWN_LETTERS = 200 };

#define ROLE "the validator"

/* Warns of a validator that cannot run here, such as one in a language that gridlab lacks. */
static bool can_run(const Task *task, const PackageSource *validator) {
    if (validator->skip_reason != NULL) {
        tree_warn(&package_of(task)->tree, "%s %s, so it validates nothing", validator->path,
                  validator->skip_reason);
    }
    return validator->skip_reason == NULL;
}

bool package_count_validators(const Task *task, guint *count, GError **error) {
    const GPtrArray *validators = package_of(task)->validators;
    *count = 0;
    for (guint i = 0; i < validators->len; i++) {
        const PackageSource *validator = g_ptr_array_index(validators, i);
        g_auto(HelperRun) helper = {0};
        if (!can_run(task, validator)) {
            continue;
        }
        if (!helper_run_start(&helper, folder_of(task), ROLE, validator->path, error)) {
            return false;
        }
        ++*count;
    }
    return true;
}

typedef struct {
    HelperRun *helper;
    const Input *input;
    char *objection;
} Validating;

/* The last line is the one to show, because the trace of an uncaught exception ends with its cause.
 */
static char *last_line(const GString *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text->str));
    const char *line_break = strrchr(trimmed, '\n');
    g_autofree char *line = format_printable(line_break != NULL ? line_break + 1 : trimmed, false);
    return format_shortened(line, SHOWN_LETTERS);
}

/* Returns a text for the cache only if the input is valid. Any other exit status or signal, as from
 * a failed assert, is an objection to the input. If one of gridlab's limits ended the validator,
 * that is the validator's failure. */
static GString *run_validator(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    Validating *validating = context;
    HelperRun *helper = validating->helper;
    if (!helper_run_run(helper, error)) {
        return NULL;
    }
    const Child *child = helper->runner.child;
    if (child->report.ending == ENDING_EXITED && child->report.code == STATUS_VALID) {
        return g_string_new("valid");
    }
    if (child->report.ending != ENDING_EXITED && child->report.ending != ENDING_SIGNALLED) {
        helper_run_blame(helper, validating->input, error);
        return NULL;
    }
    g_autofree char *ending = ending_describe(&child->report);
    g_autofree char *said = last_line(
        child->last_messages->len > 0 ? child->last_messages : runner_output(&helper->runner, 0));
    validating->objection = g_strdup_printf("%s %s%s%s", helper->program->subject->name, ending,
                                            *said != '\0' ? ": " : "", said);
    return NULL;
}

static bool validate_with(const Task *task, const PackageSource *validator, const Input *input,
                          char **objection, GError **error) {
    g_auto(GStrv) arguments =
        test_case_validator_arguments(package_of(task), input_case(input), validator, error);
    g_auto(HelperRun) helper = {0};
    if (arguments == NULL ||
        !helper_run_start(&helper, folder_of(task), ROLE, validator->path, error)) {
        return false;
    }
    helper_run_add_words(&helper, arguments);
    helper.input = input->path;
    Validating validating = {&helper, input, NULL};
    if (input->is_temporary) {
        g_autoptr(GString) pass = run_validator(&validating, NULL, error);
        *objection = validating.objection;
        return pass != NULL || *objection != NULL;
    }
    g_autofree char *key = g_strconcat("valid ", helper_run_key(&helper), input->hash, NULL);
    g_autofree char *pass = cached_output(key, run_validator, &validating, &(double){0}, error);
    *objection = validating.objection;
    return pass != NULL || *objection != NULL;
}

bool package_validate(const Task *task, const Input *input, char **objection, GError **error) {
    const GPtrArray *validators = package_of(task)->validators;
    for (guint i = 0; *objection == NULL && i < validators->len; i++) {
        const PackageSource *validator = g_ptr_array_index(validators, i);
        if (can_run(task, validator) && !validate_with(task, validator, input, objection, error)) {
            return false;
        }
    }
    return true;
}
