#include "bench/core/libexec/symbolizer.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <glib.h>
#include <libiberty/demangle.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    _Exit(EXIT_FAILURE);
}

static GVariant *list_segments(Dwfl_Module *module) {
    GVariantBuilder *segments = g_variant_builder_new(G_VARIANT_TYPE("a(ttt)"));
    GElf_Addr bias = 0;
    Elf *elf = dwfl_module_getelf(module, &bias);
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment) != NULL; i++) {
        if (segment.p_type == PT_LOAD) {
            g_variant_builder_add(segments, "(ttt)", segment.p_offset, segment.p_filesz,
                                  segment.p_vaddr);
        }
    }
    return g_variant_builder_end(segments);
}

typedef struct {
    uint64_t start, end;
    const char *name; /* mangled, and perhaps with @VERSION */
} Alias;

/* Sorts by address, and puts first the name that callgrind takes of a function's several: the
 * shortest without its version, then one with a version, then the first in the alphabet. A
 * function's time and its instructions meet in one row only if both go by the same name. */
static gint preferred_first(gconstpointer one, gconstpointer other) {
    const Alias *first = one;
    const Alias *second = other;
    if (first->start != second->start) {
        return first->start < second->start ? -1 : 1;
    }
    const size_t length = strcspn(first->name, "@");
    const size_t other_length = strcspn(second->name, "@");
    if (length != other_length) {
        return length < other_length ? -1 : 1;
    }
    if (first->name[length] != second->name[length]) {
        return first->name[length] == '@' ? -1 : 1;
    }
    return strcmp(first->name, second->name);
}

/* libdw takes the fullest table that there is: the file's own, that of its debugging information,
 * or else what it exports. */
static GArray *list_aliases(Dwfl_Module *module) {
    GArray *aliases = g_array_new(FALSE, FALSE, sizeof(Alias));
    const int count = dwfl_module_getsymtab(module);
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr start = 0;
        const char *name = dwfl_module_getsym_info(module, i, &symbol, &start, NULL, NULL, NULL);
        if (name == NULL || *name == '\0' || symbol.st_shndx == SHN_UNDEF || symbol.st_size == 0) {
            continue;
        }
        const int type = GELF_ST_TYPE(symbol.st_info);
        if (type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_NOTYPE) {
            g_array_append_vals(aliases, &(Alias){start, start + symbol.st_size, name}, 1);
        }
    }
    g_array_sort(aliases, preferred_first);
    return aliases;
}

/* libiberty's demangler is also valgrind's, and knows the names of Rust as well as of C++. */
static GVariant *list_functions(Dwfl_Module *module) {
    GVariantBuilder *functions = g_variant_builder_new(G_VARIANT_TYPE("a(ttay)"));
    g_autoptr(GArray) aliases = list_aliases(module);
    for (guint i = 0; i < aliases->len; i++) {
        const Alias *alias = &g_array_index(aliases, Alias, i);
        if (i > 0 && alias->start == alias[-1].start) {
            continue;
        }
        g_autofree char *name = g_strndup(alias->name, strcspn(alias->name, "@"));
        char *demangled = cplus_demangle(name, DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI);
        g_variant_builder_add(functions, "(tt^ay)", alias->start, alias->end,
                              demangled != NULL ? demangled : name);
        free(demangled);
    }
    return g_variant_builder_end(functions);
}

/* An address that was asked about. */
typedef struct {
    uint64_t address;
    GVariantBuilder *places;
} Query;

static gint by_address(gconstpointer one, gconstpointer other) {
    const uint64_t first = ((const Query *)one)->address;
    const uint64_t second = ((const Query *)other)->address;
    return (first > second) - (first < second);
}

/* One compilation unit, and the queries of the whole file in the order of their addresses. */
typedef struct {
    Dwarf_Die *die;
    Dwarf_Addr bias; /* from the addresses of the debugging information to those of the file */
    const GArray *queries;
} CompilationUnit;

static guint first_query_from(const GArray *queries, uint64_t address) {
    guint low = 0;
    for (guint high = queries->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(queries, Query, middle).address < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The queries that lie in the code of an entry. Code that the linker has dropped starts at 0. */
static GPtrArray *queries_in(const CompilationUnit *unit, Dwarf_Die *die) {
    GPtrArray *found = g_ptr_array_new();
    Dwarf_Addr base = 0, start = 0, end = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
        const guint after = start != 0 ? first_query_from(unit->queries, end + unit->bias) : 0;
        for (guint i = first_query_from(unit->queries, start + unit->bias); i < after; i++) {
            g_ptr_array_add(found, &g_array_index(unit->queries, Query, i));
        }
    }
    return found;
}

static void add_place(const CompilationUnit *unit, const Query *query, const char *file,
                      uint32_t line) {
    if (file == NULL || line == 0) {
        return;
    }
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit->die, DW_AT_comp_dir, &attribute));
    g_autofree char *path = folder != NULL && !g_path_is_absolute(file)
                                ? g_build_filename(folder, file, NULL)
                                : g_strdup(file);
    g_variant_builder_add(query->places, "(^ayu)", path, line);
}

