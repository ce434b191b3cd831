#include "bench/kattis/expectation.h"

#include "engine/common.h"

enum {
    FAILURES = CASE_WRONG | CASE_TOO_SLOW | CASE_CRASH,
    ANY_RUN = CASE_ACCEPTED | FAILURES,
    ANYTHING = ANY_RUN | CASE_NOT_COMPILED,
};

static const struct {
    const char *name;
    CaseVerdicts required, permitted, permitted_in_legacy;
} folders[] = {
    {"accepted", CASE_ACCEPTED, 0, 0},
    {"wrong_answer", CASE_WRONG, 0, 0},
    {"time_limit_exceeded", CASE_TOO_SLOW, 0, CASE_WRONG},
    {"run_time_error", CASE_CRASH, 0, FAILURES},
    {"rejected", FAILURES, 0, 0},
    {"brute_force", CASE_TOO_SLOW | CASE_CRASH, 0, 0},
    /* Scores are not worked out, so this asks only that it passes something. */
    {"partially_accepted", CASE_ACCEPTED, FAILURES, 0},
};

/* The spellings are those of submissions.yaml and of DOMjudge, each between spaces. */
static const struct {
    CaseVerdict verdict;
    const char *name, *spellings;
} verdicts[] = {
    {CASE_ACCEPTED, "accepted", " AC ACCEPTED CORRECT "},
    {CASE_WRONG, "wrong answer", " WA WRONG_ANSWER NO_OUTPUT OUTPUT_LIMIT "},
    {CASE_TOO_SLOW, "too slow", " TLE TIME_LIMIT_EXCEEDED TIMELIMIT "},
    {CASE_CRASH, "crash", " RTE RUN_TIME_ERROR RUN_ERROR "},
    {CASE_NOT_COMPILED, "does not compile", " COMPILER_ERROR "},
};

Expectation expectation_of_folder(const char *name, bool is_legacy) {
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (strcmp(folders[i].name, name) == 0) {
            const CaseVerdicts more = is_legacy ? folders[i].permitted_in_legacy : 0;
            return (Expectation){CASE_ACCEPTED | folders[i].required | folders[i].permitted | more,
                                 folders[i].required};
        }
    }
    return (Expectation){ANYTHING, ANYTHING};
}

/* 0 if the word names none. */
static CaseVerdicts verdict_spelled(const char *word) {
    g_autofree char *upper = g_strdelimit(g_ascii_strup(word, -1), "-", '_');
    g_autofree char *spaced = g_strconcat(" ", upper, " ", NULL);
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        if (strstr(verdicts[i].spellings, spaced) != NULL) {
            return verdicts[i].verdict;
        }
    }
    return 0;
}

void expectation_read_source(Expectation *expected, const char *source) {
    const char *mark = "@EXPECTED_RESULTS@:";
    const char *start = strstr(source, mark);
    if (start == NULL) {
        return;
    }
    start += strlen(mark);
    g_autofree char *line = g_strdelimit(g_strndup(start, strcspn(start, "\r\n")), ",", ' ');
    g_auto(GStrv) words = split_at_spaces(line);
    CaseVerdicts listed = 0;
    for (char **word = words; *word != NULL; word++) {
        listed |= verdict_spelled(*word);
    }
    if (listed != 0) {
        *expected = (Expectation){CASE_ACCEPTED | listed, listed};
    }
}

static bool read_verdicts(const Node *rule, const char *key, CaseVerdicts *set, GError **error) {
    const Node *value = node_value(rule, key);
    g_auto(GStrv) words = node_words(value, key, error);
    if (words == NULL || *words == NULL) {
        return words != NULL;
    }
    *set = 0;
    for (char **word = words; *word != NULL; word++) {
        if (verdict_spelled(*word) == 0) {
            return node_refuse(value, error, "'%s' takes AC, WA, TLE and RTE, and not '%.60s'", key,
                               *word);
        }
        *set |= verdict_spelled(*word);
    }
    return true;
}

bool expectation_read_rule(Expectation *expected, const Node *rule, GError **error) {
    if (!read_verdicts(rule, "permitted", &expected->permitted, error) ||
        !read_verdicts(rule, "required", &expected->required, error)) {
        return false;
    }
    /* A rule that forbids what the folder requires sets that requirement aside. */
    const CaseVerdicts possible = expected->required & expected->permitted;
    if (node_value(rule, "required") == NULL) {
        expected->required = possible != 0 ? possible : expected->permitted;
    }
    return true;
}

bool expectation_is_met(Expectation expected, CaseVerdicts found) {
    return (found & ~expected.permitted) == 0 && (found & expected.required) != 0;
}

char *expectation_describe(Expectation expected) {
    if ((expected.required & ANY_RUN) == ANY_RUN) {
        return g_strdup("anything");
    }
    if (expected.required == CASE_ACCEPTED && !expectation_is_accepted(expected)) {
        return g_strdup("partly accepted");
    }
    if (expected.required == FAILURES) {
        return g_strdup("rejected");
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        if ((expected.required & verdicts[i].verdict) != 0) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? " or " : "", verdicts[i].name);
        }
    }
    return g_string_free(text, FALSE);
}

const char *case_verdict_name(CaseVerdict verdict) {
    size_t index = 0;
    while (verdicts[index].verdict != verdict) {
        index++;
    }
    return verdicts[index].name;
}
