#include "bench/kattis/package.h"

#include "bench/core/base/words.h"
#include "bench/kattis/cases.h"
#include "bench/kattis/sources.h"
#include "bench/kattis/submissions.h"

static const NumberRange MEGABYTES = {1, 1 << 20};

static bool has_word(GStrv words, const char *word) {
    return g_strv_contains((const char *const *)words, word);
}

static bool read_version(Package *package, GError **error) {
    const char *version = "legacy";
    if (!node_read_text(package->problem, "problem_format_version", &version, error)) {
        return false;
    }
    package->is_legacy = g_str_has_prefix(version, "legacy");
    if (!package->is_legacy && !g_str_has_prefix(version, "2023-07") &&
        !g_str_has_prefix(version, "2025-09")) {
        tree_warn(&package->tree, "the format '%.40s' is read as 2025-09", version);
    }
    return true;
}

/* Refuses the kinds of problem that gridlab cannot judge. Sets `*is_custom` if a legacy package
 * asks for its own checker, with `validation: custom`. */
static bool read_kind(Package *package, bool *is_custom, GError **error) {
    for (const char *const *key = WORDS("type", "validation"); *key != NULL; key++) {
        const Node *value = node_value(package->problem, *key);
        g_auto(GStrv) words = node_words(value, *key, error);
        if (words == NULL) {
            return false;
        }
        for (const char *const *kind = WORDS("interactive", "multi-pass", "submit-answer");
             *kind != NULL; kind++) {
            if (has_word(words, *kind)) {
                return node_refuse(value, error, "this problem is %s, which gridlab cannot judge",
                                   *kind);
            }
        }
        *is_custom |= has_word(words, "custom");
        package->has_scores |= has_word(words, "scoring");
    }
    return true;
}

static bool read_limits(Package *package, GError **error) {
    const Node *limits = node_get(package->problem, "limits");
    double memory = 2048;
    double output = 8;
    if (!node_expect(limits, NODE_MAP, "limits", error) ||
        !node_read_number(limits, "memory", MEGABYTES, &memory, error) ||
        !node_read_number(limits, "output", MEGABYTES, &output, error)) {
        return false;
    }
    package->megabytes = (uint32_t)memory;
    package->output_megabytes = (uint32_t)output;
    return time_rules_read(&package->time, &package->tree, limits, package->is_legacy, error);
}

/* Adds each program in that folder to `helpers`. */
static bool add_helpers(Package *package, const char *folder, GPtrArray *helpers, GError **error) {
    g_autoptr(GPtrArray) paths = tree_list(&package->tree, folder, error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const PackageSource *source = NULL;
        if (!source_find_helper(package, g_ptr_array_index(paths, i), &source, error)) {
            return false;
        }
        if (source != NULL) {
            g_ptr_array_add(helpers, (gpointer)source);
        }
    }
    return paths != NULL;
}

/* The newer format has one checker, output_validator/. The legacy one may have several in
 * output_validators/, which count only if the validation is custom. */
static bool read_checkers(Package *package, bool is_custom, GError **error) {
    const PackageSource *single = NULL;
    if (!source_find_helper(package, "output_validator", &single, error)) {
        return false;
    }
    if (single != NULL) {
        g_ptr_array_add(package->checkers, (gpointer)single);
    } else if ((is_custom || !package->is_legacy) &&
               !add_helpers(package, "output_validators", package->checkers, error)) {
        return false;
    }
    return !is_custom || package->checkers->len > 0 ||
           node_refuse(node_get(package->problem, "validation"), error,
                       "the validation is custom, but output_validators/ has no program");
}

Package *package_read(const char *folder, const char *real_path, GError **error) {
    g_autoptr(Package) package = g_new(Package, 1);
    *package = (Package){.entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free),
                         .cases = g_ptr_array_new_with_free_func((GDestroyNotify)test_case_free),
                         .validators = g_ptr_array_new(),
                         .checkers = g_ptr_array_new(),
                         .sources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                          (GDestroyNotify)source_free),
                         .named_cases = g_hash_table_new(g_str_hash, g_str_equal)};
    tree_open(&package->tree, folder, real_path);
    bool is_custom = false;
    const bool is_read =
        tree_read_map(&package->tree, PACKAGE_FILE, &package->problem, error) &&
        read_version(package, error) && read_kind(package, &is_custom, error) &&
        read_limits(package, error) && read_checkers(package, is_custom, error) &&
        add_helpers(package, "input_validators", package->validators, error) &&
        add_helpers(package, "input_format_validators", package->validators, error) &&
        submissions_read(package, error) && cases_read(package, error);
    return is_read ? g_steal_pointer(&package) : NULL;
}

void package_free(Package *package) {
    g_ptr_array_unref(package->entries);
    g_ptr_array_unref(package->cases);
    g_ptr_array_unref(package->validators);
    g_ptr_array_unref(package->checkers);
    g_hash_table_unref(package->sources);
    g_hash_table_unref(package->named_cases);
    tree_clear(&package->tree);
    g_free(package);
}

TestCase *package_add_case(Package *package, const char *name, GError **error) {
    if (package->cases->len == MOST_PACKAGE_CASES) {
        failure(error, EXIT_USAGE, "%s has over %d test cases", package->tree.folder,
                MOST_PACKAGE_CASES);
        return NULL;
    }
    TestCase *test_case = g_new0(TestCase, 1);
    test_case->name = g_strdup(name);
    g_ptr_array_add(package->cases, test_case);
    g_hash_table_insert(package->named_cases, test_case->name, test_case);
    return test_case;
}

const PackageSource *package_generator(const Package *package, const char *word) {
    g_autofree char *path = g_build_filename("generators", word, NULL);
    return g_hash_table_lookup(package->sources, path);
}
