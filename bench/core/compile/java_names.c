#include "bench/core/compile/java_names.h"

#include <stdbool.h>

#include "bench/core/base/pattern.h"

#define NAME "[\\w$\\x80-\\xFF]+"

/* One match is one thing that matters, or a comment or literal, which is passed over whole. */
static const char pattern[] =
    "(?s)"
    "//[^\\n]*|/\\*.*?\\*/|\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'"
    "|\\bpackage\\s+(?<package>[\\w$\\x80-\\xFF.`]+)"
    "|(?<![\\w$.])(?:(?:class|interface|enum|object)\\s+(?<class>" NAME ")"
    "|record\\s+(?<record>" NAME ")\\s*[(<])"
    "|(?<main>\\b(?:void|fun)\\s+main\\s*\\()|(?<public>\\bpublic\\b)|(?<mark>[{};])";

typedef struct {
    JavaNames names;
    char *package;
    GPtrArray *open; /* for each open brace: the binary name of its class, or NULL */
    char *declared;  /* a class whose brace is still to come */
    bool is_public;
    bool has_free_main; /* outside any class, as Kotlin and Java 25 allow */
} Scan;

static char *group(const GMatchInfo *match, const char *name) {
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text != NULL && *text != '\0' ? g_steal_pointer(&text) : NULL;
}

static const char *innermost(const Scan *scan) {
    return scan->open->len > 0 ? g_ptr_array_index(scan->open, scan->open->len - 1) : NULL;
}

static void declare(Scan *scan, const char *name) {
    if (scan->open->len == 0 && scan->is_public && scan->names.file == NULL) {
        scan->names.file = g_strdup(name);
    }
    g_free(scan->declared);
    scan->declared =
        innermost(scan) != NULL ? g_strjoin("$", innermost(scan), name, NULL) : g_strdup(name);
}

/* If several classes have a main, the one in the public class or in Main counts. */
static void take_main(Scan *scan) {
    const char *owner = innermost(scan);
    const char *wanted = scan->names.file != NULL ? scan->names.file : "Main";
    scan->has_free_main |= scan->open->len == 0;
    if (owner != NULL && (scan->names.entry == NULL || strcmp(owner, wanted) == 0)) {
        g_free(scan->names.entry);
        scan->names.entry = g_strdup(owner);
    }
}

static void take(Scan *scan, const GMatchInfo *match) {
    g_autofree char *package = group(match, "package");
    g_autofree char *class = group(match, "class");
    g_autofree char *record = group(match, "record");
    g_autofree char *entry = group(match, "main");
    g_autofree char *public = group(match, "public");
    g_autofree char *mark = group(match, "mark");
    if (package != NULL && scan->package == NULL) {
        g_auto(GStrv) unquoted = g_strsplit(package, "`", -1);
        scan->package = g_strjoinv("", unquoted);
    } else if (class != NULL || record != NULL) {
        declare(scan, class != NULL ? class : record);
    } else if (entry != NULL) {
        take_main(scan);
    } else if (g_strcmp0(mark, "{") == 0) {
        g_ptr_array_add(scan->open, g_steal_pointer(&scan->declared));
    } else if (g_strcmp0(mark, "}") == 0 && scan->open->len > 0) {
        g_ptr_array_remove_index(scan->open, scan->open->len - 1);
    }
    scan->is_public = public != NULL || (scan->is_public && mark == NULL);
}

/* `free_owner` is the class that the compiler makes for a main outside any. Java names it after the
 * file, and puts every other class inside it. */
static JavaNames find(const char *source, const char *free_owner) {
    const GRegex *regex = pattern_compiled(pattern);
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    Scan scan = {.open = open};
    for (g_regex_match(regex, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        take(&scan, match);
    }
    g_free(scan.declared);
    JavaNames names = scan.names;
    if (scan.has_free_main) {
        java_names_clear(&names);
        names = (JavaNames){.entry = g_strdup(free_owner)};
    }
    if (names.file == NULL) {
        names.file = g_strdup("Main");
    }
    g_autofree char *package = scan.package;
    if (names.entry != NULL && package != NULL) {
        g_autofree char *plain = names.entry;
        names.entry = g_strjoin(".", package, plain, NULL);
    }
    return names;
}

JavaNames java_names_find(const char *source) {
    return find(source, "Main");
}

void java_names_clear(JavaNames *names) {
    g_free(names->file);
    g_free(names->entry);
}

char *kotlin_entry(const char *source) {
    g_auto(JavaNames) names = find(source, "MainKt");
    return g_strdup(names.entry != NULL ? names.entry : "MainKt");
}
