#include "bench/judge/check/variants_report.h"

#include "bench/core/task/builtin.h"
#include "bench/judge/check/check_variants.h"
#include "bench/judge/check/verdict_text.h"
#include "variants/registry.h"

bool variants_report(const Judging *judging, FailingFile file, ExitStatus *status, GError **error) {
    const Problem *problem = builtin_problem(judging->task);
    g_autoptr(GPtrArray) tests =
        judging->inputs != NULL
            ? test_set_of_files(problem, judging->inputs, error)
            : test_set_make(problem, judging->cases, judging->seed, false, error);
    VariantCheck check = {0};
    const bool checked = tests != NULL && check_variants(tests, &check, error);
    g_autoptr(Instance) failing = check.failing.instance;
    if (!checked) {
        return false;
    }
    if (failing == NULL) {
        printf(
            "%s: passed. On %u inputs, every variant on each instruction set here matches the %s "
            "after every step, and after many at once.\n",
            problem->name, check.failing.passed,
            variant_reference(problem) == variant_at(problem, 0) ? "baseline" : "reference");
        if (check.slow > 0) {
            printf("note: %u of those took too long to be played in every way, but each was "
                   "compared after every step.\n",
                   check.slow);
        }
        if (check.beyond_limit > 0) {
            printf(
                "note: %u of those are beyond some variant's stated limit, and it was left out.\n",
                check.beyond_limit);
        }
        return true;
    }
    *status = EXIT_WRONG;
    g_autoptr(GString) text = g_string_new(NULL);
    failing_append(&check.failing, text);
    printf("%s: %s. %s.\n%s", problem->name, outcome_name(check.outcome.kind), check.outcome.detail,
           text->str);
    g_autoptr(GBytes) input = g_string_free_to_bytes(instance_text(failing));
    g_autofree char *path = failing_file_save(judging->task, problem->name, input, file, error);
    if (path != NULL) {
        failing_file_print(judging->task, path, RULES_BOJ,
                           has_short_trace(failing, &(gridlab_answer){0}));
    }
    return path != NULL;
}
