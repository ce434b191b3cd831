#include "bench/cli/judging.h"

#include "bench/support/paths.h"
#include "variants/registry.h"

bool parse_rules(const char *text, Rules *rules, GError **error) {
    *rules = text != NULL ? (Rules)MAX(term_find(rules_names, text), 0) : *rules;
    return parse_choice("rules", text, rules_names, error);
}

static bool parse_language(const char *text, const Language **language, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; language_at(i) != NULL; i++) {
        g_strv_builder_add(builder, language_at(i)->option);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    *language = text != NULL ? language_named(text) : NULL;
    return parse_choice("language", text, (const char *const *)names, error);
}

bool judging_parse(const JudgingOptions *given, Judging *judging, GError **error) {
    *judging = (Judging){.opening.purpose = PURPOSE_CHECK,
                         .settings = {3, given->whole_inputs, true},
                         .cases = 200,
                         .seed = 1};
    return parse_rules(given->rules, &judging->opening.rules, error) &&
           parse_language(given->language, &judging->opening.language, error) &&
           parse_whole("--cases", given->cases, 0, 100000, &judging->cases, error) &&
           parse_whole("--seed", given->seed, 0, UINT64_MAX, &judging->seed, error) &&
           parse_decimal("--time-factor", given->time_factor, 0.01, 1000,
                         &judging->settings.time_factor, error);
}

bool judging_prepare(Judging *judging, GError **error) {
    Opening *opening = &judging->opening;
    judging->build = build_open(paths_root(), error);
    opening->defaults = (VariantDefaults){judging->build, isa_best(), 1};
    judging->tests =
        judging->build != NULL
            ? test_set_make(opening->problem, (uint32_t)judging->cases, judging->seed, true, error)
            : NULL;
    return judging->tests != NULL && test_set_answer(judging->tests, opening->rules, error);
}

Subject *judging_check(const Judging *judging, const char *given, SubjectCheck *check,
                       GError **error) {
    g_autoptr(Subject) subject = subject_open(given, &judging->opening, error);
    if (subject == NULL || subject->compiler_messages != NULL) {
        check->result.outcome = subject != NULL ? subject->unfit : check->result.outcome;
        return g_steal_pointer(&subject);
    }
    if (subject->kind == SUBJECT_VARIANT) {
        subject->language = language_named("c"); /* for its limits */
    }
    return check_subject(subject, judging->tests, judging->settings, check, error)
               ? g_steal_pointer(&subject)
               : NULL;
}

void judging_clear(Judging *judging) {
    g_clear_pointer(&judging->tests, g_ptr_array_unref);
    g_clear_pointer(&judging->build, build_free);
}
