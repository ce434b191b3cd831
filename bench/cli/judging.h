/* What the commands that judge a user's code share. */
#pragma once

#include "bench/cli/command.h"
#include "bench/judge/check_subject.h"
#include "bench/subject/own_code.h"

#define RULES_OPTION(target)                                                                       \
    OPTION("rules", 0, target, "R", "Judge your code by the rules of boj (the default) or codetree")

/* Leaves `rules` alone if `text` is NULL. */
bool parse_rules(const char *text, Rules *rules, GError **error);

/* The options of `check` and `grade`. */
typedef struct {
    char *rules, *language, *cases, *seed, *time_factor;
    gboolean whole_inputs;
} JudgingOptions;

#define JUDGING_OPTIONS(given)                                                                     \
    RULES_OPTION((given).rules),                                                                   \
        OPTION("language", 0, (given).language, "L",                                               \
               "Such as pypy or c++ (default: by the file's extension)"),                          \
        OPTION("cases", 0, (given).cases, "N", "The number of random inputs (default: 200)"),      \
        OPTION("seed", 0, (given).seed, "S", "Their seed (default: 1)"),                           \
        OPTION("time-factor", 0, (given).time_factor, "X",                                         \
               "Too slow is past X times the judge's limit (default: 3)"),                         \
        FLAG("whole-inputs", (given).whole_inputs,                                                 \
             "Cut no large input short, however slow the program is")

/* Start from `Judging judging = {0}`. */
typedef struct {
    Opening opening;
    CheckSettings settings;
    uint64_t cases, seed;
    Build *build;
    GPtrArray *tests;
} Judging;

bool judging_parse(const JudgingOptions *given, Judging *judging, GError **error);

/* Makes the tests of the opening's problem. */
bool judging_prepare(Judging *judging, GError **error);

/* Opens and checks what a user has named. NULL after a failure. Several threads may call it. */
Subject *judging_check(const Judging *judging, const char *given, SubjectCheck *check,
                       GError **error);

void judging_clear(Judging *judging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judging, judging_clear)
