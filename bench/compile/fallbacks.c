#include "bench/compile/fallbacks.h"

/* The last ones make up for what Visual Studio and older compilers let pass. */
static const struct {
    const char *given_as, *compiled_as; /* options of languages */
    const char *flags;
    bool lenient;
    const char *note; /* or NULL, to quote the first error */
} fallbacks[] = {
    {"c++", "c++", "-std=gnu++20", false, "it needs C++20, so choose that on the judge."},
    {"c++", "c++", "-std=gnu++14", false, "it needs C++14, so choose that on the judge."},
    {"c++", "c++", "-fpermissive", true, NULL},
    {"c++", "c++", "-fpermissive -std=gnu++20 -include bits/stdc++.h", true, NULL},
    {"c", "c", "-fpermissive", true, NULL},
    {"c", "c++", "-fpermissive", true, "it is C++, so choose that on the judge."},
};

char *first_error(const char *messages) {
    g_autoptr(GRegex) regex = g_regex_new(
        "^(?:/[^:\\n]*/)?(.*(?:\\berror\\b|Error|ERROR|undefined reference|\\.go:\\d).*)",
        G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, messages, 0, &match) ? g_match_info_fetch(match, 1)
                                                     : g_strndup(messages, strcspn(messages, "\n"));
}

static guint count_errors(const char *messages) {
    guint count = 0;
    for (const char *at = messages; (at = strstr(at, "error")) != NULL; at++) {
        count++;
    }
    return count;
}

bool fallbacks_compile(NativeSource *source, Compiled *compiled, char **note, GError **error) {
    if (!native_compile(source, compiled, error)) {
        return false;
    }
    for (size_t i = 0;
         compiled->messages != NULL && source->recipe == NULL && i < COUNT_OF(fallbacks); i++) {
        NativeSource other = *source;
        other.language = language_named(fallbacks[i].compiled_as);
        other.flags = fallbacks[i].flags;
        other.lenient = fallbacks[i].lenient;
        g_auto(Compiled) tried = {0};
        if (strcmp(fallbacks[i].given_as, source->language->option) != 0) {
            continue;
        }
        if (!native_compile(&other, &tried, error)) {
            return false;
        }
        if (tried.messages == NULL) {
            g_autofree char *refusal = first_error(compiled->messages);
            *note = fallbacks[i].note != NULL
                        ? g_strdup(fallbacks[i].note)
                        : g_strconcat(
                              "gridlab let this pass, but a judge will refuse it: ", refusal, NULL);
            *source = other;
        }
        /* The plain messages must not blame what only a fallback brought in. */
        if (tried.messages == NULL ||
            (!other.lenient && count_errors(tried.messages) < count_errors(compiled->messages))) {
            const Compiled worse = *compiled;
            *compiled = tried;
            tried = worse;
        }
    }
    return true;
}
