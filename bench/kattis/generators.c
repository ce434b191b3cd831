#include "bench/kattis/generators.h"

#include <inttypes.h>

#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/kattis/case_rule.h"
#include "bench/kattis/sources.h"

/* YAML's aliases can repeat an empty group many times over, so groups have a limit as cases do. */
enum { MOST_GROUPS = 10000, MOST_INCLUSIONS = 100 * MOST_PACKAGE_CASES };
enum { DEEPEST = 20, LONGEST_NAME = 200 };

typedef struct {
    Package *package;
    GHashTable *settings;
    GHashTable *spans;                   /* of CaseSpan, by the key of a case or a group */
    guint groups, cases_met, inclusions; /* for the limits */
    guint numbered_cases, next_number;   /* lists number their cases across all groups */
} RuleWalk;

/* The cases that one member of a group has added, as indexes of the package's cases. An `include`
 * repeats them. */
typedef struct {
    guint first, end;
} CaseSpan;

static bool is_group(const Node *node) {
    return node_get(node, "data") != NULL || node_get(node, "include") != NULL ||
           node_get(node, "test_group.yaml") != NULL || node_get(node, "testdata.yaml") != NULL ||
           g_strcmp0(node_text(node_get(node, "type")), "directory") == 0;
}

/* One entry of a group's `data`. */
typedef struct {
    const char *key;
    const Node *value;
} Member;

static bool is_judged_group(const char *key) {
    return g_strv_contains(WORDS("sample", "secret"), key);
}

static gint by_key(gconstpointer one, gconstpointer other) {
    return strcmp(((const Member *)one)->key, ((const Member *)other)->key);
}

static gint judged_first(gconstpointer one, gconstpointer other) {
    return (gint)is_judged_group(((const Member *)other)->key) -
           (gint)is_judged_group(((const Member *)one)->key);
}

/* Of Member, in the order in which BAPCtools numbers them. `data` is a list of maps with one key
 * each, or a map, whose keys are sorted. At the top of the file, sample and secret come before the
 * groups that test the validators. NULL after a failure. */
static GArray *list_members(const Node *data, bool is_top, GError **error) {
    if (node_text(data) != NULL) {
        node_refuse(data, error, "'data' must be a list or a map of cases");
        return NULL;
    }
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    for (guint i = 0; i < node_count(data); i++) {
        const Node *map = data->kind == NODE_MAP ? data : node_item(data, i);
        if (data->kind == NODE_LIST && (map->kind != NODE_MAP || node_count(map) != 1)) {
            node_refuse(map, error, "each item of 'data' must be one 'name: rule'");
            return NULL;
        }
        const guint index = data->kind == NODE_MAP ? i : 0;
        const Member member = {node_key(map, index), node_item(map, index)};
        if (strlen(member.key) > LONGEST_NAME || strchr(member.key, '/') != NULL ||
            *member.key == '.' || (*member.key == '\0' && data->kind == NODE_MAP)) {
            node_refuse(member.value, error, "'%.60s' cannot be the name of a file", member.key);
            return NULL;
        }
        g_array_append_val(members, member);
    }
    if (data != NULL && data->kind == NODE_MAP) {
        g_array_sort(members, by_key);
    }
    if (is_top) {
        g_array_sort(members, judged_first);
    }
    return g_steal_pointer(&members);
}

static bool is_numbered(const Node *group) {
    const Node *data = node_get(group, "data");
    return data != NULL && data->kind == NODE_LIST;
}

/* A first pass counts the numbered cases, because every number is padded to the width of the
 * greatest. It also holds the file to the limits on its size. */
