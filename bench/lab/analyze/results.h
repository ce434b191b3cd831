/* The rows of some results files, grouped for comparing. Results holds cases, a case holds
 * contestants, and a contestant holds the times of its rounds. results.c only groups the rows;
 * compare.c then fills in the times and the verdicts.
 *
 * Two kinds of contestant refer to another, which is called their original. A twin is the same code
 * again: a control, or the same variant from another build. A rung is a step of a ladder
 * (ladder.h), and its original is the step before.
 *
 * Every text here is fit to print. Equal texts are the same pointer, so the code compares them with
 * ==. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "bench/lab/analyze/row.h"
#include "bench/lab/analyze/statistics.h"

/* One run on one machine. Only rows of the same run can be paired. */
typedef struct {
    const char *name, *cpu, *compiler, *flags, *commit, *command, *date, *plan;
    Caches caches; /* NAN in older files */
    guint number;  /* from 1, in the order met */
} RunInfo;

typedef struct {
    double round, sitting, wall_ns; /* the time is NAN unless the status was ok */
    double cpu_ns;                  /* NAN where it was not measured */
    /* Of the round's slices. Where a file lacks these two, `wall_ns` stands in. */
    double mean_ns, slowest_ns;
    const char *runs_ns; /* as in the column of that name; may be empty */
} RoundTime;

typedef enum {
    VERDICT_NONE,
    VERDICT_BASELINE,
    VERDICT_FASTER,
    VERDICT_SLOWER,
    VERDICT_SAME,
    VERDICT_INCONCLUSIVE
} Verdict;

/* What a speed-up rests on. Medians ignore the machine's hiccups, but they also ignore a program's
 * rare slow runs, so each is held against the ratio of the mean times. */
typedef enum {
    BASIS_MEDIANS,   /* the means agree with them */
    BASIS_STRETCHED, /* the means disagree, perhaps by chance, and the interval reaches to them */
    BASIS_MEANS,     /* the means are shown to disagree, and give the ratio and its interval */
} Basis;

/* How one contestant compares with another. A ratio above 1 means that the first is faster. */
typedef struct {
    Estimate ratio;
    Basis basis;
    double ratio_of_medians; /* what the ratio would be by medians alone */
    Verdict verdict;
    guint rounds; /* in which both were timed */
    bool decided; /* the verdict is precise enough that no more rounds are needed */
    /* The rounds were too few for the sign test, so the interval is that of
     * estimate_large_difference. */
    bool early;
} Speedup;

/* One contestant of one run in one case. */
typedef struct ContestantResult {
    const RunInfo *run;
    const char *name, *note, *input_hash, *checked, *original_name, *hottest, *hottest_lines;
    const char *label;    /* what people read: its plain name as a side of a question, or `name` */
    const char *drawback; /* what it does that may cost time, in the suite's words; may be empty */
    const char *outcome;  /* how it ended, more exactly than `status`; "" in older files */
    const char *build;    /* that of its case */
    const char *picked;   /* for `fastest`, the variant that it stands for */
    Role role;
    Status status;
    bool sequential;       /* its rounds went on until a verdict */
    double prior;          /* as in statistics.h */
    bool timed_apart;      /* another tool timed it by itself, so its rounds pair with no others */
    double joint_cases;    /* that share one FAMILY_ERROR with its case; at least 1 */
    double margin;         /* in percent; NAN if nothing may be called the same */
    double budget_seconds; /* a longer solve was a timeout; NAN in older files */
    double cells, steps, inputs;
    double seconds;   /* that the case had taken by this contestant's last round */
    Sample highest;   /* the highest value that each figure had in any round */
    double cpu_share; /* the mean over the rounds that have one, which `shares` counts */
    guint shares;
    GArray *times; /* of RoundTime, by round */

    /* Set by results_compare if the same code fails on another workload. The note then says so. */
    bool fails_elsewhere;

    /* Filled in by case_compare. */
    bool timed;
    bool unpaired;                         /* it is from another run than the case's baseline */
    double median_ns, mean_ns, slowest_ns; /* over all of its rounds */
    /* The time that goes with its speed-up. That is its median, unless case_compare has adjusted
     * it for the rounds that it missed, or has taken the mean for its rare slow runs. */
    Estimate time;
    /* The chance that one of its intervals misses the truth: FAMILY_ERROR, divided among the
     * comparisons of its run and among its joint cases. */
    double error;
    const struct ContestantResult *baseline; /* of its own run; or NULL */
    const struct ContestantResult *original; /* of a twin or a rung, if that is there */
    Speedup own_speedup;                     /* over `baseline` */
    Speedup speedup;                         /* over the case's baseline */
    /* For a twin from another build, this is the speed-up of its original over it. The original has
     * the same value, taken from its first such twin. */
    Speedup change;
    /* For a rung of a ladder, the nearest below with a time, and the speed-up over that. */
    const struct ContestantResult *before;
    Speedup step;
} ContestantResult;

