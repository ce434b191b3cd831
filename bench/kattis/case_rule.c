#include "bench/kattis/case_rule.h"

#include <inttypes.h>

#include "bench/core/base/pattern.h"
#include "bench/kattis/constants.h"
#include "bench/kattis/sources.h"

#define SPACES " \t\r\n"

enum { MOST_COUNTS = 1000, MOST_TRIES = 100, LONGEST_COMMAND = 4096 };

static const int64_t LARGEST_COUNT = 1000000000000000000;

bool case_rule_inherit(Inherited *inherited, const Node *rule, GError **error) {
    double tries = inherited->tries;
    if (node_get(rule, "solution") != NULL) {
        inherited->solution = NULL; /* so that an empty value cancels the group's solution */
    }
    const bool is_read =
        node_read_text(rule, "solution", &inherited->solution, error) &&
        node_read_text(rule, "random_salt", &inherited->salt, error) &&
        node_read_number(rule, "retries", (NumberRange){1, MOST_TRIES}, &tries, error);
    inherited->tries = (uint32_t)tries;
    return is_read;
}

static bool parse_count(const char *text, int64_t *count) {
    gint64 value = 0;
    const bool is_whole = text != NULL && g_ascii_string_to_signed(text, 10, -LARGEST_COUNT,
                                                                   LARGEST_COUNT, &value, NULL);
    *count = value;
    return is_whole;
}

/* The text is N, for the counts from 1 to N, or A..=B, for those from A to B. */
static bool add_range(const char *text, GArray *counts) {
    g_auto(GStrv) ends = g_strsplit(text, "..=", 2);
    int64_t first = 1;
    int64_t last = 0;
    const bool has_first = g_strv_length(ends) == 2;
    if ((has_first && !parse_count(ends[0], &first)) ||
        !parse_count(ends[has_first ? 1 : 0], &last) || last - first >= MOST_COUNTS) {
        return false;
    }
    for (int64_t count = first; count <= last; count++) {
        g_array_append_val(counts, count);
    }
    return true;
}

static bool add_listed(const Node *list, GArray *counts) {
    if (list->kind != NODE_LIST || node_count(list) > MOST_COUNTS) {
        return false;
    }
    for (guint i = 0; i < node_count(list); i++) {
        int64_t count = 0;
        if (!parse_count(node_text(node_item(list, i)), &count)) {
            return false;
        }
        g_array_append_val(counts, count);
    }
    return true;
}

GArray *case_rule_counts(const Node *rule, GError **error) {
    const Node *given = node_value(rule, "count");
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int64_t));
    if (given == NULL) {
        add_range("1", counts);
        return g_steal_pointer(&counts);
    }
    const bool is_read =
        given->text != NULL ? add_range(given->text, counts) : add_listed(given, counts);
    if (!is_read || counts->len == 0) {
        node_refuse(given, error,
                    "'count' must give from 1 to %d cases, as 5, [7, -3] or 10..=12 do",
                    MOST_COUNTS);
        return NULL;
    }
    return g_steal_pointer(&counts);
}

/* The SHA-512 of the salt, the count and the command, as a big-endian number, modulo 2^31. */
static uint32_t derive_seed(const char *salt, int64_t count, const char *command) {
    g_autoptr(GString) text = g_string_new(salt);
    if (count != 1) {
        g_string_append_printf(text, ":%" PRId64, count - 1);
    }
    g_string_append(text, command);
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA512, text->str, -1);
    return (uint32_t)(g_ascii_strtoull(digits + strlen(digits) - 8, NULL, 16) & INT32_MAX);
}

/* Splits a command as Python's shlex.split does, which BAPCtools uses. Quotes and backslashes work
 * as in a shell, and nothing else is special. g_shell_parse_argv would take a # for the start of a
 * comment. NULL if a quote is not closed, or if a backslash ends the command. */
static GStrv split_command(const char *command) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    const char *next = command;
    while (*(next += strspn(next, SPACES)) != '\0') {
        g_autoptr(GString) word = g_string_new(NULL);
        char quote = '\0';
        for (; quote != '\0' || (*next != '\0' && strchr(SPACES, *next) == NULL); next++) {
            const bool is_escape =
                *next == '\\' &&
                (quote == '\0' || (quote == '"' && (next[1] == '"' || next[1] == '\\')));
            next += is_escape ? 1 : 0;
            if (*next == '\0') {
                return NULL;
            }
            if (!is_escape && *next == quote) {
                quote = '\0';
            } else if (!is_escape && quote == '\0' && (*next == '"' || *next == '\'')) {
                quote = *next;
            } else {
                g_string_append_c(word, *next);
            }
        }
        g_strv_builder_add(words, word->str);
    }
    return g_strv_builder_end(words);
}

char *command_join(char *const *words) {
    GString *command = g_string_new(NULL);
    for (char *const *word = words; *word != NULL; word++) {
        const bool needs_quotes = **word == '\0' || strpbrk(*word, SPACES "'\"\\") != NULL;
        g_autofree char *written = needs_quotes ? g_shell_quote(*word) : g_strdup(*word);
        g_string_append_printf(command, "%s%s", word != words ? " " : "", written);
    }
    return g_string_free(command, FALSE);
}

