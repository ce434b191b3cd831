#include "bench/lab/profile/loop.h"

enum { MOST_SHOWN = 100 };

/* The instructions from the index `start` up to `end`, which is not included. */
typedef struct {
    guint start, end;
} IndexRange;

typedef struct {
    const Sampled *sampled;
    const Function *function;
} Hottest;

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not see automatic cleanup
static Hottest find_hottest_function(const GPtrArray *all) {
    Hottest hottest = {0};
    guint most = 0;
    for (guint b = 0; b < all->len; b++) {
        const Sampled *sampled = g_ptr_array_index(all, b);
        const GArray *functions = sampled->binary->functions;
        g_autofree guint *samples = g_new0(guint, functions->len);
        for (guint i = 0; i < sampled->addresses->len; i++) {
            const Function *function =
                binary_function_at(sampled->binary, g_array_index(sampled->addresses, uint64_t, i));
            if (function == NULL) {
                continue;
            }
            const ptrdiff_t index = function - &g_array_index(functions, Function, 0);
            samples[index]++;
            if (samples[index] > most) {
                most = samples[index];
                hottest = (Hottest){sampled, function};
            }
        }
    }
    return hottest;
}

/* Returns the index of the instruction at that address, or the number of instructions if there is
 * none. */
static guint index_at(const GArray *instructions, uint64_t address) {
    guint index = 0;
    while (index < instructions->len &&
           g_array_index(instructions, Instruction, index).address != address) {
        index++;
    }
    return index;
}

/* A loop reaches from the target of a backward branch to the last branch that goes there. Each
 * sample counts for the shortest loop around it, or the outermost would always win. The span is
 * empty if no loop has a sample. */
static IndexRange find_hottest_loop(const GArray *instructions, const guint *samples) {
    const guint count = instructions->len;
    g_autofree guint *ends = g_new0(guint, count); /* by the loop's start */
    g_autofree guint *own = g_new0(guint, count);
    for (guint i = 0; i < count; i++) {
        const uint64_t target = g_array_index(instructions, Instruction, i).target;
        const guint start = target != 0 ? index_at(instructions, target) : count;
        if (start <= i) {
            ends[start] = i + 1;
        }
    }
    IndexRange hottest = {0};
    guint most = 0;
    for (guint i = 0; i < count; i++) {
        IndexRange shortest = {0, G_MAXUINT};
        for (guint start = 0; samples[i] > 0 && start <= i; start++) {
            if (ends[start] > i && ends[start] - start < shortest.end - shortest.start) {
                shortest = (IndexRange){start, ends[start]};
            }
        }
        if (shortest.end == G_MAXUINT) {
            continue;
        }
        own[shortest.start] += samples[i];
        if (own[shortest.start] > most) {
            most = own[shortest.start];
            hottest = shortest;
        }
    }
    return hottest;
}

/* The MOST_SHOWN instructions in a row that have the most samples. */
static IndexRange narrow(IndexRange span, const guint *samples) {
    IndexRange best = span;
    guint most = 0;
    for (guint start = span.start; start + MOST_SHOWN <= span.end; start++) {
        guint sum = 0;
        for (guint i = start; i < start + MOST_SHOWN; i++) {
            sum += samples[i];
        }
        if (sum >= most) {
            most = sum;
            best = (IndexRange){start, start + MOST_SHOWN};
        }
    }
    return best;
}

bool loop_find(const GPtrArray *all, Loop **loop, GError **error) {
    const Hottest hottest = find_hottest_function(all);
    if (hottest.function == NULL) {
        return true;
    }
    const Binary *binary = hottest.sampled->binary;
    g_autoptr(GArray) instructions = binary_disassemble(binary, hottest.function, error);
    if (instructions == NULL) {
        return false;
    }
    const guint count = instructions->len;
    /* the last item takes the samples that match no instruction */
    g_autofree guint *samples = g_new0(guint, count + 1);
    const GArray *sampled_at = hottest.sampled->addresses;
    for (guint i = 0; i < sampled_at->len; i++) {
        samples[index_at(instructions, g_array_index(sampled_at, uint64_t, i))]++;
    }
    const IndexRange found = find_hottest_loop(instructions, samples);
    const bool repeats = found.end > 0;
    const IndexRange whole = repeats ? found : (IndexRange){0, count};
    const IndexRange shown = narrow(whole, samples);
    g_array_set_size(instructions, shown.end);
    g_array_remove_range(instructions, 0, shown.start);

    g_autoptr(GArray) addresses = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (guint i = 0; i < instructions->len; i++) {
        g_array_append_val(addresses, g_array_index(instructions, Instruction, i).address);
    }
    GArray *origins = binary_origins(binary->path, addresses, error);
    if (origins == NULL) {
        return false;
    }
    *loop = g_new(Loop, 1);
    **loop =
        (Loop){.function = symbol_plain_name(binary->path, UNKNOWN_PLACE, hottest.function->name),
               .repeats = repeats,
               .left_out = whole.end - whole.start - instructions->len,
               .instructions = g_array_ref(instructions),
               .origins = origins,
               .samples = g_array_new(FALSE, FALSE, sizeof(guint))};
    g_array_append_vals((*loop)->samples, samples + shown.start, instructions->len);
    return true;
}
// NOLINTEND(clang-analyzer-unix.Malloc)

void loop_free(Loop *loop) {
    g_free(loop->function);
    g_array_unref(loop->instructions);
    g_array_unref(loop->origins);
    g_array_unref(loop->samples);
    g_free(loop);
}
