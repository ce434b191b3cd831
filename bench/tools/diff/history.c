#include "bench/tools/diff/history.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/compile/checkout.h"
#include "bench/core/compile/git.h"
#include "bench/core/subject/command_line.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/lab/measure/inputs.h"
#include "bench/tools/diff/entrants.h"

/* The two ends and MOST_FIRST_CHOICES commits are built first. That leaves nine of MOST_BUILDS,
 * which is enough to halve a range of 256 down to one commit. */
enum { MOST_BUILDS = 20, MOST_FIRST_CHOICES = 9, FIRST_PARTS = 4, TITLE_WIDTH = 44 };

typedef enum {
    POINT_SKIPPED,
    POINT_UNCHANGED, /* it builds the same as the one before */
    POINT_BROKEN,
    POINT_TOO_SLOW,
    POINT_FIT,
} PointState;

typedef struct {
    PointState state;
    Subject *subject; /* NULL for the first two states */
    /* How much its speed differs from that of the last fit commit before it, as the absolute
     * logarithm of the speed-up. It is 0 if no difference is shown. */
    double change;
} HistoryPoint;

/* Two commits that were built and are not broken, with no other such commit between them. */
typedef struct {
    guint older, newer;
    double change;
} Gap;

struct History {
    const Task *task;
    const char *file;
    Opening opening;
    GArray *commits;      /* of Commit */
    HistoryPoint *points; /* one for each */
    guint builds, most_builds;
    bool follows_file;    /* every commit that changed the file itself is built */
    double halved_change; /* of the gap that is being halved; INFINITY before the first */
    bool has_raced;
};

static const Commit *commit_at(const History *history, guint index) {
    return &g_array_index(history->commits, Commit, index);
}

guint history_length(const History *history) {
    return history->commits->len;
}

static PointState state_of(Status status) {
    return status == STATUS_TIMEOUT ? POINT_TOO_SLOW : POINT_BROKEN;
}

static bool build_commit(History *history, guint index, GError **error) {
    const Commit *commit = commit_at(history, index);
    Opening opening = history->opening;
    opening.revision = commit->hash;
    Subject *subject = task_open_subject(history->task, history->file, opening, error);
    if (subject == NULL) {
        return false;
    }
    g_autofree char *title = format_printable(commit->title, false);
    g_free(subject->name);
    g_autofree char *shortened = format_shortened(title, TITLE_WIDTH);
    subject->name = format_name(shortened);
    history->points[index].subject = subject;
    history->builds++;
    return true;
}

static bool check_commit(HistoryPoint *point, GError **error) {
    if (!entrant_check(point->subject, error)) {
        return false;
    }
    const Outcome *unfit = &point->subject->unfit;
    point->state = outcome_ok(unfit) ? POINT_FIT : state_of(outcome_status(unfit->kind));
    return true;
}

static bool try_commit(History *history, guint index, GError **error) {
    return build_commit(history, index, error) && check_commit(&history->points[index], error);
}

/* Whether two commits give the same program. The fingerprint shows that only for C and C++ that
 * gridlab compiles, where it covers all that goes into the build. */
static bool builds_the_same(const Subject *first, const Subject *second) {
    return first != NULL && first->compiler != NULL && second->compiler != NULL &&
           second->compiler_messages == NULL &&
           g_strcmp0(first->fingerprint, second->fingerprint) == 0;
}

static bool try_all(History *history, GError **error) {
    const Subject *previous = NULL;
    for (guint i = 0; i < history_length(history); i++) {
        HistoryPoint *point = &history->points[i];
        if (!build_commit(history, i, error)) {
            return false;
        }
        if (builds_the_same(previous, point->subject)) {
            g_clear_pointer(&point->subject, subject_unref);
            point->state = POINT_UNCHANGED;
        } else if (check_commit(point, error)) {
            previous = point->subject;
        } else {
            return false;
        }
    }
    return true;
}

/* Builds the two ends of the range, and the commits that changed the file. If there are none or too
 * many of those, it builds commits at even distances instead. */
static bool try_first_choices(History *history, GError **error) {
    const guint last = history_length(history) - 1;
    guint changes = 0;
    for (guint i = 1; i < last; i++) {
        if (commit_at(history, i)->changes_file) {
            changes++;
        }
    }
    history->follows_file = changes > 0 && changes <= MOST_FIRST_CHOICES;
    const guint step = (last + FIRST_PARTS - 1) / FIRST_PARTS;
    for (guint i = 0; i <= last; i++) {
        const bool is_chosen =
            history->follows_file ? commit_at(history, i)->changes_file : i % step == 0;
        if ((is_chosen || i == 0 || i == last) && !try_commit(history, i, error)) {
            return false;
        }
    }
    history->most_builds = MAX(MOST_BUILDS, history->builds + 1 + g_bit_storage(last));
    return true;
}

