#include "bench/lab/profile/symbols.h"

#include "bench/core/base/format.h"
#include "bench/lab/profile/profile.h"

bool symbol_is_left_out(const char *binary, const char *file, const char *symbol) {
    g_autofree char *name = g_path_get_basename(binary);
    if (strcmp(name, "gridlab-gbench") == 0) {
        return strstr(file, "bench/lab/worker/") != NULL ||
               g_str_has_suffix(file, "variants/run.c") || strcmp(symbol, "solver_input") == 0;
    }
    return g_str_has_prefix(name, "ld-linux") || g_str_has_prefix(name, "ld-musl");
}

/* What a compiler or callgrind adds to a name, a symbol's version, and C++'s template arguments and
 * parameters. */
static gpointer compile_extras(gpointer unused G_GNUC_UNUSED) {
    return g_regex_new("\\(anonymous namespace\\)::"
                       "|(?<=\\w)(?<!operator)(<(?:[^<>]++|(?1))*+>)"
                       "|(?<=[\\w>\\]])\\(.*"
                       "|('|@|\\.(\\d+|part|isra|constprop|cold|lto_priv|llvm|_omp_fn)\\b).*",
                       0, 0, NULL);
}

/* The C library has a function for each processor, such as __memcpy_avx_unaligned_erms in
 * memmove-vec-unaligned-erms.S: those go by the first word of their file. */
char *symbol_plain_name(const char *binary, const char *file, const char *symbol) {
    static GOnce extras = G_ONCE_INIT;
    if (strcmp(symbol, UNKNOWN_PLACE) == 0 || g_str_has_prefix(symbol, "0x")) {
        g_autofree char *base = g_path_get_basename(binary);
        g_autofree char *name = format_printable(base, false);
        return g_strdup_printf("(%s)", *binary != '\0' ? name : "code made at run time");
    }
    if (g_str_has_prefix(symbol, "__") && strstr(file, "/multiarch/") != NULL) {
        g_autofree char *base = g_path_get_basename(file);
        base[strcspn(base, "-.")] = '\0';
        return format_printable(base, false);
    }
    g_autofree char *shown = format_printable(symbol, false);
    g_autofree char *plain =
        g_regex_replace_literal(g_once(&extras, compile_extras, NULL), shown, -1, 0, "", 0, NULL);
    /* A template's name has its return type in front. */
    const char *space = strrchr(plain, ' ');
    const bool is_template = strchr(shown, '<') != NULL && strchr(plain, '<') == NULL &&
                             strstr(plain, "operator") == NULL;
    return g_strdup(is_template && space != NULL && space[1] != '\0' ? space + 1 : plain);
}
