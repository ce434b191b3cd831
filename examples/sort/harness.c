#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
void sort(int32_t *numbers, size_t count);
void *gridlab_prepare(const char *input, size_t size) { /* an input is a count and the numbers */
    int32_t *list = calloc(size + 1, sizeof *list);
    for (int32_t i = 0; i <= list[0]; i++) {
        list[i] = (int32_t)strtol(input, (char **)&input, 10);
    }
    return list;
}
void gridlab_work(void *list) {
    sort((int32_t *)list + 1, (size_t)(*(int32_t *)list));
}
void gridlab_finish(void *list, FILE *output) {
    for (int32_t i = 1; i <= *(int32_t *)list; i++) {
        fprintf(output, "%d\n", ((int32_t *)list)[i]);
    }
    free(list);
}