static GArray *list_commits(const char *file, const char *range, bool is_made, GError **error) {
    g_autofree char *folder = is_made ? g_strdup(".") : g_path_get_dirname(file);
    g_auto(Checkout) checkout = {0};
    if (!checkout_find(&checkout, folder, is_made ? "the working folder" : file, error)) {
        return NULL;
    }
    g_autofree char *relative = is_made ? NULL : checkout_relative_path(&checkout, file);
    g_autoptr(GArray) commits = git_history(checkout.repository, range, relative, error);
    if (commits != NULL && commits->len < 2) {
        failure(error, EXIT_USAGE, "--history needs at least 2 commits, and %s has %u", range,
                commits->len);
        return NULL;
    }
    return g_steal_pointer(&commits);
}

/* A commit that is unfit is only marked, unless that leaves nothing to time. */
static bool check_some_fit(const History *history, const char *range, GError **error) {
    const Subject *latest = NULL;
    guint differing = 0;
    bool any_fit = false;
    for (guint i = 0; i < history_length(history); i++) {
        const HistoryPoint *point = &history->points[i];
        if (point->subject != NULL) {
            latest = point->subject;
            differing++;
            any_fit |= point->state == POINT_FIT;
        }
    }
    if (latest != NULL && !any_fit) {
        return failure(
            error, EXIT_USAGE, "no commit of %s can be timed. At %s:\n%s", range, latest->name,
            latest->compiler_messages != NULL ? latest->compiler_messages : latest->unfit.detail);
    }
    return differing >= 2 || failure(error, EXIT_USAGE, "no commit of %s changes what %s builds",
                                     range, history->file);
}

History *history_open(const Task *task, const char *file, const char *range, Opening opening,
                      bool builds_all, GError **error) {
    g_autofree char *path = command_line_file(task_file_of(task, file));
    GArray *commits = list_commits(path, range, opening.make != NULL, error);
    if (commits == NULL) {
        return NULL;
    }
    History *history = g_new(History, 1);
    *history = (History){.task = task,
                         .file = file,
                         .opening = opening,
                         .commits = commits,
                         .points = g_new0(HistoryPoint, commits->len),
                         .halved_change = INFINITY};
    const bool tried = builds_all || commits->len <= MOST_BUILDS
                           ? try_all(history, error)
                           : try_first_choices(history, error);
    if (!tried || !check_some_fit(history, range, error)) {
        history_free(history);
        return NULL;
    }
    return history;
}

void history_free(History *history) {
    for (guint i = 0; i < history_length(history); i++) {
        g_clear_pointer(&history->points[i].subject, subject_unref);
    }
    g_free(history->points);
    g_array_unref(history->commits);
    g_free(history);
}

static guint count_skipped(const History *history, guint first, guint end) {
    guint count = 0;
    for (guint i = first; i < end; i++) {
        if (history->points[i].state == POINT_SKIPPED) {
            count++;
        }
    }
    return count;
}

static double change_between(const HistoryPoint *older, const HistoryPoint *newer) {
    if (older->state != newer->state) {
        return INFINITY;
    }
    return newer->state == POINT_FIT ? newer->change : 0;
}

/* The gap with the largest change, among those that have a commit left to build. Its change is 0 if
 * there is no such gap. */
static Gap find_largest_change(const History *history) {
    Gap largest = {0};
    const HistoryPoint *older = NULL;
    for (guint i = 0; i < history_length(history); i++) {
        const HistoryPoint *point = &history->points[i];
        if (point->state != POINT_FIT && point->state != POINT_TOO_SLOW) {
            continue;
        }
        if (older != NULL) {
            const Gap gap = {(guint)(older - history->points), i, change_between(older, point)};
            if (gap.change > largest.change && count_skipped(history, gap.older, i) > 0) {
                largest = gap;
            }
        }
        older = point;
    }
    return largest;
}

/* Chooses the next commit to build. If the gap ends in a change to the file, that commit is the
 * likely cause, and building its parent would show it. Otherwise it takes the middle one of those
 * that are not built yet, and so steps around broken ones. */
