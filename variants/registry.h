/* Finding variants. */
#pragma once

#include "variants/misreading.h"
#include "variants/variant.h"

/* The baseline comes first. NULL past the last one. */
const Variant *variant_at(const Problem *problem, size_t index);

/* Whether `name` is a variant of the problem, "baseline" or "fastest". If not, `error` lists
 * the valid names. */
bool variant_exists(const Problem *problem, const char *name, gridlab_error *error);

/* A variant by its own name or "baseline", or NULL as for variant_exists. */
const Variant *variant_named(const Problem *problem, const char *name, gridlab_error *error);

/* The same, but it also takes "fastest", which depends on the instance and the instruction set. */
const Variant *variant_find(const Instance *instance, Isa isa, const char *name,
                            gridlab_error *error);

/* What settles the problem's answers: its reference, or its baseline if it has none. */
const Variant *variant_reference(const Problem *problem);
const Variant *variant_reference_by(const Problem *problem, Rules rules);

/* As --rules takes them, in the order of the enum. It ends with NULL. */
extern const char *const rules_names[];

/* NULL if the problem has none. */
const Catalogue *problem_catalogue(const Problem *problem);
