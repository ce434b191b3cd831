#include "bench/lab/profile/binary.h"

#include <elf.h>
#include <glib/gstdio.h>
#include <inttypes.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/libexec/symbolizer.h"
#include "bench/core/process/child.h"

typedef struct {
    uint64_t offset, size, address;
} Segment;

enum { TOOL_SECONDS = 60 };

/* Runs a tool on the file at `path`, and returns what it prints, or NULL. `words` is the tool's
 * whole command. The file may be anyone's, so the tool is confined. It must not ask a server for
 * debugging information. */
static GString *ask(const char *path, const char *const *words, const char *input, GError **error) {
    g_autoptr(Access) access = access_new();
    access_tool(access, words[0]);
    access_read(access, path);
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
        g_autofree char *name = g_path_get_basename(words[0]);
        child_blame_tool(&child, name, error);
        return NULL;
    }
    return g_string_new_len(child.output->str, (gssize)child.output->len);
}

/* GVariant reads any bytes safely, and gives empty values for what is damaged or missing. So for a
 * path that is not an ELF file, an empty answer is made up and no process is started. */
static GVariant *ask_symbolizer(const char *path, const char *question, const char *input,
                                const char *type, GError **error) {
    const bool is_elf = g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                        file_starts_with(path, ELFMAG);
    g_autofree char *symbolizer = paths_helper("symbolizer");
    GString *output =
        is_elf ? ask(path, WORDS(symbolizer, question, path), input, error) : g_string_new(NULL);
    if (output == NULL) {
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(output);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, FALSE));
}

static void clear_function(gpointer item) {
    g_free(((Function *)item)->name);
}

Binary *binary_open(const char *path, GError **error) {
    g_autoptr(GVariant) answer =
        ask_symbolizer(path, SYMBOLIZER_FUNCTIONS, NULL, SYMBOLIZER_FUNCTIONS_TYPE, error);
    if (answer == NULL) {
        return NULL;
    }
    Binary *binary = g_new(Binary, 1);
    *binary = (Binary){g_strdup(path), g_array_new(FALSE, FALSE, sizeof(Segment)),
                       g_array_new(FALSE, FALSE, sizeof(Function))};
    g_array_set_clear_func(binary->functions, clear_function);
    g_autoptr(GVariantIter) segments = NULL;
    g_autoptr(GVariantIter) functions = NULL;
    g_variant_get(answer, SYMBOLIZER_FUNCTIONS_TYPE, &segments, &functions);
    Segment segment;
    while (
        g_variant_iter_next(segments, "(ttt)", &segment.offset, &segment.size, &segment.address)) {
        g_array_append_val(binary->segments, segment);
    }
    Function function;
    while (
        g_variant_iter_next(functions, "(tt^ay)", &function.start, &function.end, &function.name)) {
        g_array_append_val(binary->functions, function);
    }
    return binary;
}

void binary_free(Binary *binary) {
    g_free(binary->path);
    g_array_unref(binary->segments);
    g_array_unref(binary->functions);
    g_free(binary);
}

uint64_t binary_address(const Binary *binary, uint64_t offset) {
    for (guint i = 0; i < binary->segments->len; i++) {
        const Segment *segment = &g_array_index(binary->segments, Segment, i);
        if (offset >= segment->offset && offset - segment->offset < segment->size) {
            return offset - segment->offset + segment->address;
        }
    }
    return 0;
}

/* In assembly one function may lie within another, and the inner one starts later. */
const Function *binary_function_at(const Binary *binary, uint64_t address) {
    for (guint i = binary->functions->len; i > 0; i--) {
        const Function *function = &g_array_index(binary->functions, Function, i - 1);
        if (function->start <= address && address < function->end) {
            return function;
        }
    }
    return NULL;
}

static void clear_origin(gpointer item) {
    Origin *origin = item;
    g_free(origin->file);
    while (origin->inlined_at != NULL) {
        g_autofree Origin *call = origin->inlined_at;
        origin->inlined_at = call->inlined_at;
        g_free(call->file);
    }
}

/* The places come with the outermost first, so each lies within the one before. */
static void read_origin(GVariant *places, Origin *origin) {
    GVariantIter unread;
    g_variant_iter_init(&unread, places);
    for (Origin inner; g_variant_iter_next(&unread, "(^ayu)", &inner.file, &inner.line);) {
        inner.inlined_at = origin->file != NULL ? g_memdup2(origin, sizeof *origin) : NULL;
        *origin = inner;
    }
}

GArray *binary_origins(const char *path, const GArray *addresses, GError **error) {
    g_autofree char *input = scratch_new_path();
    g_autoptr(GString) list =
        g_string_new_len(addresses->data, (gssize)(addresses->len * sizeof(uint64_t)));
    if (!file_write(input, list, false, error)) {
        return NULL;
    }
    g_autoptr(GVariant) answer =
        ask_symbolizer(path, SYMBOLIZER_LINES, input, SYMBOLIZER_LINES_TYPE, error);
    g_remove(input);
    if (answer == NULL) {
        return NULL;
    }
    GArray *origins = g_array_new(FALSE, TRUE, sizeof(Origin));
    g_array_set_clear_func(origins, clear_origin);
    g_array_set_size(origins, addresses->len);
    for (guint i = 0; i < MIN(origins->len, g_variant_n_children(answer)); i++) {
        g_autoptr(GVariant) places = g_variant_get_child_value(answer, i);
        read_origin(places, &g_array_index(origins, Origin, i));
    }
    return origins;
}

const char *origin_function_file(const Origin *origin) {
    while (origin->inlined_at != NULL) {
        origin = origin->inlined_at;
    }
    return origin->file;
}

static void clear_instruction(gpointer item) {
    g_free(((Instruction *)item)->text);
}

/* objdump prints "  ADDRESS:<tab>TEXT", and a target as "ADDRESS <NAME+OFFSET>". Within the
 * function that name says nothing new, and is dropped. */
GArray *binary_disassemble(const Binary *binary, const Function *function, GError **error) {
    g_autofree char *start = g_strdup_printf("--start-address=%" PRIu64, function->start);
    g_autofree char *stop = g_strdup_printf("--stop-address=%" PRIu64, function->end);
    g_autofree char *objdump = paths_tool("objdump", "binutils", error);
    if (objdump == NULL) {
        return NULL;
    }
    g_autoptr(GString) listing =
        ask(binary->path, WORDS(objdump, "-dC", "--no-show-raw-insn", start, stop, binary->path),
            NULL, error);
    if (listing == NULL) {
        return NULL;
    }
    g_auto(GStrv) lines = g_strsplit(listing->str, "\n", -1);
    const GRegex *branch = pattern_compiled("^(?!call|bl\\s|adr)[^<]*\\s(?<!# )([0-9a-f]+) <");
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
