/* Finding in a Java or Kotlin source what its file and its main class are called. */
#pragma once

#include <glib.h>

typedef struct {
    char *file;  /* the public class at the top level, or Main */
    char *entry; /* the class that has main, as the java command takes it; or NULL */
} JavaNames;

JavaNames java_names_find(const char *source);
void java_names_clear(JavaNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JavaNames, java_names_clear)

/* Returns the class that has main, for a Kotlin source that is compiled as Main.kt. It is a new
 * string. */
char *kotlin_entry(const char *source);
