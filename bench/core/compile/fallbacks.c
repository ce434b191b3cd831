#include "bench/core/compile/fallbacks.h"

#include "bench/core/compile/toolchain.h"

#define REFUSED "gridlab let this pass, but a judge will refuse it: "

typedef struct {
    const char *given_as, *compiled_as; /* options of languages */
    const char *flags;
    bool lenient;     /* it makes up for what Visual Studio lets pass */
    const char *note; /* if it ends in a space, the recipe's first error follows */
} Fallback;

static const Fallback fallbacks[] = {
    {"c++", "c++", "-std=gnu++20", false, "it needs C++20, so choose that on the judge."},
    {"c++", "c++", "-std=gnu++14", false, "it needs C++14, so choose that on the judge."},
    {"c++", "c++", "-fpermissive", true, REFUSED},
    {"c++", "c++", "-fpermissive -std=gnu++20 -include bits/stdc++.h", true, REFUSED},
    {"c", "c", "-fpermissive", false, "only newer compilers, from gcc 14 on, refuse it: "},
    {"c", "c", "-fpermissive", true, REFUSED},
    {"c", "c++", "-fpermissive", true, "it is C++, so choose that on the judge."},
};

static guint count_errors(const char *messages) {
    guint count = 0;
    for (const char *at = messages; (at = strstr(at, "error")) != NULL; at++) {
        count++;
    }
    return count;
}

static char *word_note(const Fallback *fallback, const char *messages) {
    if (!g_str_has_suffix(fallback->note, " ")) {
        return g_strdup(fallback->note);
    }
    g_autofree char *refusal = first_error(messages);
    return g_strconcat(fallback->note, refusal, NULL);
}

static bool try_fallback(const Fallback *fallback, NativeSource *source, Compiled *compiled,
                         char **note, GError **error) {
    NativeSource other = *source;
    other.language = language_named(fallback->compiled_as);
    other.flags = fallback->flags;
    other.lenient = fallback->lenient;
    g_auto(Compiled) tried = {0};
    if (!native_compile(&other, &tried, error)) {
        return false;
    }
    if (tried.messages == NULL) {
        *note = word_note(fallback, compiled->messages);
        *source = other;
    } else if (other.lenient || count_errors(tried.messages) >= count_errors(compiled->messages)) {
        /* The earlier messages stay. Those of a lenient build could blame the headers that gridlab
         * added. */
        return true;
    }
    compiled_clear(compiled);
    *compiled = tried;
    tried = (Compiled){0};
    return true;
}

bool fallbacks_compile(NativeSource *source, Compiled *compiled, char **note, GError **error) {
    if (!native_compile(source, compiled, error)) {
        return false;
    }
    if (native_chosen_recipe(source) != NULL) {
        return true;
    }
    for (size_t i = 0; compiled->messages != NULL && i < COUNT_OF(fallbacks); i++) {
        if (strcmp(fallbacks[i].given_as, source->language->option) == 0 &&
            !try_fallback(&fallbacks[i], source, compiled, note, error)) {
            return false;
        }
    }
    return true;
}
