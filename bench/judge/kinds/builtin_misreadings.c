/* Which misreading of a built-in problem's statement gives the same outputs as a wrong program. */
#include "bench/judge/kinds/builtin_judge.h"
#include "variants/registry.h"

typedef struct {
    const Misreading *misreading; /* NULL if the other judge's rule is all that differs */
    bool of_other_judge;
    Changes changes;
} Suspect;

static void add_each(Suspects *suspects, bool of_other_judge) {
    const bool by_codetree = (suspects->rules == RULES_CODETREE) != of_other_judge;
    const Changes base = by_codetree ? suspects->catalogue->difference.changes : 0;
    if (of_other_judge) {
        g_array_append_vals(suspects->left, &(Suspect){NULL, true, base}, 1);
    }
    for (const Misreading *one = suspects->catalogue->misreadings; one->mistake != NULL; one++) {
        for (size_t way = 0; way < MISREADING_WAYS && one->ways[way] != 0; way++) {
            g_array_append_vals(suspects->left,
                                &(Suspect){one, of_other_judge, base | one->ways[way]}, 1);
        }
    }
}

Suspects suspects_new(const Problem *problem, Rules rules) {
    Suspects suspects = {problem_catalogue(problem), rules,
                         g_array_new(FALSE, FALSE, sizeof(Suspect)), 0};
    if (suspects.catalogue != NULL) {
        add_each(&suspects, false);
    }
    if (suspects.catalogue != NULL && suspects.catalogue->difference.changes != 0) {
        add_each(&suspects, true);
    }
    return suspects;
}

void suspects_clear(Suspects *suspects) {
    g_array_unref(suspects->left);
}

static bool reproduces(const Catalogue *catalogue, Changes changes, const Trial *trial) {
    gridlab_answer answer;
    const Instance *instance = builtin_test_instance(trial->test);
    const Played played = catalogue->play(instance, changes, &answer);
    if (trial_timed_out(trial)) {
        return played == PLAYED_WITHOUT_END;
    }
    const bool gave_answer = outcome_ok(&trial->outcome) || trial->outcome.kind == OUTCOME_WRONG;
    return played == PLAYED_TO_THE_END && gave_answer &&
           builtin_would_accept(trial->test, &answer, trial->output);
}

bool suspects_observe(Suspects *suspects, const Trial *trial) {
    /* A program that runs out of time on a large input may only be slow. That shows nothing about
     * its rules, and it would be slow on the larger inputs too. */
    if (trial_timed_out(trial) && builtin_test_is_large(trial->test)) {
        return false;
    }
    for (guint i = suspects->left->len; i-- > 0;) {
        if (!reproduces(suspects->catalogue, g_array_index(suspects->left, Suspect, i).changes,
                        trial)) {
            g_array_remove_index(suspects->left, i);
        }
    }
    suspects->compared++;
    return suspects->left->len > 0;
}

static guint count_mistakes(const Suspect *suspect) {
    return suspect->of_other_judge && suspect->misreading != NULL ? 2 : 1;
}

/* One mistake that accounts for everything is preferred to two. */
static const Suspect *only_one(const Suspects *suspects) {
    const Suspect *found = NULL;
    bool rivalled = false;
    for (guint i = 0; i < suspects->left->len; i++) {
        const Suspect *one = &g_array_index(suspects->left, Suspect, i);
        if (found == NULL || count_mistakes(one) < count_mistakes(found)) {
            found = one;
            rivalled = false;
        }
        rivalled |=
            count_mistakes(one) == count_mistakes(found) && one->misreading != found->misreading;
    }
    return rivalled ? NULL : found;
}

LikelyCause suspects_cause(const Suspects *suspects) {
    const Suspect *suspect = only_one(suspects);
    LikelyCause cause = {.matched = suspects->compared, .compared = suspects->compared};
    if (suspect != NULL && suspect->of_other_judge) {
        const bool on_boj = suspects->rules == RULES_BOJ;
        cause.mistakes[0] = on_boj ? "follows CodeTree's rule" : "follows BOJ's rule";
        cause.rules[0] = suspects->catalogue->difference.rules[suspects->rules];
        cause.other_judge = rules_names[on_boj ? RULES_CODETREE : RULES_BOJ];
    }
    if (suspect != NULL && suspect->misreading != NULL) {
        const size_t last = count_mistakes(suspect) - 1;
        cause.mistakes[last] = suspect->misreading->mistake;
        cause.rules[last] = suspect->misreading->rule;
    }
    return cause;
}
