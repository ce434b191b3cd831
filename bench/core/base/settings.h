/* The values that parameters have in one case. */
#pragma once

#include <glib.h>

/* The value need not be a number. */
typedef struct {
    const char *name, *value;
} Setting;

enum { MOST_SETTINGS = 16 };

typedef struct {
    Setting items[MOST_SETTINGS];
    guint count;
} Settings;

/* There must be room for it. */
static inline void settings_add(Settings *settings, Setting setting) {
    settings->items[settings->count++] = setting;
}

/* Returns the value of the setting with that name, or "" if there is none. */
const char *settings_value(const Settings *settings, const char *name);

/* Appends "/NAME=VALUE" to the name of a case. */
static inline void setting_append_to_name(Setting setting, GString *name) {
    g_string_append_printf(name, "/%s=%s", setting.name, setting.value);
}

/* Returns the value as a number, or NAN unless the whole text is a finite decimal number. */
double setting_number(const char *value);

/* Appends a copy of each setting's name to `names`, unless that has the name already. */
void settings_collect_names(const Settings *settings, GPtrArray *names);
