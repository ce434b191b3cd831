#include "bench/kattis/submissions.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/kattis/sources.h"

#define TOP "submissions"

enum { MOST_SUBMISSIONS = 1000, MOST_RULES = 1000 };

void entry_free(PackageEntry *entry) {
    g_free(entry->name);
    g_free(entry);
}

/* In a glob, * stands for any part of one name, and {this,that} for either of its parts. A glob
 * that matches a folder matches everything in the folder. */
static bool glob_matches(const char *glob, const char *name) {
    g_autoptr(GString) pattern = g_string_new("^");
    guint open_braces = 0;
    for (const char *letter = glob; *letter != '\0'; letter++) {
        if (*letter == '*') {
            g_string_append(pattern, "[^/]*");
        } else if (*letter == '{') {
            g_string_append(pattern, "(?:");
            open_braces++;
        } else if (open_braces > 0 && *letter == ',') {
            g_string_append_c(pattern, '|');
        } else if (open_braces > 0 && *letter == '}') {
            g_string_append_c(pattern, ')');
            open_braces--;
        } else if (open_braces == 0 || *letter != ' ') {
            g_string_append_printf(pattern, "\\x%02x", (guchar)*letter);
        }
    }
    /* A glob with an unclosed brace gives a pattern that does not compile, and matches nothing. */
    return g_regex_match_simple(g_string_append(pattern, "(/|$)")->str, name, G_REGEX_RAW, 0);
}

static void warn_of_unchecked_keys(Tree *tree, const Node *rule) {
    for (guint i = 0; i < node_count(rule); i++) {
        const char *key = node_key(rule, i);
        if (pattern_found("^(score|message|sample|secret)\\b", key)) {
            tree_warn(tree, "what submissions.yaml expects under '%.60s' is not checked", key);
        }
    }
}

/* BAPCtools takes a key with a slash at its end for the same key without one. */
static char *glob_of_key(const char *key) {
    return g_strndup(key, strlen(key) - (g_str_has_suffix(key, "/") ? 1 : 0));
}

/* Finds the rules of submissions.yaml that match the submission. For its language and its entry
 * point, the last of them counts. */
static bool find_rules(Tree *tree, const Node *rules, const char *name, Statements *statements,
                       SourceHints *hints, GError **error) {
    for (guint i = 0; i < node_count(rules); i++) {
        const Node *rule = node_item(rules, i);
        g_autofree char *glob = glob_of_key(node_key(rules, i));
        if (!glob_matches(glob, name)) {
            continue;
        }
        if (!node_expect(rule, NODE_MAP, node_key(rules, i), error) ||
            !node_read_text(rule, "language", &hints->language, error) ||
            !node_read_text(rule, "entrypoint", &hints->entry, error)) {
            return false;
        }
        if (statements->folder_rule == NULL && strcmp(glob, statements->folder) == 0) {
            statements->folder_rule = rule;
        } else {
            g_ptr_array_add(statements->glob_rules, (gpointer)rule);
        }
        warn_of_unchecked_keys(tree, rule);
    }
    return true;
}

static CaseVerdicts verdicts_listed_in(const PackageSource *source) {
    CaseVerdicts listed = 0;
    for (guint i = 0; listed == 0 && i < source->pieces->len; i++) {
        g_autoptr(GString) text =
            file_read(source_piece(source, i)->real_path, LARGEST_DOCUMENT, NULL);
        listed = text != NULL ? expectation_listed_in(text->str) : 0;
    }
    return listed;
}

static bool add_entry(Package *package, const Node *rules, const char *folder, const char *path,
                      GError **error) {
    if (package->entries->len == MOST_SUBMISSIONS) {
        return failure(error, EXIT_USAGE, "%s has over %d submissions", package->tree.folder,
                       MOST_SUBMISSIONS);
    }
    Tree *tree = &package->tree;
    const char *name = path + strlen(TOP "/");
    g_autoptr(GPtrArray) glob_rules = g_ptr_array_new();
    Statements statements = {.is_legacy = package->is_legacy,
                             .folder = folder + strlen(TOP "/"),
                             .glob_rules = glob_rules};
    SourceHints hints = {0};
    const PackageSource *source = NULL;
    if (!find_rules(tree, rules, name, &statements, &hints, error) ||
        !source_find_submission(package, path, hints, &source, error)) {
        return false;
    }
    if (source == NULL) {
        return true;
    }
    statements.listed = verdicts_listed_in(source);
    Expectation expected;
    if (!expectation_read(&statements, &expected, error)) {
        return false;
    }
    if (!expectation_is_stated(expected)) {
        tree_warn(tree, "the name of %s states no verdict, as accepted or wrong_answer would",
                  folder);
    } else if (!expectation_is_possible(expected)) {
        tree_warn(tree,
                  "no verdict can meet both the folder of %s and its rules in submissions.yaml",
                  name);
    }
    const PackageEntry entry = {g_strdup(name), source, expected};
    g_ptr_array_add(package->entries, g_memdup2(&entry, sizeof entry));
    return true;
}

bool submissions_read(Package *package, GError **error) {
    Tree *tree = &package->tree;
    const Node *rules = NULL;
    if (!tree_read_map(tree, TOP "/submissions.yaml", &rules, error)) {
        return false;
    }
    if (node_count(rules) > MOST_RULES) {
        return node_refuse(rules, error, "the file has over %d rules", MOST_RULES);
    }
    g_autoptr(GPtrArray) folders = tree_list(tree, TOP, error);
    for (guint f = 0; folders != NULL && f < folders->len; f++) {
        const char *folder = g_ptr_array_index(folders, f);
        g_autoptr(GPtrArray) paths = tree_list(tree, folder, error);
        if (paths == NULL) {
            return false;
        }
        for (guint i = 0; i < paths->len; i++) {
            if (!add_entry(package, rules, folder, g_ptr_array_index(paths, i), error)) {
                return false;
            }
        }
    }
    return folders != NULL;
}
