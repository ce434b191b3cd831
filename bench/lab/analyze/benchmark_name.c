#include "bench/lab/analyze/benchmark_name.h"

#include <math.h>

#include "bench/core/base/pattern.h"
#include "bench/core/base/terms.h"

/* Google Benchmark puts these after the arguments, to say how a benchmark is run. */
#define MANNER                                                                                     \
    "^((min_time|min_warmup_time|iterations|repeats):[\\d.]+|(process|real|manual)_time)$"
#define ARGUMENT "^([^:]+:)?-?\\d{1,19}$"

/* The first argument is the size if it has no name. A later one is so only by such a name. */
#define UNNAMED_SIZE "^\\d{1,15}$"
#define NAMED_SIZE "(?i)^(size|n|len|length|bytes|count):\\d{1,15}$"

/* Returns the index of the first part that belongs to the arguments and manners at the name's end.
 * Parts beyond the room for parameters stay in the variant's name. */
static guint find_ending(char *const *parts) {
    const guint count = g_strv_length((GStrv)parts);
    guint first = count;
    while (first > 1 && count - first < MOST_SETTINGS &&
           pattern_found(MANNER "|" ARGUMENT, parts[first - 1])) {
        first--;
    }
    return first;
}

/* `number` counts the arguments from 1. One without a name of its own is called by that number. */
static void add_argument(BenchmarkName *name, const char *part, guint number) {
    const char *colon = strchr(part, ':');
    const char *value = colon != NULL ? colon + 1 : part;
    if (isnan(name->size) &&
        (pattern_found(NAMED_SIZE, part) || (number == 1 && pattern_found(UNNAMED_SIZE, part)))) {
        name->size = g_ascii_strtod(value, NULL);
        return;
    }
    g_autofree char *own = g_strndup(part, colon != NULL ? (gsize)(colon - part) : 0);
    g_autofree char *numbered = g_strdup_printf("arg%u", number);
    const bool is_usable = *own != '\0' && *settings_value(&name->settings, own) == '\0' &&
                           !pattern_found("^arg\\d+$", own);
    settings_add(&name->settings,
                 (Setting){g_string_chunk_insert(name->texts, is_usable ? own : numbered),
                           g_string_chunk_insert(name->texts, value)});
}

static const char *name_workload(const BenchmarkName *name) {
    g_autoptr(GString) text = g_string_new(BENCHMARKS_NAME);
    if (!isnan(name->size)) {
        g_string_append_printf(text, "/%.0f", name->size);
    }
    for (guint i = 0; i < name->settings.count; i++) {
        setting_append_to_name(name->settings.items[i], text);
    }
    return g_string_chunk_insert(name->texts, text->str);
}

BenchmarkName benchmark_name_split(const char *name) {
    BenchmarkName split = {.size = NAN, .texts = g_string_chunk_new(256)};
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    g_autoptr(GString) variant = g_string_new(NULL);
    const guint ending = find_ending(parts);
    guint arguments = 0;
    for (guint i = 0; parts[i] != NULL; i++) {
        if (i >= ending && !pattern_found(MANNER, parts[i])) {
            add_argument(&split, parts[i], ++arguments);
        } else {
            g_string_append_printf(variant, "%s%s", i > 0 ? "/" : "", parts[i]);
        }
    }
    split.variant = g_string_chunk_insert(split.texts, variant->str);
    split.workload = name_workload(&split);
    return split;
}

void benchmark_name_clear(BenchmarkName *name) {
    g_string_chunk_free(name->texts);
}

bool benchmark_name_has(const char *name, const char *ending) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    return *parts != NULL && g_strv_contains((const char *const *)parts + 1, ending);
}
