#include "bench/lab/plan/choices.h"

Choices choices_new(void) {
    return (Choices){.user_code = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref),
                     .against = g_ptr_array_new_with_free_func((GDestroyNotify)build_free),
                     .seed = 1,
                     .shard = {1, 1}};
}

void choices_clear(Choices *choices) {
    g_ptr_array_unref(choices->user_code);
    g_ptr_array_unref(choices->against);
}
