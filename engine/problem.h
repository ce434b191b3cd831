/* What a problem is: its input, its limits, its generators. The lab learns all that it knows of
 * a problem from this descriptor. */
#pragma once

#include "engine/edit.h"
#include "engine/random.h"
#include "engine/reader.h"
#include "engine/snapshot.h"
#include "engine/writer.h"
#include "gridlab.h"
#define GRIDLAB_SOLVER_TYPES_ONLY
#include "gridlab_solver.h"

typedef struct Problem Problem;

/* The first member of each problem's own instance. */
typedef struct gridlab_instance {
    const Problem *problem;
    uint32_t size;  /* the N of the first line */
    uint32_t steps; /* the K or Q of the first line */
    uint64_t cells;
} Instance;

/* The values that a number of the first line may take. */
typedef struct {
    uint32_t lab_min, judge_min, judge_max, lab_max;
} Limits;

/* A number, from 0 up, that changes the inputs of some of a problem's families. */
typedef struct {
    const char *name;
    const char *summary;
    bool is_whole;
    uint32_t (*most)(uint32_t size);

    /* Optional, for people who do not know the parameter: `describe` writes a value as in "16×16",
     * and `noun` follows that, as in "blocks". Without `describe` the number stays as it is. */
    const char *noun;
    void (*describe)(double value, char *text, size_t size);
} FamilyParameter;

enum { MOST_FAMILY_PARAMETERS = 8 };

/* In the order of the problem's `parameters`. Where none is given, the family chooses. */
typedef struct {
    bool is_given[MOST_FAMILY_PARAMETERS];
    double values[MOST_FAMILY_PARAMETERS];
} FamilySettings;

static inline double setting_or(const FamilySettings *settings, size_t index, double usual) {
    return settings->is_given[index] ? settings->values[index] : usual;
}

typedef struct {
    const char *name;
    const char *stresses;
    uint32_t default_steps;
    /* The size and steps are inside the lab limits. Returns NULL when memory runs out. */
    Instance *(*generate)(uint32_t size, uint32_t steps, Random *random);
    const char *description; /* of its inputs, for a sentence such as "it wins on solid ice" */
    /* A family with parameters has these two in place of `generate`. */
    Instance *(*generate_with)(uint32_t size, uint32_t steps, const FamilySettings *settings,
                               Random *random);
    bool takes[MOST_FAMILY_PARAMETERS];
} Family;

/* How large a random test input is. All but SAMPLE_LAB stay inside the judge's limits. */
typedef enum {
    SAMPLE_TINY,  /* small enough to work out by hand */
    SAMPLE_SMALL, /* a few dozen cells and steps */
    SAMPLE_JUDGE, /* anything that the judge allows */
    SAMPLE_LAB,   /* the lab's values, at sizes around the vector widths; quick for a baseline */
} SampleScale;

typedef enum {
    METRIC_FINAL, /* the answer's first number */
    METRIC_SUM,   /* that number before each step, summed */
    METRIC_DROP,  /* that number at the start, less the same at the end */
    METRIC_PEAK,  /* the highest reading of a gauge; see Variant.raise_peak */
} MetricKind;

/* A count that `hunt` can maximize. */
typedef struct {
    const char *name;
    const char *summary;
    MetricKind kind;
    uint32_t gauge; /* for METRIC_PEAK */
} Metric;

/* A time limit that the statement gives to one language, as `--language` names it. */
typedef struct {
    const char *language;
    uint32_t milliseconds;
} StatedLimit;

/* Room for any problem's struct of gridlab_solver.h. */
typedef union {
    max_align_t alignment;
    uint8_t bytes[128];
} SolverInput;

struct Problem {
    const char *name;
    const char *title;
    const char *step_name;
    uint32_t judge_milliseconds;
    uint32_t judge_megabytes;
    Limits size;
    Limits steps;

    /* Returns NULL after a failure, which the reader holds. */
    Instance *(*read)(Reader *reader);
    void (*write)(const Instance *instance, Writer *writer);
    void (*destroy)(Instance *instance);

    /* `solve` and `bench` need nothing below. docs/contributing.md says what needs each. */

    const StatedLimit *stated_limits; /* ends with a NULL language */
    uint32_t size_multiple;
    bool ends_by_itself;       /* `steps` is then a threshold, and the answer is the steps played */
    const char *const *stages; /* of a step; ends with NULL */
    const Family *families;    /* ends with a NULL name */
    const Metric *metrics;     /* ends with a NULL name */

    const FamilyParameter *parameters; /* ends with a NULL name */

    const struct Drawing *drawing; /* see picture.h */

    /* Without it, only the first line counts. */
    bool (*within_judge)(const Instance *instance);
    /* Returns NULL when memory runs out. */
    Instance *(*sample)(SampleScale scale, Random *random);
    /* Returns NULL when memory runs out. Only a copy may be mutated or shrunk. Without this, the
     * lab copies by writing and reading. */
    Instance *(*copy)(const Instance *instance);
    /* One small random change to a fresh copy. It keeps the shape, and the judge's limits. */
    void (*mutate)(Instance *copy, Random *random);
    /* Makes simplification number `edit`, counting from 0, the boldest. The result is strictly
     * simpler, and stays inside the judge's limits. */
    Edit (*shrink)(Instance *copy, uint32_t edit);
    void (*print)(const Instance *instance, const Snapshot *snapshot, FILE *file);
    /* Fills in the problem's struct of gridlab_solver.h. Returns how many numbers an answer has. */
    uint32_t (*solver_input)(const Instance *instance, void *input);
    /* Returns a note if an outside program may give `actual` in place of `expected`. */
    const char *(*also_accepts)(const gridlab_answer *expected, const gridlab_answer *actual);
};

/* NULL past the last one. */
const Problem *problem_at(size_t index);

/* These return NULL for an unknown name, and list the valid ones in `error`. */
const Problem *problem_find(const char *name, gridlab_error *error);
const Family *problem_family(const Problem *problem, const char *name, gridlab_error *error);
const Metric *problem_metric(const Problem *problem, const char *name, gridlab_error *error);

/* Whether a step has a stage of this name. If not, they are added to the choices in `error`. */
bool problem_has_stage(const Problem *problem, const char *name, gridlab_error *error);

/* Whether gridlab_generate would accept these numbers. */
gridlab_status problem_check_shape(const Problem *problem, int64_t size, int64_t steps,
                                   gridlab_error *error);

/* NULL past the last one. */
const FamilyParameter *problem_parameter_at(const Problem *problem, size_t index);

/* Checks a value for a family at a valid size, and stores it in `settings`. */
gridlab_status family_set(const Problem *problem, const Family *family, int64_t size,
                          gridlab_setting setting, FamilySettings *settings, gridlab_error *error);

/* With the family's own choice of every parameter. Returns NULL when memory runs out. */
Instance *family_generate(const Family *family, uint32_t size, uint32_t steps, Random *random);

/* Whether the first line is inside the judge's limits. */
bool instance_shape_within_judge(const Instance *instance);

bool instance_within_judge(const Instance *instance);

bool answer_equal(const gridlab_answer *a, const gridlab_answer *b);
