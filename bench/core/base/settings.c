#include "bench/core/base/settings.h"

#include <math.h>
#include <stdbool.h>

const char *settings_value(const Settings *settings, const char *name) {
    for (guint i = 0; i < settings->count; i++) {
        if (strcmp(settings->items[i].name, name) == 0) {
            return settings->items[i].value;
        }
    }
    return "";
}

double setting_number(const char *value) {
    char *end = NULL;
    const double number = g_ascii_strtod(value, &end);
    const bool is_decimal = value[strspn(value, G_CSET_DIGITS "+-.eE")] == '\0';
    return is_decimal && end != value && *end == '\0' && isfinite(number) ? number : NAN;
}

void settings_collect_names(const Settings *settings, GPtrArray *names) {
    for (guint i = 0; i < settings->count; i++) {
        if (!g_ptr_array_find_with_equal_func(names, settings->items[i].name, g_str_equal, NULL)) {
            g_ptr_array_add(names, g_strdup(settings->items[i].name));
        }
    }
}