static void add_inlined_call(const CompilationUnit *unit, Dwarf_Die *call) {
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0, line = 0;
    Dwarf_Files *files = NULL;
    if (dwarf_formudata(dwarf_attr(call, DW_AT_call_file, &attribute), &file) != 0 ||
        dwarf_formudata(dwarf_attr(call, DW_AT_call_line, &attribute), &line) != 0 ||
        dwarf_getsrcfiles(unit->die, &files, NULL) != 0) {
        return;
    }
    g_autoptr(GPtrArray) queries = queries_in(unit, call);
    for (guint i = 0; i < queries->len; i++) {
        add_place(unit, g_ptr_array_index(queries, i), dwarf_filesrc(files, file, NULL, NULL),
                  (uint32_t)line);
    }
}

/* One walk serves all addresses, where dwarf_getscopes would walk the unit again for each. An entry
 * comes before its children, and so an outer call before the calls within it. */
static void add_inlined_calls(const CompilationUnit *unit) {
    g_autoptr(GArray) unvisited = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die));
    Dwarf_Die next;
    if (dwarf_child(unit->die, &next) == 0) {
        g_array_append_val(unvisited, next);
    }
    while (unvisited->len > 0) {
        Dwarf_Die die = g_array_index(unvisited, Dwarf_Die, unvisited->len - 1);
        g_array_set_size(unvisited, unvisited->len - 1);
        if (dwarf_tag(&die) == DW_TAG_inlined_subroutine) {
            add_inlined_call(unit, &die);
        }
        if (dwarf_siblingof(&die, &next) == 0) {
            g_array_append_val(unvisited, next);
        }
        if (dwarf_child(&die, &next) == 0) {
            g_array_append_val(unvisited, next);
        }
    }
}

static void answer_from_unit(const CompilationUnit *unit) {
    g_autoptr(GPtrArray) queries = queries_in(unit, unit->die);
    if (queries->len > 0) {
        add_inlined_calls(unit);
    }
    for (guint i = 0; i < queries->len; i++) {
        const Query *query = g_ptr_array_index(queries, i);
        Dwarf_Line *row = dwarf_getsrc_die(unit->die, query->address - unit->bias);
        int line = 0;
        if (dwarf_lineno(row, &line) == 0) {
            add_place(unit, query, dwarf_linesrc(row, NULL, NULL), (uint32_t)line);
        }
    }
}

/* Every unit is asked for its own ranges. dwfl_module_getsrc would find a unit only through
 * .debug_aranges, which clang and Go do not write. */
static GVariant *list_lines(Dwfl_Module *module) {
    g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Query));
    for (Query query; fread(&query.address, sizeof query.address, 1, stdin) == 1;) {
        query.places = g_variant_builder_new(G_VARIANT_TYPE("a(ayu)"));
        g_array_append_val(queries, query);
    }
    g_autoptr(GArray) sorted = g_array_copy(queries);
    g_array_sort(sorted, by_address);
    CompilationUnit unit = {.queries = sorted};
    while ((unit.die = dwfl_module_nextcu(module, unit.die, &unit.bias)) != NULL) {
        answer_from_unit(&unit);
    }
    GVariantBuilder *answers = g_variant_builder_new(G_VARIANT_TYPE(SYMBOLIZER_LINES_TYPE));
    for (guint i = 0; i < queries->len; i++) {
        g_variant_builder_add(answers, "a(ayu)", g_array_index(queries, Query, i).places);
    }
    return g_variant_builder_end(answers);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fail("usage: symbolizer QUESTION FILE");
    }
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_elf(session, argv[2], argv[2], -1, 0, true);
    if (module == NULL || dwfl_report_end(session, NULL, NULL) != 0) {
        fail(dwfl_errmsg(-1));
    }
    GVariant *answer =
        strcmp(argv[1], SYMBOLIZER_LINES) == 0
            ? list_lines(module)
            : g_variant_new("(@a(ttt)@a(ttay))", list_segments(module), list_functions(module));
    const size_t size = g_variant_get_size(answer);
    if ((size > 0 && fwrite(g_variant_get_data(answer), size, 1, stdout) != 1) ||
        fflush(stdout) != 0) {
        fail("cannot write the answer");
    }
    /* Nothing is freed, and a sanitizer's search for leaks could not run in the sandbox. */
    _Exit(EXIT_SUCCESS);
}