// NOLINTNEXTLINE(misc-no-recursion): it is bounded by DEEPEST
static bool count_numbered(RuleWalk *walk, const Node *group, guint depth, GError **error) {
    g_autoptr(GArray) members = list_members(node_get(group, "data"), depth == 0, error);
    for (guint i = 0; members != NULL && i < members->len; i++) {
        const Node *value = g_array_index(members, Member, i).value;
        g_autoptr(GArray) counts = case_rule_counts(value, error);
        if (counts == NULL) {
            return false;
        }
        walk->groups += is_group(value) ? 1 : 0;
        walk->cases_met += is_group(value) ? 0 : counts->len;
        if (walk->groups > MOST_GROUPS || walk->cases_met > MOST_PACKAGE_CASES || depth > DEEPEST) {
            return node_refuse(value, error, "there are over %d cases, %d groups or %d levels",
                               MOST_PACKAGE_CASES, MOST_GROUPS, DEEPEST);
        }
        if (!is_group(value)) {
            walk->numbered_cases += is_numbered(group) ? counts->len : 0;
        } else if (!count_numbered(walk, value, depth + 1, error)) {
            return false;
        }
    }
    return members != NULL;
}

static int digits_of(int64_t number) {
    return snprintf(NULL, 0, "%" PRId64, number);
}

/* A name such as secret/07-big. With a `number` of 0 the name has no number. */
static GString *name_member(const char *group, const char *key, guint number, guint greatest) {
    GString *name = g_string_new(group);
    g_string_append(name, *group != '\0' ? "/" : "");
    if (number > 0) {
        g_string_append_printf(name, "%0*u%s", digits_of(greatest), number,
                               *key != '\0' ? "-" : "");
    }
    return g_string_append(name, key);
}

/* The width of the count in a case's name. Counts are padded only if they are consecutive. */
static int padding_of(const GArray *counts) {
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (guint i = 0; i < counts->len; i++) {
        least = MIN(least, g_array_index(counts, int64_t, i));
        most = MAX(most, g_array_index(counts, int64_t, i));
    }
    return most - least + 1 == counts->len ? MAX(digits_of(least), digits_of(most)) : 0;
}

static TestCase *add_new_case(Package *package, const char *name, const Node *at, GError **error) {
    if (g_hash_table_contains(package->named_cases, name)) {
        node_refuse(at, error, "two cases are called %s", name);
        return NULL;
    }
    return package_add_case(package, name, error);
}

static bool read_cases(RuleWalk *walk, const char *group, Member member, bool has_numbers,
                       Inherited inherited, GError **error) {
    g_autoptr(GArray) counts = case_rule_counts(member.value, error);
    for (guint i = 0; counts != NULL && i < counts->len; i++) {
        const int64_t count = g_array_index(counts, int64_t, i);
        const guint number = has_numbers ? ++walk->next_number : 0;
        g_autoptr(GString) name = name_member(group, member.key, number, walk->numbered_cases);
        if (node_value(member.value, "count") != NULL) {
            g_string_append_printf(name, "-%0*" PRId64, padding_of(counts), count);
        }
        if (!pattern_found("^(sample|secret)/", name->str)) {
            continue; /* the other groups test the validators, and are not judged */
        }
        TestCase *test_case = add_new_case(walk->package, name->str, member.value, error);
        if (test_case == NULL ||
            !case_rule_read(walk->package, test_case, member.value, count, inherited, error)) {
            return false;
        }
        if (node_value(member.value, "yaml") != NULL) {
            g_hash_table_insert(walk->settings, g_strdup(name->str),
                                (gpointer)node_value(member.value, "yaml"));
        }
    }
    return counts != NULL;
}

/* Adds each of those cases again under the including group's name, so that it gets that group's
 * settings. */
static bool include_span(RuleWalk *walk, const char *group, CaseSpan span, GError **error) {
    Package *package = walk->package;
    for (guint i = span.first; i < span.end; i++) {
        const TestCase *original = package_case(package, i);
        g_autofree char *name = g_strconcat(group, strrchr(original->name, '/'), NULL);
        if (g_hash_table_contains(package->named_cases, name)) {
            continue;
        }
        TestCase *again = package_add_case(package, name, error);
        if (again == NULL) {
            return false;
        }
        case_rule_copy(again, original);
    }
    return true;
}