static bool read_command(Package *package, TestCase *test_case, const Node *command, int64_t count,
                         Inherited inherited, GError **error) {
    g_autoptr(GString) text = g_string_new(command->text);
    constants_fill_in(package, text);
    if (text->len > LONGEST_COMMAND || strlen(inherited.salt) > LONGEST_COMMAND) {
        return node_refuse(command, error, "a command or its salt has over %d bytes",
                           LONGEST_COMMAND);
    }
    g_autofree char *number = g_strdup_printf("%" PRId64, count);
    g_string_replace(text, "{count}", number, 0);
    g_autofree char *trimmed = g_strstrip(g_strdup(text->str));
    test_case->seed = derive_seed(inherited.salt, count, trimmed);
    test_case->tries = inherited.tries;

    g_string_replace(text, "{name}", GENERATED_NAME, 0);
    const GRegex *seeds = pattern_compiled("\\{seed:\\d+\\}");
    g_autofree char *plain = g_regex_replace_literal(seeds, text->str, -1, 0, SEED_WORD, 0, NULL);
    g_auto(GStrv) words = split_command(plain);
    if (words == NULL) {
        return node_refuse(command, error, "the command has an open quote, or ends in a backslash");
    }
    if (*words == NULL) {
        return true;
    }
    g_autofree char *path = g_build_filename("generators", words[0], NULL);
    const PackageSource *generator = NULL;
    test_case->command = g_steal_pointer(&words);
    return source_find_helper(package, path, &generator, error);
}

/* `stem` is the path of the input without its .in: from generators/, or with a leading slash from
 * the top of the package. */
static bool read_copy(Tree *tree, TestCase *test_case, const Node *at, const char *stem,
                      GError **error) {
    const char *folder = *stem == '/' ? "" : "generators/";
    g_autofree char *input = g_strconcat(folder, stem, ".in", NULL);
    g_autofree char *answer = g_strconcat(folder, stem, ".ans", NULL);
    if (!tree_find_file(tree, input, &test_case->copied_input, error) ||
        !tree_find_file(tree, answer, &test_case->copied_answer, error)) {
        return false;
    }
    return test_case->copied_input != NULL ||
           node_refuse(at, error, "there is no file %.200s in the package to copy", input);
}

static bool read_solution(Package *package, TestCase *test_case, const char *given,
                          GError **error) {
    const char *path = given + strspn(given, "/");
    const PackageSource *solution = NULL;
    if (*path != '\0' && !source_find_helper(package, path, &solution, error)) {
        return false;
    }
    if (solution == NULL || solution->skip_reason != NULL) {
        tree_warn(&package->tree, "the solution %.200s %s, so the accepted ones must agree", path,
                  solution == NULL ? "is not there" : solution->skip_reason);
    } else {
        test_case->solution = solution;
    }
    return true;
}

static bool read_map(Package *package, TestCase *test_case, const Node *rule, int64_t count,
                     Inherited inherited, GError **error) {
    const char *command = NULL;
    const char *copy = NULL;
    if (!node_read_text(rule, "generate", &command, error) ||
        !node_read_text(rule, "copy", &copy, error) ||
        !node_read_text(rule, "in", &test_case->input_text, error) ||
        !node_read_text(rule, "ans", &test_case->answer_text, error)) {
        return false;
    }
    if (copy != NULL && !read_copy(&package->tree, test_case, rule, copy, error)) {
        return false;
    }
    /* Where a rule has several of the keys, `in` wins over `copy`, and `copy` over `generate`. */
    if (test_case->input_text != NULL) {
        g_clear_pointer(&test_case->copied_input, g_free);
    }
    return command == NULL || copy != NULL || test_case->input_text != NULL ||
           read_command(package, test_case, node_get(rule, "generate"), count, inherited, error);
}

bool case_rule_read(Package *package, TestCase *test_case, const Node *rule, int64_t count,
                    Inherited inherited, GError **error) {
    if (!case_rule_inherit(&inherited, rule, error) ||
        (inherited.solution != NULL &&
         !read_solution(package, test_case, inherited.solution, error))) {
        return false;
    }
    if (rule->kind == NODE_LIST) {
        return node_refuse(rule, error,
                           "a case cannot be a list; a group has its cases under 'data'");
    }
    if (rule->kind != NODE_TEXT) {
        return read_map(package, test_case, rule, count, inherited, error);
    }
    const bool is_file = pattern_found("^\\S+\\.in$", rule->text);
    if (is_file) {
        g_autofree char *stem = g_strndup(rule->text, strlen(rule->text) - strlen(".in"));
        return read_copy(&package->tree, test_case, rule, stem, error);
    }
    return read_command(package, test_case, rule, count, inherited, error);
}

void case_rule_copy(TestCase *test_case, const TestCase *original) {
    char *name = test_case->name;
    *test_case = *original;
    test_case->name = name;
    test_case->command = g_strdupv(original->command);
    test_case->copied_input = g_strdup(original->copied_input);
    test_case->copied_answer = g_strdup(original->copied_answer);
}