/* From LEAD_CLEAR on, each kind claims less than the one before. The leader is compared with each
 * of its rivals, and the case gets the weakest of those claims. */
typedef enum {
    LEAD_NO_TIME,
    LEAD_NO_RIVAL,
    LEAD_CLEAR,          /* the leader is shown to be faster than every rival */
    LEAD_TIE,            /* each rival that it does not beat is shown to be the same */
    LEAD_UNCLEAR,        /* some rival is shown to be neither slower nor the same */
    LEAD_TOO_FEW_ROUNDS, /* the comparison with some rival has no interval */
    LEAD_UNPAIRED,       /* the leader only has the shortest time, since all were timed apart */
    LEAD_KIND_COUNT,
} LeadKind;

enum { MOST_AHEAD = 8 };

/* Who is ahead in a case, as far as the intervals show. */
typedef struct {
    LeadKind kind;
    const ContestantResult *ahead[MOST_AHEAD]; /* the quickest, and all it is not shown to beat */
    guint ahead_count;
    const ContestantResult *runner_up;
    Speedup margin; /* of the quickest over the runner-up */
} Lead;

typedef struct Consensus Consensus; /* in consensus.h */

/* The contestants of one workload, timer and phase, with the same settings. */
typedef struct {
    const char *problem, *workload, *series, *question, *description;
    Timer timer;
    Phase phase;
    const char *folder; /* of its problem, as the run was given it; may be empty */
    const char *named_baseline;
    const char *build; /* the value of `compiler` that built its contestants; may be empty */
    double cells, steps, size, input_bytes;
    const char *unit;         /* of the size, such as "bytes"; may be empty */
    Settings settings;        /* by name */
    const char *settings_key; /* all the settings as one text, to compare them by */
    GPtrArray *contestants;   /* after case_compare, fastest first, and floors last */

    /* Filled in by case_compare. */
    const char *wanted_baseline;      /* another stands in if this one has no time; may be NULL */
    const ContestantResult *baseline; /* NULL if the case has no times at all */
    guint split_rounds;

    /* Filled in by results_compare. */
    Lead lead; /* in the run of its baseline */
    const Consensus *consensus;
} CaseResult;

/* The names of a problem's variants, its baseline first; NULL past the last. They settle what a
 * file leaves open: a baseline that it does not name, and the order of colours. */
typedef const char *KnownVariant(const char *problem, size_t index);

typedef struct {
    KnownVariant *known;
    GPtrArray *cases, *runs;
    GPtrArray *left_out; /* the cases that results_compare took from `cases` */
    GPtrArray *consensuses;
    double margin; /* if above 0, it replaces the margin of the rows added from now on */
    GStringChunk *texts;
    GHashTable *index;
} Results;

Results *results_new(KnownVariant *known);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* `context` is the Results. This signature lets rows_read call it for each row. */
void results_add_row(void *context, const Row *row);
bool results_add_file(Results *results, const char *path, GError **error);

/* The case and the contestant that this row belongs to, or NULL if no such row has been added. */
CaseResult *results_find_case(Results *results, const Row *row);
ContestantResult *results_find_contestant(Results *results, const Row *row);

/* A new string, such as "kernel timer, phase steps". */
char *case_describe_timing(const CaseResult *case_result);

static inline CaseResult *results_case(const Results *results, guint index) {
    return g_ptr_array_index(results->cases, index);
}

static inline ContestantResult *case_contestant(const CaseResult *case_result, guint index) {
    return g_ptr_array_index(case_result->contestants, index);
}