static bool read_includes(RuleWalk *walk, const char *group, const Node *list, GError **error) {
    g_auto(GStrv) keys = node_words(list, "include", error);
    for (char **key = keys; keys != NULL && *key != NULL; key++) {
        const CaseSpan *span = g_hash_table_lookup(walk->spans, *key);
        if (span == NULL) {
            return node_refuse(list, error,
                               "'include' has '%.60s', which no earlier case or group is called",
                               *key);
        }
        walk->inclusions += 1 + span->end - span->first;
        if (walk->inclusions > MOST_INCLUSIONS) {
            return node_refuse(list, error, "over %d cases are included", MOST_INCLUSIONS);
        }
        if (!include_span(walk, group, *span, error)) {
            return false;
        }
    }
    return keys != NULL;
}

static guint count_groups(const GArray *members) {
    guint count = 0;
    for (guint i = 0; i < members->len; i++) {
        count += is_group(g_array_index(members, Member, i).value) ? 1 : 0;
    }
    return count;
}

static void keep_group_settings(const RuleWalk *walk, const char *name, const Node *group) {
    for (const char *const *key = WORDS("testdata.yaml", "test_group.yaml"); *key != NULL; key++) {
        if (node_value(group, *key) != NULL) {
            g_hash_table_insert(walk->settings, g_strdup(name), (gpointer)node_value(group, *key));
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): count_numbered has bounded it
static bool read_group(RuleWalk *walk, const char *name, const Node *group, Inherited inherited,
                       GError **error) {
    g_autoptr(GArray) members = list_members(node_get(group, "data"), *name == '\0', error);
    if (members == NULL || !case_rule_inherit(&inherited, group, error)) {
        return false;
    }
    keep_group_settings(walk, name, group);
    const guint groups = count_groups(members);
    guint groups_met = 0;
    for (guint i = 0; i < members->len; i++) {
        const Member member = g_array_index(members, Member, i);
        CaseSpan span = {.first = walk->package->cases->len};
        bool is_read = false;
        if (is_group(member.value)) {
            const guint number = is_numbered(group) ? ++groups_met : 0;
            g_autoptr(GString) inner = name_member(name, member.key, number, groups);
            is_read = read_group(walk, inner->str, member.value, inherited, error);
        } else {
            is_read = read_cases(walk, name, member, is_numbered(group), inherited, error);
        }
        if (!is_read) {
            return false;
        }
        span.end = walk->package->cases->len;
        g_hash_table_insert(walk->spans, (gpointer)member.key, g_memdup2(&span, sizeof span));
    }
    return read_includes(walk, name, node_value(group, "include"), error);
}

/* Finds the generators that the file lists and all that lie in generators/. A suite may name one
 * that no case uses. */
static bool find_generators(Package *package, const Node *listed, GError **error) {
    if (!node_expect(listed, NODE_MAP, "generators", error)) {
        return false;
    }
    const PackageSource *source = NULL;
    for (guint i = 0; i < node_count(listed); i++) {
        g_autofree char *path = g_build_filename("generators", node_key(listed, i), NULL);
        g_auto(GStrv) names = node_words(node_item(listed, i), node_key(listed, i), error);
        if (names == NULL || !source_find_listed(package, path, names, &source, error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) paths = tree_list(&package->tree, "generators", error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        if (!source_find_helper(package, g_ptr_array_index(paths, i), &source, error)) {
            return false;
        }
    }
    return paths != NULL;
}

bool generators_read(Package *package, GHashTable *settings, GError **error) {
    const Node *top = NULL;
    g_autoptr(GHashTable) spans = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    RuleWalk walk = {.package = package, .settings = settings, .spans = spans};
    return tree_read_map(&package->tree, "generators/generators.yaml", &top, error) &&
           find_generators(package, node_get(top, "generators"), error) &&
           count_numbered(&walk, top, 0, error) &&
           read_group(&walk, "", top, (Inherited){.salt = "", .tries = 1}, error);
}
