#include "bench/kattis/expectation.h"

#include "bench/core/base/words.h"
#include "engine/common.h"

enum {
    FAILURES = CASE_WRONG | CASE_TOO_SLOW | CASE_CRASH,
    ANY_RUN = CASE_ACCEPTED | FAILURES,
    ANYTHING = ANY_RUN | CASE_NOT_COMPILED,
};

/* Every folder permits an accepted case and the verdicts that it requires. The last two columns
 * are what it permits besides. */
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
            return (Expectation){.permitted = CASE_ACCEPTED | folders[i].required |
                                              folders[i].permitted | more,
                                 .required = folders[i].required};
        }
    }
    return (Expectation){.permitted = ANYTHING, .required = ANYTHING};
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

CaseVerdicts expectation_listed_in(const char *source) {
    const char *mark = "@EXPECTED_RESULTS@:";
    const char *start = strstr(source, mark);
    if (start == NULL) {
        return 0;
    }
    start += strlen(mark);
    g_autofree char *line = g_strdelimit(g_strndup(start, strcspn(start, "\r\n")), ",", ' ');
    g_auto(GStrv) words = split_at_spaces(line);
    CaseVerdicts listed = 0;
    for (char **word = words; *word != NULL; word++) {
        listed |= verdict_spelled(*word);
    }
    return listed;
}

/* Replaces `*set` only if the rule has that key. */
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

static uint32_t bit_of(CaseVerdicts set) {
    return UINT32_C(1) << set;
}

/* What the rules of one submission add up to. */
typedef struct {
    CaseVerdicts permitted;
    uint32_t required_sets; /* each as bit_of gives it */
    bool is_kept_from_limit;
    bool asks_for_lower_bound;
} RuleSum;

/* The format defines `lower` as forbidding a case that is too slow, and `upper` as requiring one.
 */
static bool add_use_for_limit(RuleSum *sum, const Node *rule, GError **error) {
    const char *key = "use_for_time_limit";
    const char *given = "true";
    if (!node_read_text(rule, key, &given, error)) {
        return false;
    }
    g_autofree char *use = g_ascii_strdown(given, -1);
    if (strcmp(use, "lower") == 0) {
        sum->permitted &= ~(CaseVerdicts)CASE_TOO_SLOW;
        sum->asks_for_lower_bound = true;
    } else if (strcmp(use, "upper") == 0) {
        sum->required_sets |= bit_of(CASE_TOO_SLOW);
    } else if (g_strv_contains(WORDS("false", "no"), use)) {
        sum->is_kept_from_limit = true;
    } else if (!g_strv_contains(WORDS("true", "yes"), use)) {
        return node_refuse(node_get(rule, key), error,
                           "'%s' takes true, false, lower or upper, and not '%.60s'", key, given);
    }
    return true;
}

/* `usual` gives the keys that the rule lacks. */
static bool add_rule(RuleSum *sum, const Node *rule, Expectation usual, GError **error) {
    if (!read_verdicts(rule, "permitted", &usual.permitted, error) ||
        !read_verdicts(rule, "required", &usual.required, error)) {
        return false;
    }
    sum->permitted &= usual.permitted;
    /* A rule that forbids what the folder's name requires sets that requirement aside. */
    if (node_value(rule, "required") != NULL || (usual.required & usual.permitted) != 0) {
        sum->required_sets |= bit_of(usual.required);
    }
    return add_use_for_limit(sum, rule, error);
}

/* Each required set is narrowed to the permitted verdicts, and one that another implies is dropped.
 * A set's subsets are smaller numbers than itself, so they are met first. */
static Expectation simplify(const RuleSum *sum) {
    uint32_t narrowed = bit_of(sum->permitted);
    for (CaseVerdicts set = 0; set <= ANYTHING; set++) {
        narrowed |= (sum->required_sets & bit_of(set)) != 0 ? bit_of(set & sum->permitted) : 0;
    }
    Expectation expected = {.permitted = sum->permitted,
                            .required = (CaseVerdicts)g_bit_nth_lsf(narrowed, -1)};
    for (CaseVerdicts set = expected.required + 1; set <= ANYTHING; set++) {
        bool is_needed = (narrowed & bit_of(set)) != 0;
        for (CaseVerdicts smaller = 0; smaller < set; smaller++) {
            is_needed &= (narrowed & bit_of(smaller)) == 0 || (smaller & ~set) != 0;
        }
        expected.also_required |= is_needed ? bit_of(set) : 0;
    }
    return expected;
}

/* The legacy format derives the limit from the accepted submissions alone. */
static LimitBound bound_of(Expectation expected, const RuleSum *sum, bool is_legacy) {
    if (sum->is_kept_from_limit || !expectation_is_possible(expected)) {
        return LIMIT_UNBOUNDED;
    }
    if (expectation_is_too_slow(expected)) {
        return LIMIT_UPPER_BOUND;
    }
    const bool is_lower = is_legacy && !sum->asks_for_lower_bound
                              ? expectation_is_accepted(expected)
                              : (expected.permitted & CASE_TOO_SLOW) == 0;
    return is_lower ? LIMIT_LOWER_BOUND : LIMIT_UNBOUNDED;
}

bool expectation_read(const Statements *statements, Expectation *expected, GError **error) {
    RuleSum sum = {.permitted = ANYTHING};
    const Expectation by_name = expectation_of_folder(statements->folder, statements->is_legacy);
    const Expectation anything = {.permitted = ANYTHING, .required = ANYTHING};
    bool is_read = add_rule(&sum, statements->folder_rule, by_name, error);
    for (guint i = 0; is_read && i < statements->glob_rules->len; i++) {
        is_read = add_rule(&sum, g_ptr_array_index(statements->glob_rules, i), anything, error);
    }
    if (statements->listed != 0) {
        sum.permitted = CASE_ACCEPTED | statements->listed;
        sum.required_sets = bit_of(statements->listed);
    }
    *expected = simplify(&sum);
    expected->bound = bound_of(*expected, &sum, statements->is_legacy);
    return is_read;
}

bool expectation_is_met(Expectation expected, CaseVerdicts found) {
    for (CaseVerdicts set = 0; set <= ANYTHING; set++) {
        if ((expected.also_required & bit_of(set)) != 0 && (found & set) == 0) {
            return false;
        }
    }
    return (found & ~expected.permitted) == 0 && (found & expected.required) != 0;
}

bool expectation_is_stated(Expectation expected) {
    return expected.required != ANYTHING;
}

bool expectation_is_possible(Expectation expected) {
    return expected.required != 0;
}

static void append_choice(GString *text, CaseVerdicts set) {
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        if ((set & verdicts[i].verdict) != 0) {
            g_string_append_printf(text, "%s%s", separator, verdicts[i].name);
            separator = " or ";
        }
    }
}

char *expectation_describe(Expectation expected) {
    if (!expectation_is_stated(expected)) {
        return g_strdup("not stated");
    }
    if (!expectation_is_possible(expected)) {
        return g_strdup("contradictory");
    }
    if ((expected.required & ANY_RUN) == ANY_RUN) {
        return g_strdup("anything");
    }
    if (expected.required == FAILURES && expected.also_required == 0) {
        return g_strdup("rejected");
    }
    GString *text = g_string_new(NULL);
    if (expected.required == CASE_ACCEPTED && !expectation_is_accepted(expected)) {
        g_string_append(text, "partly ");
    }
    append_choice(text, expected.required);
    for (CaseVerdicts set = 0; set <= ANYTHING; set++) {
        if ((expected.also_required & bit_of(set)) != 0) {
            append_choice(g_string_append(text, " and "), set);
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