/* A generator may have a parameter called `compiler` too. Its cases then have no `build`. */
static inline bool case_setting_is_build(const CaseResult *case_result, const char *name) {
    return *case_result->build != '\0' && strcmp(name, "compiler") == 0;
}

static inline RoundTime *contestant_round(const ContestantResult *contestant, guint index) {
    return &g_array_index(contestant->times, RoundTime, index);
}

static inline double contestant_last_round(const ContestantResult *contestant) {
    return contestant_round(contestant, contestant->times->len - 1)->round;
}

static inline double contestant_peak_bytes(const ContestantResult *contestant) {
    return contestant->highest.figures[FIGURE_PEAK_BYTES];
}

static inline double contestant_instructions(const ContestantResult *contestant) {
    return contestant->highest.figures[FIGURE_INSTRUCTIONS];
}

static inline bool contestant_has_counts(const ContestantResult *contestant) {
    return contestant->timed && contestant_instructions(contestant) >= 0;
}

/* Its status for people. A results file counts as a crash also what does not compile or runs out of
 * memory, and names that in the outcome. */
static inline const char *contestant_status_name(const ContestantResult *contestant) {
    return contestant->status == STATUS_CRASH && *contestant->outcome != '\0'
               ? contestant->outcome
               : status_names[contestant->status];
}

/* A yardstick is there to be compared with, and cannot win: a control, a floor, or a variant from
 * another build. */
static inline bool contestant_is_yardstick(const ContestantResult *contestant) {
    return contestant->role == ROLE_CONTROL || contestant->role == ROLE_FLOOR ||
           contestant->role == ROLE_AGAINST;
}

/* Whether tables and charts give the contestant a row. A control usually gets none, because the
 * finding on noise reports it. It does get one if it is the baseline, if its original is missing,
 * or if it has failed where its original has not. */
static inline bool contestant_is_listed(const ContestantResult *contestant) {
    if (contestant->role != ROLE_CONTROL || contestant == contestant->baseline) {
        return true;
    }
    return contestant->original == NULL || (contestant->original->timed && !contestant->timed);
}

static inline bool case_counts_bytes(const CaseResult *case_result) {
    return strcmp(case_result->unit, "bytes") == 0;
}

/* NAN unless the case's size counts bytes, or the contestant says how many it processes. */
static inline double contestant_bytes_per_second(const CaseResult *case_result,
                                                 const ContestantResult *contestant) {
    const bool is_by_size = case_counts_bytes(case_result) && contestant->role != ROLE_FLOOR;
    const double processed = contestant->highest.figures[FIGURE_PROCESSED_BYTES];
    return 1e9 * (is_by_size ? case_result->size : processed) / contestant->time.middle;
}

static inline double contestant_items_per_second(const ContestantResult *contestant) {
    return 1e9 * contestant->highest.figures[FIGURE_PROCESSED_ITEMS] / contestant->time.middle;
}

/* Whether it stands for a program that does not have the case's benchmark. */
static inline bool contestant_is_absent(const ContestantResult *contestant) {
    return contestant->status == STATUS_DECLINED &&
           strcmp(contestant->note, NOTE_NO_SUCH_BENCHMARK) == 0;
}

/* Whether no round pairs it with its case's baseline. */
static inline bool contestant_lacks_pairs(const ContestantResult *contestant) {
    return contestant->unpaired || contestant->timed_apart;
}

static inline bool case_is_of_benchmarks(const CaseResult *case_result) {
    return case_contestant(case_result, 0)->role == ROLE_BENCHMARK;
}

/* Whether all of its contestants are a user's whole programs or commands. */
bool case_is_of_programs(const CaseResult *case_result);

/* Its CPU time, on the scale of its `time`. NAN if no round has one, as for a stage. */
double contestant_cpu_ns(const ContestantResult *contestant);

/* Whether the contestant can win among those of its own run. */
static inline bool contestant_is_fit(const ContestantResult *contestant) {
    return contestant->timed && !contestant->fails_elsewhere &&
           !contestant_is_yardstick(contestant);
}

/* Whether it can win its case. */
static inline bool contestant_competes(const ContestantResult *contestant) {
    return contestant_is_fit(contestant) && !contestant->unpaired;
}
