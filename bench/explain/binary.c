#include "bench/explain/binary.h"

#include <inttypes.h>
#include <link.h>

#include "bench/support/child.h"
#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"
#include "bench/support/words.h"

typedef ElfW(Phdr) Segment;

/* Linkers put the program headers right after the file's. */
enum { HEADER_BYTES = 1 << 16, TOOL_SECONDS = 60 };

/* The lines that a tool prints about the file, or NULL. The file may be anyone's, so the tool is
 * confined. It must not ask a server for debugging information. */
static GStrv ask(const Binary *binary, const char *const *words, const char *input,
                 GError **error) {
    g_autofree char *tool = paths_tool(words[0], "binutils", error);
    if (tool == NULL) {
        return NULL;
    }
    g_autoptr(Access) access = access_new();
    access_tool(access, tool);
    access_read(access, binary->path);
    const ChildCommand command = {.argv = words,
                                  .input = input,
                                  .environment = WORDS("DEBUGINFOD_URLS=", "LC_ALL=C"),
                                  .limits.seconds = TOOL_SECONDS,
                                  .access = access};
    g_auto(Child) child = {0};
    if (!child_run(command, &child, error)) {
        return NULL;
    }
    if (!child_succeeded(&child)) {
        child_blame_tool(&child, words[0], error);
        return NULL;
    }
    return g_strsplit(child.output->str, "\n", -1);
}

static void read_segments(Binary *binary) {
    ElfW(Ehdr) header;
    if (!g_path_is_absolute(binary->path) || !g_file_test(binary->path, G_FILE_TEST_IS_REGULAR)) {
        return;
    }
    g_autoptr(GString) start = file_read(binary->path, HEADER_BYTES, NULL);
    if (start == NULL || start->len < sizeof header) {
        return;
    }
    memcpy(&header, start->str, sizeof header);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_phentsize == sizeof(Segment) &&
        header.e_phoff < start->len &&
        header.e_phnum <= (start->len - header.e_phoff) / sizeof(Segment)) {
        g_array_append_vals(binary->segments, start->str + header.e_phoff, header.e_phnum);
    }
}

/* nm prints "ADDRESS SIZE KIND NAME", without the size where it knows none. */
static bool read_functions(Binary *binary, const char *const *command, GError **error) {
    g_auto(GStrv) lines = ask(binary, command, NULL, error);
    if (lines == NULL) {
        return false;
    }
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 4);
        if (g_strv_length(words) == 4 && g_strv_contains(WORDS("t", "T", "w", "W"), words[2])) {
            const uint64_t start = g_ascii_strtoull(words[0], NULL, 16);
            const Function function = {g_strndup(words[3], strcspn(words[3], "@")), start,
                                       start + g_ascii_strtoull(words[1], NULL, 16)};
            g_array_append_val(binary->functions, function);
        }
    }
    return true;
}

static void clear_function(gpointer item) {
    g_free(((Function *)item)->name);
}

