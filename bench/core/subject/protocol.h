/* What `gridlab` and `gridlab-gbench --serve` say to each other. Needs only libc.
 *
 * A message is one line: a word, and then NAME=VALUE fields, with tabs between. A reader skips the
 * fields that it does not know, so only a change of meaning needs a new version. The worker says
 * `hello` at once, and `done` or `failed` after loading and after each request. It ends when its
 * standard input does. */
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "bench/core/base/terms.h"
#include "gridlab.h"

enum { PROTOCOL_VERSION = 2, MAX_INPUTS = 256, MAX_LAYOUTS = 8, MAX_BATCH = 256 };

/* Behind a harness an output is any bytes, and comes as a file, unless it is the same as that
 * input's last one. The path has the folder of --outputs, the input from 1, and a count from 0. */
#define OUTPUT_PATH "%s/%" PRIu32 "-%" PRIu32

typedef enum {
    MESSAGE_HELLO,
    MESSAGE_DONE,
    MESSAGE_FAILED,
    /* Requests */
    MESSAGE_TIME,    /* one slice */
    MESSAGE_COUNT,   /* one solve of each input, untimed, with its memory */
    MESSAGE_ANSWERS, /* what the solves so far gave */
} MessageKind;

typedef enum {
    FAULT_DECLINED,    /* the variant says that it does not take this input */
    FAULT_SOLVER,      /* the user's solver cannot be loaded, or gave up */
    FAULT_ENVIRONMENT, /* no memory, an unreadable input, or a request that makes no sense */
    FAULT_BINDING, /* the user's code would not call here what it calls in a program (binding.h) */
} Fault;

/* A pass is one solve of each input. lab/measure/kernel_pace.c gives the reasons for these. */
typedef struct {
    uint64_t warm_ups, passes; /* untimed, and then timed */
    uint64_t flush_branches;   /* the branches for predictor_flush, before each pass */
    uint64_t layout;           /* which of a solver's libraries */
    uint64_t only_input;       /* from 1, for a pass of that input alone; or 0 */
    uint64_t replays;          /* how many more times a pass solves each input */
    uint64_t batch;            /* the most states that a harness has at once; 0 stands for 1 */
    uint64_t stays_loaded;     /* 1 if a solver is not loaded anew before each pass */
} Slice;

typedef struct {
    MessageKind kind;
    uint64_t version, process; /* of a greeting */
    Slice slice;
    Sample sample;
    double cost_ns;       /* the time for one solve with its untimed preparation */
    uint64_t has_threads; /* 1 if other threads did some of the work */
    uint64_t stuck;       /* 1 if a solver could not be unloaded */
    /* After counting a user's code. The first is 1 if its solves may have left something behind,
     * and the second if a harness prepares its state in variables. */
    uint64_t keeps_state, shares_state;
    uint64_t warm_up_ns; /* also after counting: the CPU time for the warm-up input */
    uint64_t fault;      /* a Fault */
    gridlab_error cause;

    /* Each input's first answer. If a later solve gave another, `changed_input` counts from 1. */
    size_t answer_count;
    gridlab_answer answers[MAX_INPUTS];
    uint64_t changed_input;
    gridlab_answer changed_to;
} Message;

/* Leaves out `answers`, which is large, and is read only up to `answer_count`. */
void message_start(Message *message, MessageKind kind);

void message_write(const Message *message, FILE *file);

/* Cuts up `line`. False if it is not a message. */
bool message_parse(char *line, Message *message);

/* Answers as in a benchmark's label: "5 1;7 2". */
void answers_write(const gridlab_answer *answers, size_t count, FILE *file);
