#include "bench/core/compile/symbols.h"

#include <link.h>

#include "bench/core/base/files.h"

typedef ElfW(Ehdr) FileHeader;
typedef ElfW(Shdr) SectionHeader;
typedef ElfW(Sym) TableEntry;

/* Copies item `index` of the table that starts at `offset`, unless it lies outside the file. */
static bool read_item(const GString *file, uint64_t offset, uint64_t index, void *item,
                      size_t size) {
    if (offset > file->len || index >= (file->len - offset) / size) {
        return false;
    }
    memcpy(item, file->str + offset + index * size, size);
    return true;
}

/* A name cannot run past the file's end, where a GString has a null byte. */
static void add_functions(const GString *file, const SectionHeader *table,
                          const SectionHeader *names, bool imported, GArray *functions) {
    TableEntry entry;
    for (uint64_t i = 0; i < table->sh_size / sizeof entry; i++) {
        if (!read_item(file, table->sh_offset, i, &entry, sizeof entry)) {
            return;
        }
        const uint64_t name = names->sh_offset + entry.st_name;
        if (ELF64_ST_TYPE(entry.st_info) == STT_FUNC && (entry.st_shndx == SHN_UNDEF) == imported &&
            name < file->len) {
            const Symbol function = {g_strdup(file->str + name), entry.st_value};
            g_array_append_val(functions, function);
        }
    }
}

static void clear_symbol(gpointer item) {
    g_free(((Symbol *)item)->name);
}

static GArray *read_functions(const char *path, bool imported, GError **error) {
    g_autoptr(GString) file = file_read(path, SIZE_MAX, error);
    if (file == NULL) {
        return NULL;
    }
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(Symbol));
    g_array_set_clear_func(functions, clear_symbol);
    FileHeader header;
    if (!read_item(file, 0, 0, &header, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ehsize != sizeof header) {
        return functions;
    }
    for (uint64_t i = 0; i < header.e_shnum; i++) {
        SectionHeader table, names;
        if (read_item(file, header.e_shoff, i, &table, sizeof table) &&
            table.sh_type == (imported ? SHT_DYNSYM : SHT_SYMTAB) &&
            read_item(file, header.e_shoff, table.sh_link, &names, sizeof names)) {
            add_functions(file, &table, &names, imported, functions);
        }
    }
    return functions;
}

GArray *symbols_read_functions(const char *path, GError **error) {
    return read_functions(path, false, error);
}

GArray *symbols_read_imports(const char *path, GError **error) {
    return read_functions(path, true, error);
}
