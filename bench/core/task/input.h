/* An input and its answer. To the lab an input is a file and an answer is bytes, whatever the task
 * that they come from. */
#pragma once

#include "bench/core/base/failure.h"
#include "bench/core/base/settings.h"
#include "variants/isa.h"

/* Says which input a task is to generate. Its texts are borrowed. */
typedef struct {
    const char *family;   /* one of the task's families; or NULL, for its usual one */
    char *const *command; /* a generator's command, with names in braces; or NULL, for a family */
    int64_t size, steps;  /* or GRIDLAB_DEFAULT */
    Settings settings;
    uint64_t seed;
    bool is_fleeting;   /* it is one of a search's many tries, and so is not worth caching */
    const void *origin; /* becomes the input's `origin`; or NULL, to let the task choose */
} InputOrder;

typedef struct {
    char *path;
    char *name;        /* for people: the file as it was given, or the command; or NULL */
    char *hash;        /* of its bytes */
    char *answer_path; /* of its saved answer; or NULL */
    bool is_temporary; /* input_free removes the file */
    double bytes;
    double size, cells, steps;      /* NAN where the task has no such thing */
    double making_seconds;          /* how long it took to make, even if it is now from the cache */
    const char *fastest[ISA_COUNT]; /* the variant that `fastest` picks for it; or NULL */
    const void *origin;             /* the task's own record of it, which only its adapter reads */
} Input;

/* An input that has no file yet. `name` may be NULL. */
Input *input_new(const char *name);

/* Gives it a user's file, which serves as it is. */
bool input_take_file(Input *input, const char *path, GError **error);

/* Sets its `bytes` and its `hash` from its file, unless it has them. */
bool input_measure(Input *input, GError **error);

/* Takes a new input, and returns it measured. Unless `is_made`, it frees it and returns NULL. */
Input *input_finish(Input *input, bool is_made, GError **error);

void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* Copies it for the user. Where the name is taken and may not be replaced, the next free one
 * serves. Returns the name, or NULL after a failure. */
char *input_save(const Input *input, const char *wanted, bool may_replace, GError **error);

typedef enum { ANSWER_OF_REFERENCE, ANSWER_SAVED, ANSWER_AGREED } AnswerSource;

/* Start from `Answer answer = {0}`. */
typedef struct {
    GBytes *bytes; /* NULL if there is none */
    AnswerSource source;
    /* If a subject's output stands in for the answer, what messages call it, such as "OLD's
     * output". Otherwise NULL. */
    const char *stand_in;
    char *dispute;   /* how the variants differ, if that is why there is none; or NULL */
    bool is_partial; /* the time ran out, and the bytes are the answer after `steps` steps */
    uint32_t steps;
    double making_seconds; /* as in Input */
} Answer;

/* Makes a copy of the output the answer, which messages then call by the name `stand_in`. */
void answer_take_output(Answer *answer, const GString *output, const char *stand_in);

/* What messages call it. */
static inline const char *answer_name(const Answer *answer) {
    return answer->stand_in != NULL ? answer->stand_in : "the answer";
}

void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)