static guint choose_within(const History *history, Gap gap) {
    if (history->follows_file && commit_at(history, gap.newer)->changes_file &&
        history->points[gap.newer - 1].state == POINT_SKIPPED) {
        return gap.newer - 1;
    }
    guint left = (count_skipped(history, gap.older, gap.newer) + 1) / 2;
    guint index = gap.older;
    while (left > 0) {
        index++;
        if (history->points[index].state == POINT_SKIPPED) {
            left--;
        }
    }
    return index;
}

static void add_fit(const History *history, guint first, guint last, GPtrArray *subjects) {
    for (guint i = first; i <= last; i++) {
        if (history->points[i].state == POINT_FIT) {
            g_ptr_array_add(subjects, subject_ref(history->points[i].subject));
        }
    }
}

bool history_narrow(History *history, GPtrArray *subjects, GError **error) {
    const guint length = history_length(history);
    if (!history->has_raced && count_skipped(history, 0, length) > 0) {
        history->has_raced = true;
        add_fit(history, 0, length - 1, subjects);
        return true;
    }
    while (history->builds < history->most_builds) {
        const Gap gap = find_largest_change(history);
        if (gap.change == 0) {
            break;
        }
        const guint chosen = choose_within(history, gap);
        if (!try_commit(history, chosen, error)) {
            return false;
        }
        if (history->points[chosen].state == POINT_FIT) {
            history->halved_change = gap.change;
            add_fit(history, gap.older, gap.newer, subjects);
            break;
        }
    }
    return true;
}

static guint index_of(const History *history, const char *name) {
    guint index = 0;
    for (; index < history_length(history); index++) {
        const Subject *subject = history->points[index].subject;
        if (subject != NULL && strcmp(subject->name, name) == 0) {
            break;
        }
    }
    return index;
}

/* The size of a step, or 0 if none is shown. The gap that is being halved was shown to have a
 * change, so one of its halves has it. A half with most of that change therefore counts even if its
 * own race was inconclusive. */
static double change_shown(const History *history, const Speedup *step) {
    const double change = fabs(log(step->ratio.middle));
    const bool is_likely =
        step->verdict == VERDICT_INCONCLUSIVE && change >= history->halved_change / 2;
    return verdict_differs(step->verdict) || is_likely ? change : 0;
}

/* Of several inputs, the one with the largest change counts. A commit that only lacks or fails one
 * benchmark is still fit for the others. */
void history_learn(History *history, const Results *results) {
    for (guint i = 0; i < results->cases->len; i++) {
        const CaseResult *case_result = results_case(results, i);
        for (guint j = 0; j < case_result->contestants->len; j++) {
            const ContestantResult *rung = case_contestant(case_result, j);
            const guint index = index_of(history, rung->name);
            if (index == history_length(history)) {
                continue;
            }
            HistoryPoint *point = &history->points[index];
            if (!rung->timed && (rung->role != ROLE_BENCHMARK || rung->status == STATUS_TIMEOUT)) {
                point->state = state_of(rung->status);
            } else if (rung->original != NULL) {
                const double on_earlier_inputs = i > 0 ? point->change : 0;
                point->change = fmax(on_earlier_inputs, change_shown(history, &rung->step));
            }
        }
    }
}

void history_add_built(const History *history, GPtrArray *subjects) {
    for (guint i = 0; i < history_length(history); i++) {
        if (history->points[i].subject != NULL) {
            g_ptr_array_add(subjects, subject_ref(history->points[i].subject));
        }
    }
}

const char *history_title(const History *history, guint index) {
    return commit_at(history, index)->title;
}

bool history_output_changed(const ContestantResult *rung) {
    return rung->before != NULL && strcmp(rung->note, NOTE_OUTPUT_CHANGED) == 0;
}

const char *history_why_not_raced(const History *history, guint index,
                                  const CaseResult *case_result) {
    const HistoryPoint *point = &history->points[index];
    if (point->subject == NULL) {
        return point->state == POINT_SKIPPED ? "not built" : "no change to the build";
    }
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *rung = case_contestant(case_result, i);
        if (!rung->timed && strcmp(rung->name, point->subject->name) == 0) {
            return contestant_is_absent(rung) ? rung->note : contestant_status_name(rung);
        }
    }
    return NULL;
}

guint history_count_skipped(const History *history, const char *older, const char *newer) {
    return count_skipped(history, older != NULL ? index_of(history, older) : 0,
                         newer != NULL ? index_of(history, newer) : history_length(history));
}
