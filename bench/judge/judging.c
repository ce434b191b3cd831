#include "bench/judge/judging.h"

Judging judging_new(Opening opening) {
    return (Judging){.opening = opening,
                     .settings = {.time_factor = 3, .thorough = true},
                     .cases = 200,
                     .seed = 1};
}

bool judging_prepare(Judging *judging, GError **error) {
    const Opening *opening = &judging->opening;
    judging->tests = test_set_make(opening->problem, judging->cases, judging->seed, true, error);
    return judging->tests != NULL && test_set_answer(judging->tests, opening->rules, error);
}

Subject *judging_check(const Judging *judging, const char *given, SubjectCheck *check,
                       GError **error) {
    g_autoptr(Subject) subject = subject_open(given, &judging->opening, error);
    if (subject == NULL) {
        return NULL;
    }
    if (subject->compiler_messages != NULL) {
        check->result.outcome = subject->unfit;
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
}
