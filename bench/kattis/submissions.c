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

/* A glob has * within a name, and {this,that}. One that matches a folder matches all in it. */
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
        } else {
            g_string_append_printf(pattern, "\\x%02x", (guchar)*letter);
        }
    }
    return pattern_found(g_string_append(pattern, "(/|$)")->str, name);
}

static void warn_of_unchecked_keys(Tree *tree, const Node *rule) {
    for (guint i = 0; i < node_count(rule); i++) {
        const char *key = node_key(rule, i);
        if (pattern_found("^(score|message|sample|secret)\\b", key)) {
            tree_warn(tree, "what submissions.yaml expects under '%.60s' is not checked", key);
        }
    }
}

/* Later rules overrule earlier ones. */
static bool apply_rules(Tree *tree, const Node *rules, PackageEntry *entry, SourceHints *hints,
                        GError **error) {
    for (guint i = 0; i < node_count(rules); i++) {
        const Node *rule = node_item(rules, i);
        if (!glob_matches(node_key(rules, i), entry->name)) {
            continue;
        }
        if (!node_expect(rule, NODE_MAP, node_key(rules, i), error) ||
            !expectation_read_rule(&entry->expected, rule, error) ||
            !node_read_text(rule, "language", &hints->language, error) ||
            !node_read_text(rule, "entrypoint", &hints->entry, error)) {
            return false;
        }
        warn_of_unchecked_keys(tree, rule);
    }
    return true;
}

static void read_sources_wishes(PackageEntry *entry) {
    for (guint i = 0; i < entry->source->pieces->len; i++) {
        g_autoptr(GString) text =
            file_read(source_piece(entry->source, i)->real_path, LARGEST_DOCUMENT, NULL);
        if (text != NULL) {
            expectation_read_source(&entry->expected, text->str);
        }
    }
}

static bool add_entry(Package *package, const Node *rules, const char *folder, const char *path,
                      GError **error) {
    if (package->entries->len == MOST_SUBMISSIONS) {
        return failure(error, EXIT_USAGE, "%s has over %d submissions", package->tree.folder,
                       MOST_SUBMISSIONS);
    }
    PackageEntry *entry = g_new(PackageEntry, 1);
    *entry = (PackageEntry){
        .name = g_strdup(path + strlen(TOP "/")),
        .expected = expectation_of_folder(folder + strlen(TOP "/"), package->is_legacy)};
    SourceHints hints = {0};
    const bool is_read = apply_rules(&package->tree, rules, entry, &hints, error) &&
                         source_find_submission(package, path, hints, &entry->source, error);
    if (entry->source == NULL) {
        entry_free(entry);
        return is_read;
    }
    read_sources_wishes(entry);
    g_ptr_array_add(package->entries, entry);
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
