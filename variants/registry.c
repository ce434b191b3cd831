#include "variants/registry.h"

#include <string.h>

#include "engine/error.h"
#include "engine/problem_list.h"
#include "variants/solvers.h"

#define DECLARE_SOLVERS(name) extern const Solvers name##_solvers;
#define LIST_SOLVERS(name) &name##_solvers,

PROBLEMS(DECLARE_SOLVERS)

/* The tests add faulty variants here. */
#ifndef EXTRA_VARIANTS
#define EXTRA_VARIANTS
#endif

/* Both lists come from PROBLEMS, so a problem has the same index in each. */
static const Solvers *solvers_of(const Problem *problem) {
    static const Solvers *const tables[] = {PROBLEMS(LIST_SOLVERS)};
    size_t index = 0;
    while (index + 1 < COUNT_OF(tables) && problem_at(index) != problem) {
        index++;
    }
    return tables[index];
}

const Variant *variant_at(const Problem *problem, size_t index) {
    static const Variant *const extras[] = {EXTRA_VARIANTS NULL};
    const Variant *const *const lists[] = {solvers_of(problem)->variants, extras};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const Variant *const *variant = lists[list]; *variant != NULL; variant++) {
            if ((*variant)->problem == problem && index-- == 0) {
                return *variant;
            }
        }
    }
    return NULL;
}

const Variant *variant_reference(const Problem *problem) {
    const Solvers *solvers = solvers_of(problem);
    return solvers->reference != NULL ? solvers->reference : solvers->variants[0];
}

const Variant *variant_named(const Problem *problem, const char *name, gridlab_error *error) {
    if (strcmp(name, "baseline") == 0) {
        return variant_at(problem, 0);
    }
    const Variant *variant = NULL;
    for (size_t i = 0; (variant = variant_at(problem, i)) != NULL; i++) {
        if (strcmp(variant->name, name) == 0) {
            return variant;
        }
    }
    error_unknown(error, "variant", name);
    for (size_t i = 0; (variant = variant_at(problem, i)) != NULL; i++) {
        error_add_choice(error, variant->name);
    }
    error_add_choice(error, "baseline");
    error_add_choice(error, "fastest");
    return NULL;
}

bool variant_exists(const Problem *problem, const char *name, gridlab_error *error) {
    return strcmp(name, "fastest") == 0 || variant_named(problem, name, error) != NULL;
}

const Variant *variant_find(const Instance *instance, Isa isa, const char *name,
                            gridlab_error *error) {
    if (strcmp(name, "fastest") != 0) {
        return variant_named(instance->problem, name, error);
    }
    const Solvers *solvers = solvers_of(instance->problem);
    if (solvers->fastest != NULL) {
        return solvers->fastest(instance, isa);
    }
    const Variant *const *last = solvers->variants;
    while (last[1] != NULL) {
        last++;
    }
    return *last;
}

const char *const rules_names[] = {"boj", "codetree", NULL};

const Variant *variant_reference_by(const Problem *problem, Rules rules) {
    const Variant *other = solvers_of(problem)->codetree_reference;
    return rules == RULES_CODETREE && other != NULL ? other : variant_reference(problem);
}

const Catalogue *problem_catalogue(const Problem *problem) {
    return solvers_of(problem)->catalogue;
}
