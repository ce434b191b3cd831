#include "bench/kattis/cases.h"

#include "bench/core/base/decoder.h"
#include "bench/core/base/words.h"
#include "bench/kattis/constants.h"
#include "bench/kattis/generators.h"

enum { MOST_ARGUMENT_BYTES = 4096 };

void test_case_free(TestCase *test_case) {
    g_free(test_case->name);
    g_free(test_case->saved_input);
    g_free(test_case->saved_answer);
    g_strfreev(test_case->command);
    g_free(test_case->copied_input);
    g_free(test_case->copied_answer);
    g_strfreev(test_case->checker_arguments);
    g_free(test_case);
}

static bool find_saved_file(Tree *tree, const char *path, char **real, GError **error) {
    if (!tree_find_file(tree, path, real, error)) {
        return false;
    }
    if (*real != NULL && decoder_file_is_marked(*real)) {
        tree_warn(tree, "%s starts with a byte-order mark, which a judge would take for text",
                  path);
    }
    return true;
}

static bool add_saved_case(Package *package, const char *path, GError **error) {
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(".in"));
    const char *name = stem + strlen("data/");
    TestCase *test_case = g_hash_table_lookup(package->named_cases, name);
    if (test_case == NULL) {
        test_case = package_add_case(package, name, error);
    }
    g_autofree char *answer = g_strconcat(stem, ".ans", NULL);
    return test_case != NULL &&
           find_saved_file(&package->tree, path, &test_case->saved_input, error) &&
           find_saved_file(&package->tree, answer, &test_case->saved_answer, error);
}

static bool add_saved_cases(Package *package, const char *group, GError **error) {
    g_autoptr(GPtrArray) paths = tree_walk(&package->tree, group, error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        const char *files = strstr(path, ".files/");
        if (files != NULL) {
            return failure(error, EXIT_USAGE,
                           "%s/%.*s.files gives a case files of its own, which gridlab cannot do",
                           package->tree.folder, (int)(files - path), path);
        }
        if (g_str_has_suffix(path, ".in") && !add_saved_case(package, path, error)) {
            return false;
        }
    }
    return paths != NULL;
}

/* The settings of one case or group. Those in generators.yaml win over the file in data/, since
 * BAPCtools would write that file from them. */
static bool find_settings(Package *package, GHashTable *given, const char *name, bool is_case,
                          const Node **settings, GError **error) {
    *settings = g_hash_table_lookup(given, name);
    const char *const *endings =
        is_case ? WORDS(".yaml") : WORDS("/test_group.yaml", "/testdata.yaml");
    for (; *endings != NULL && *settings == NULL; endings++) {
        g_autofree char *path = g_strconcat("data/", name, *endings, NULL);
        if (!tree_read_map(&package->tree, path, settings, error)) {
            return false;
        }
    }
    return true;
}

/* Of Node: the case's own settings, then its group's, and so on up to those of data/. */
static GPtrArray *list_settings(Package *package, GHashTable *given, const TestCase *test_case,
                                GError **error) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autofree char *name = g_strdup(test_case->name);
    while (true) {
        const Node *settings = NULL;
        if (!find_settings(package, given, name, all->len == 0, &settings, error)) {
            return NULL;
        }
        g_ptr_array_add(all, (gpointer)settings);
        if (*name == '\0') {
            return g_steal_pointer(&all);
        }
        char *slash = strrchr(name, '/');
        *(slash != NULL ? slash : name) = '\0';
    }
}

/* The value of a key, under any of its spellings, in the first of the settings that has it; or
 * NULL. */
static const Node *inherit(const GPtrArray *settings, const char *const *spellings) {
    for (guint i = 0; i < settings->len; i++) {
        for (const char *const *key = spellings; *key != NULL; key++) {
            const Node *value = node_get(g_ptr_array_index(settings, i), *key);
            if (value != NULL) {
                return value;
            }
        }
    }
    return NULL;
}