static bool is_dynamic(const Binary *binary) {
    for (guint i = 0; i < binary->segments->len; i++) {
        if (g_array_index(binary->segments, Segment, i).p_type == PT_DYNAMIC) {
            return true;
        }
    }
    return false;
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not see automatic cleanup
Binary *binary_open(const char *path, GError **error) {
    g_autoptr(Binary) binary = g_new(Binary, 1);
    *binary = (Binary){g_strdup(path), g_array_new(FALSE, FALSE, sizeof(Segment)),
                       g_array_new(FALSE, FALSE, sizeof(Function))};
    g_array_set_clear_func(binary->functions, clear_function);
    read_segments(binary);
    if (binary->segments->len > 0 &&
        !read_functions(binary, WORDS("nm", "-CS", "--defined-only", path), error)) {
        return NULL;
    }
    if (binary->functions->len == 0 && is_dynamic(binary) &&
        !read_functions(binary, WORDS("nm", "-CSD", "--defined-only", path), error)) {
        return NULL;
    }
    return g_steal_pointer(&binary);
}
// NOLINTEND(clang-analyzer-unix.Malloc)

void binary_free(Binary *binary) {
    g_free(binary->path);
    g_array_unref(binary->segments);
    g_array_unref(binary->functions);
    g_free(binary);
}

uint64_t binary_address(const Binary *binary, uint64_t offset) {
    for (guint i = 0; i < binary->segments->len; i++) {
        const Segment *segment = &g_array_index(binary->segments, Segment, i);
        if (segment->p_type == PT_LOAD && offset >= segment->p_offset &&
            offset - segment->p_offset < segment->p_filesz) {
            return offset - segment->p_offset + segment->p_vaddr;
        }
    }
    return 0;
}

/* Of several names, such as __libc_malloc and malloc, callgrind too takes the shortest. */
const Function *binary_function_at(const Binary *binary, uint64_t address) {
    const Function *found = NULL;
    for (guint i = 0; i < binary->functions->len; i++) {
        const Function *function = &g_array_index(binary->functions, Function, i);
        if (function->start <= address && address < function->end &&
            (found == NULL || strlen(function->name) < strlen(found->name))) {
            found = function;
        }
    }
    return found;
}

static void clear_origin(gpointer item) {
    Origin *origin = item;
    g_free(origin->file);
    g_free(origin->function);
    g_free(origin->function_file);
}

/* `place` is "FILE:LINE", perhaps with a remark after it. */
static void add_frame(Origin *origin, const char *function, const char *place) {
    const char *colon = strrchr(place, ':');
    const uint32_t line = colon != NULL ? (uint32_t)g_ascii_strtoull(colon + 1, NULL, 10) : 0;
    if (line == 0) {
        return;
    }
    g_free(origin->function);
    g_free(origin->function_file);
    origin->function = g_strdup(function);
    origin->function_file = g_strndup(place, (gsize)(colon - place));
    if (origin->file == NULL) {
        origin->file = g_strdup(origin->function_file);
        origin->line = line;
    }
}

/* addr2line prints each address, and then a function and a place for each level of inlining, the
 * innermost first. */
GArray *binary_origins(const Binary *binary, const GArray *addresses, GError **error) {
    g_autoptr(GArray) origins = g_array_new(FALSE, TRUE, sizeof(Origin));
    g_array_set_clear_func(origins, clear_origin);
    g_array_set_size(origins, addresses->len);
    if (binary->segments->len == 0) {
        return g_steal_pointer(&origins);
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < addresses->len; i++) {
        g_string_append_printf(list, "%" PRIx64 "\n", g_array_index(addresses, uint64_t, i));
    }
    g_autofree char *input = scratch_new_path();
    if (!file_write(input, list, false, error)) {
        return NULL;
    }
    g_auto(GStrv) lines = ask(binary, WORDS("addr2line", "-afiCe", binary->path), input, error);
    if (lines == NULL) {
        return NULL;
    }
    guint seen = 0;
    for (char **line = lines; *line != NULL && line[1] != NULL; line++) {
        if (g_str_has_prefix(*line, "0x")) {
            seen++;
        } else if (seen >= 1 && seen <= origins->len) {
            add_frame(&g_array_index(origins, Origin, seen - 1), line[0], line[1]);
            line++;
        }
    }
    return g_steal_pointer(&origins);
}

static void clear_instruction(gpointer item) {
    g_free(((Instruction *)item)->text);
}

/* objdump prints "  ADDRESS:<tab>TEXT", and a target as "ADDRESS <NAME+OFFSET>". Within the
 * function that name says nothing new, and is dropped. */
GArray *binary_disassemble(const Binary *binary, const Function *function, GError **error) {
    g_autofree char *start = g_strdup_printf("--start-address=%" PRIu64, function->start);
    g_autofree char *stop = g_strdup_printf("--stop-address=%" PRIu64, function->end);
    g_auto(GStrv) lines =
        ask(binary, WORDS("objdump", "-dC", "--no-show-raw-insn", start, stop, binary->path), NULL,
            error);
    if (lines == NULL) {
        return NULL;
    }
    g_autoptr(GRegex) branch =
        g_regex_new("^(?!call|bl\\s|adr)[^<]*\\s(?<!# )([0-9a-f]+) <", G_REGEX_RAW, 0, NULL);
    GArray *instructions = g_array_new(FALSE, FALSE, sizeof(Instruction));
    g_array_set_clear_func(instructions, clear_instruction);
    for (char **line = lines; *line != NULL; line++) {
        char *rest = NULL;
        Instruction instruction = {.address = g_ascii_strtoull(*line, &rest, 16)};
        if (!g_str_has_prefix(rest, ":\t")) {
            continue;
        }
        instruction.text = g_strdelimit(g_strdup(rest + strlen(":\t")), "\t", ' ');
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(branch, instruction.text, 0, &match)) {
            g_autofree char *target = g_match_info_fetch(match, 1);
            instruction.target = g_ascii_strtoull(target, NULL, 16);
        }
        if (function->start <= instruction.target && instruction.target < function->end) {
            instruction.text[strcspn(instruction.text, "<")] = '\0';
        }
        g_strchomp(instruction.text);
        g_array_append_val(instructions, instruction);
    }
    return instructions;
}
