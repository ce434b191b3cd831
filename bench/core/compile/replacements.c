#include "bench/core/compile/replacements.h"

#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/symbols.h"
#include "bench/core/compile/toolchain.h"

const char *const replacements_trial_flags[] = {
    "-Wl,--strip-debug", "-Wl,-u,malloc,-u,free,-u,calloc,-u,realloc",
    "-Wl,-u,_Znwm,-u,_Znam,-u,_ZdlPv,-u,_ZdaPv,-u,_ZdlPvm", NULL};

/* The mangled names of operator new and delete: for arrays or not, sized, aligned or nothrow. The
 * placement forms are left out, since <new> defines those in every file. */
#define OPERATORS "^_Z(n[wa][mj]|d[la]Pv[mj]?)(St11align_val_t)?(RKSt9nothrow_t)?$"

/* The names of the functions that the C++ library takes from other libraries. Those that start with
 * an underscore are the toolchain's, which may link its own copy into any library. */
static bool list_cpp_imports(const char *compiler, GHashTable *names, GError **error) {
    g_autofree char *path = toolchain_ask(WORDS(compiler, "-print-file-name=libstdc++.so"), error);
    if (path == NULL) {
        return false;
    }
    g_autoptr(GArray) imports = symbols_read_imports(path, NULL);
    for (guint i = 0; imports != NULL && i < imports->len; i++) {
        const char *name = g_array_index(imports, Symbol, i).name;
        if (*name != '_') {
            g_hash_table_add(names, g_strdup(name));
        }
    }
    return true;
}

bool replacements_find(const char *library, const char *cpp_compiler, Replacements *found,
                       GError **error) {
    *found = (Replacements){0};
    g_autoptr(GHashTable) imports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) functions = symbols_read_functions(library, error);
    if (functions == NULL ||
        (cpp_compiler != NULL && !list_cpp_imports(cpp_compiler, imports, error))) {
        return false;
    }
    for (guint i = 0; i < functions->len; i++) {
        const char *name = g_array_index(functions, Symbol, i).name;
        found->has_malloc |= g_strv_contains(WORDS("malloc", "free", "calloc", "realloc"), name);
        found->has_operator_new |= pattern_found(OPERATORS, name);
        found->is_called_by_cpp_library |= g_hash_table_contains(imports, name);
    }
    found->is_called_by_cpp_library |=
        cpp_compiler != NULL && (found->has_malloc || found->has_operator_new);
    return true;
}