static bool add_arguments(const Package *package, const Node *node, const char *key,
                          GStrvBuilder *arguments, GError **error) {
    g_auto(GStrv) words = node_words(node, key, error);
    size_t bytes = 0;
    for (char **word = words; words != NULL && *word != NULL; word++) {
        g_autoptr(GString) text = g_string_new(*word);
        constants_fill_in(package, text);
        bytes += text->len + 1;
        if (bytes > MOST_ARGUMENT_BYTES) {
            return node_refuse(node, error, "'%s' has over %d bytes", key, MOST_ARGUMENT_BYTES);
        }
        g_strv_builder_add(arguments, text->str);
    }
    return words != NULL;
}

static bool apply_settings(Package *package, GHashTable *given, TestCase *test_case,
                           GError **error) {
    g_autoptr(GPtrArray) settings = list_settings(package, given, test_case, error);
    if (settings == NULL) {
        return false;
    }
    const Node *for_submissions = inherit(settings, WORDS("args"));
    if (node_count(for_submissions) > 0 || node_text(for_submissions) != NULL) {
        return node_refuse(for_submissions, error,
                           "'args' gives the submissions arguments, which gridlab cannot do");
    }
    test_case->validator_arguments =
        inherit(settings, WORDS("input_validator_args", "input_validator_flags"));
    const Node *for_checker =
        inherit(settings, WORDS("output_validator_args", "output_validator_flags"));
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    const bool is_read =
        add_arguments(package, node_get(package->problem, "validator_flags"), "validator_flags",
                      arguments, error) &&
        add_arguments(package, for_checker, "output_validator_args", arguments, error);
    test_case->checker_arguments = g_strv_builder_end(arguments);
    return is_read;
}

static bool has_input(const TestCase *test_case) {
    return test_case->saved_input != NULL || test_case_has_rule(test_case);
}

static void drop_cases_without_input(Package *package) {
    for (guint i = package->cases->len; i-- > 0;) {
        const TestCase *test_case = package_case(package, i);
        if (!has_input(test_case)) {
            tree_warn(&package->tree,
                      "%s is left out: generators.yaml gives it no input, and data/ has none",
                      test_case->name);
            g_hash_table_remove(package->named_cases, test_case->name);
            g_ptr_array_remove_index_fast(package->cases, i);
        }
    }
}

static gint by_name(gconstpointer one, gconstpointer other) {
    return strcmp((*(TestCase *const *)one)->name, (*(TestCase *const *)other)->name);
}

bool cases_read(Package *package, GError **error) {
    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!generators_read(package, given, error) ||
        !add_saved_cases(package, "data/sample", error) ||
        !add_saved_cases(package, "data/secret", error)) {
        return false;
    }
    drop_cases_without_input(package);
    g_ptr_array_sort(package->cases, by_name);
    for (guint i = 0; i < package->cases->len; i++) {
        if (!apply_settings(package, given, package_case(package, i), error)) {
            return false;
        }
    }
    return package->cases->len > 0 ||
           failure(error, EXIT_USAGE,
                   "%s has no test case, in data/sample, data/secret or generators/generators.yaml",
                   package->tree.folder);
}

/* The arguments for one validator. A text or a list is for every validator. A map has a list for
 * each, under its name with or without the extension. In the legacy format, a map has instead the
 * `name` of one validator and its `flags`. */
static const Node *arguments_for(const Node *all, const char *name) {
    if (all == NULL || all->kind != NODE_MAP) {
        return all;
    }
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    const char *named = node_text(node_get(all, "name"));
    if (named != NULL) {
        return g_strv_contains(WORDS(name, stem), named) ? node_get(all, "flags") : NULL;
    }
    return node_get(all, name) != NULL ? node_get(all, name) : node_get(all, stem);
}

GStrv test_case_validator_arguments(const Package *package, const TestCase *test_case,
                                    const PackageSource *validator, GError **error) {
    g_autofree char *name = g_path_get_basename(validator->path);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    return add_arguments(package, arguments_for(test_case->validator_arguments, name),
                         "input_validator_args", arguments, error)
               ? g_strv_builder_end(arguments)
               : NULL;
}
