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

/* "" if it is not among them. */
const char *settings_value(const Settings *settings, const char *name);

/* NAN unless the whole text is a finite decimal number. */
double setting_number(const char *value);

/* Appends to `names` those of the settings that it lacks. It owns its strings. */
void settings_collect_names(const Settings *settings, GPtrArray *names);
