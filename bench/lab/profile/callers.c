#include "bench/lab/profile/callers.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/process/sandbox.h"

/* The libraries are the system's binaries, its headers, and Rust's standard library. A static
 * program has the C library within it, which is told from the user's code by its lack of line
 * tables. The built-in variants count as the user's code, wherever gridlab is installed. */
static bool is_users(const Site *site) {
    const char *binary = site->sampled->binary->path;
    if (!site->has_symbol ||
        (sandbox_is_shared(binary) && !g_str_has_suffix(binary, "/gridlab-gbench"))) {
        return false;
    }
    if (site->origin->file == NULL) {
        return !site->sampled->has_lines;
    }
    return !sandbox_is_shared(site->file) && !g_str_has_prefix(site->file, "/rustc/");
}

/* The number of a stack's sites up to `main`. What lies outside that only starts the program. */
static guint depth_of(const GPtrArray *stack) {
    for (guint depth = stack->len; depth > 0; depth--) {
        if (strcmp(stack_site(stack, depth - 1)->function, "main") == 0) {
            return depth;
        }
    }
    return stack->len;
}

/* A function that calls itself still gets each sample only once. */
static void add_to_functions(const Callers *callers, const GPtrArray *stack, guint depth) {
    g_autoptr(GHashTable) counted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < depth; i++) {
        const Site *site = stack_site(stack, i);
        if (g_hash_table_contains(counted, site->function) || !is_users(site)) {
            continue;
        }
        const Place place = {.function = site->function, .function_file = site->file};
        if (g_hash_table_size(counted) == 0) {
            profile_add(callers->with_libraries, place, 1);
        }
        profile_add(callers->with_calls, place, 1);
        g_hash_table_add(counted, site->function);
    }
}

/* A semicolon in a name would split it in two. */
static void append_frame(const char *name, GString *line) {
    if (line->len > 0) {
        g_string_append_c(line, ';');
    }
    const size_t start = line->len;
    g_strdelimit(g_string_append(line, name)->str + start, ";", ':');
}

static void add_to_folded(GTree *folded, const char *line, uint64_t cost) {
    const gsize so_far = GPOINTER_TO_SIZE(g_tree_lookup(folded, line));
    g_tree_insert(folded, g_strdup(line), GSIZE_TO_POINTER(so_far + cost));
}

static gint in_order_of_names(gconstpointer one, gconstpointer other,
                              gpointer unused G_GNUC_UNUSED) {
    return strcmp(one, other);
}

Callers *callers_new(const Samples *samples, uint64_t waiting_cost) {
    Callers *callers = g_new(Callers, 1);
    *callers = (Callers){profile_new(), profile_new(),
                         g_tree_new_full(in_order_of_names, NULL, g_free, NULL)};
    for (guint i = 0; i < samples->stacks->len; i++) {
        const GPtrArray *stack = g_ptr_array_index(samples->stacks, i);
        const guint depth = depth_of(stack);
        add_to_functions(callers, stack, depth);
        g_autoptr(GString) line = g_string_new(NULL);
        for (guint outer = depth; outer > 0; outer--) {
            append_frame(stack_site(stack, outer - 1)->function, line);
        }
        add_to_folded(callers->folded, line->str, 1);
    }
    if (waiting_cost > 0) {
        add_to_folded(callers->folded, WAITING_NAME, waiting_cost);
    }
    profile_sort(callers->with_calls);
    profile_sort(callers->with_libraries);
    return callers;
}

void callers_free(Callers *callers) {
    profile_free(callers->with_calls);
    profile_free(callers->with_libraries);
    g_tree_unref(callers->folded);
    g_free(callers);
}

void callers_append_folded(const Callers *callers, const char *root, double ns_for_each_cost,
                           GString *out) {
    g_autoptr(GString) start = g_string_new(NULL);
    if (root != NULL) {
        g_autofree char *printable = format_printable(root, false);
        append_frame(printable, start);
        g_string_append_c(start, ';');
    }
    for (GTreeNode *node = g_tree_node_first(callers->folded); node != NULL;
         node = g_tree_node_next(node)) {
        const double cost = (double)GPOINTER_TO_SIZE(g_tree_node_value(node));
        g_string_append_printf(out, "%s%s %.0f\n", start->str, (const char *)g_tree_node_key(node),
                               ceil(cost * ns_for_each_cost));
    }
}
