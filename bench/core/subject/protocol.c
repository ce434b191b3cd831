#include "bench/core/subject/protocol.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common.h"

static const char *const kind_names[] = {"hello", "done",    "failed", "time",
                                         "count", "answers", NULL};

#define WHOLE(name, most)                                                                          \
    { #name, offsetof(Message, name), most }
#define OF_SLICE(name, most)                                                                       \
    { #name, offsetof(Message, slice.name), most }

/* One that is 0 is left out. */
static const struct {
    const char *name;
    size_t offset;
    uint64_t most;
} whole_fields[] = {
    WHOLE(version, UINT32_MAX),
    WHOLE(process, INT32_MAX),
    OF_SLICE(warm_ups, INT32_MAX),
    OF_SLICE(passes, INT32_MAX),
    /* The workers of released builds know this field by the name "forget". */
    {"forget", offsetof(Message, slice.flush_branches), INT32_MAX},
    OF_SLICE(layout, MAX_LAYOUTS - 1),
    OF_SLICE(only_input, MAX_INPUTS),
    OF_SLICE(replays, MAX_BATCH),
    OF_SLICE(batch, MAX_BATCH),
    OF_SLICE(stays_loaded, 1),
    WHOLE(has_threads, 1),
    WHOLE(stuck, 1),
    WHOLE(keeps_state, 1),
    WHOLE(shares_state, 1),
    WHOLE(warm_up_ns, INT64_MAX),
    WHOLE(fault, FAULT_BINDING),
    WHOLE(changed_input, MAX_INPUTS),
};

void message_start(Message *message, MessageKind kind) {
    message->kind = kind;
    for (size_t i = 0; i < COUNT_OF(whole_fields); i++) {
        *(uint64_t *)((char *)message + whole_fields[i].offset) = 0;
    }
    message->sample = sample_empty();
    message->cost_ns = NAN;
    message->cause.message[0] = '\0';
    message->answer_count = 0;
    message->changed_to = (gridlab_answer){0};
}

void answers_write(const gridlab_answer *answers, size_t count, FILE *file) {
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? ";" : "", file);
        for (uint32_t v = 0; v < min_size(answers[i].count, COUNT_OF(answers->values)); v++) {
            fprintf(file, "%s%" PRIu64, v > 0 ? " " : "", answers[i].values[v]);
        }
    }
}

/* Written as an integer and an exponent, which mean the same in every locale. */
static void write_decimal(const char *name, double value, FILE *file) {
    if (!isnan(value)) {
        fprintf(file, "\t%s=%.0fe-4", name, value * 1e4);
    }
}

void message_write(const Message *message, FILE *file) {
    fputs(kind_names[message->kind], file);
    for (size_t i = 0; i < COUNT_OF(whole_fields); i++) {
        const uint64_t value = *(const uint64_t *)((const char *)message + whole_fields[i].offset);
        if (value != 0) {
            fprintf(file, "\t%s=%" PRIu64, whole_fields[i].name, value);
        }
    }
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        write_decimal(figure_info[figure].name, message->sample.figures[figure], file);
    }
    write_decimal("cost_ns", message->cost_ns, file);
    if (message->answer_count > 0) {
        fputs("\tanswers=", file);
        answers_write(message->answers, message->answer_count, file);
        fputs("\tchanged_to=", file);
        answers_write(&message->changed_to, 1, file);
    }
    if (*message->cause.message != '\0') {
        fputs("\tcause=", file);
    }
    for (const char *at = message->cause.message; *at != '\0'; at++) {
        fputc(*at == '\t' || *at == '\n' ? ' ' : *at, file);
    }
    fputc('\n', file);
}

static bool parse_digits(const char **text, uint64_t *value) {
    if (**text < '0' || **text > '9') {
        return false;
    }
    errno = 0;
    *value = strtoull(*text, (char **)text, 10);
    return errno == 0;
}

static bool answers_parse(const char *text, gridlab_answer *answers, size_t most, size_t *count) {
    for (*count = 0; *count < most; text++) {
        gridlab_answer *answer = &answers[(*count)++];
        *answer = (gridlab_answer){0};
        while (*text != ';' && *text != '\0') {
            if (answer->count == COUNT_OF(answer->values) ||
                !parse_digits(&text, &answer->values[answer->count++])) {
                return false;
            }
            if (*text == ' ') {
                text++;
            }
        }
        if (*text == '\0') {
            return true;
        }
    }
    return false;
}

static bool parse_decimal(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && *value >= 0 && *value < 1e18;
}

static bool parse_field(const char *name, const char *text, Message *message) {
    for (size_t i = 0; i < COUNT_OF(whole_fields); i++) {
        if (strcmp(name, whole_fields[i].name) == 0) {
            uint64_t *value = (uint64_t *)((char *)message + whole_fields[i].offset);
            return parse_digits(&text, value) && *text == '\0' && *value <= whole_fields[i].most;
        }
    }
    const int32_t figure = figure_find(name);
    if (figure >= 0) {
        return parse_decimal(text, &message->sample.figures[figure]);
    }
    if (strcmp(name, "cost_ns") == 0) {
        return parse_decimal(text, &message->cost_ns);
    }
    if (strcmp(name, "answers") == 0) {
        return answers_parse(text, message->answers, MAX_INPUTS, &message->answer_count);
    }
    if (strcmp(name, "changed_to") == 0) {
        return answers_parse(text, &message->changed_to, 1, &(size_t){0});
    }
    if (strcmp(name, "cause") == 0) {
        snprintf(message->cause.message, sizeof message->cause.message, "%s", text);
    }
    return true;
}

bool message_parse(char *line, Message *message) {
    line[strcspn(line, "\n")] = '\0';
    const int32_t kind = term_find(kind_names, strsep(&line, "\t"));
    if (kind < 0) {
        return false;
    }
    message_start(message, (MessageKind)kind);
    for (char *field = NULL; (field = strsep(&line, "\t")) != NULL;) {
        const char *name = strsep(&field, "=");
        if (field == NULL || !parse_field(name, field, message)) {
            return false;
        }
    }
    return message->changed_input <= message->answer_count;
}
