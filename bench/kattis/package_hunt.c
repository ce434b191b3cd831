#include "bench/kattis/package_hunt.h"

#include <inttypes.h>
#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/sorting.h"
#include "bench/kattis/case_rule.h"
#include "bench/kattis/package_inputs.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/verification.h"

/* A hunt starts from the STARTS slowest cases. Each later try changes the best input so far in
 * FROM_BEST_PERCENT of tries, and else some slow case. Every try has a new seed, and CHANGE_PERCENT
 * of them also change one number. That number is borrowed from another case in BORROW_PERCENT of
 * the changes. Otherwise it moves by one, in STEP_PERCENT of them, or is scaled up or down. */
enum { STARTS = 4, FROM_BEST_PERCENT = 60, CHANGE_PERCENT = 60, BORROW_PERCENT = 35 };
enum { STEP_PERCENT = 20, LARGEST_SCALE_PERCENT = 400 };

typedef struct {
    InputSearch search;
    const Task *task;
    GPtrArray *cases;   /* of TestCase, the slowest first */
    GPtrArray *origins; /* those of them whose commands can be changed */
    bool may_change_numbers;
} PackageSearch;

/* The origin of a test that is none of the package's cases. */
typedef struct {
    GStrv pattern; /* its command, with SEED_WORD for the seed */
    char *line;    /* the same with the seed, as one text */
} ChangedCommand;

static void free_changed_command(gpointer item) {
    ChangedCommand *changed = item;
    g_strfreev(changed->pattern);
    g_free(changed->line);
    g_free(changed);
}

static bool is_number(const char *word) {
    return pattern_found("^-?\\d{1,15}(\\.\\d+)?$", word);
}

/* A copy of the command in which a seed that is written as a number, as in `--seed 7`, has become
 * SEED_WORD, so that the hunt varies it too. */
static GStrv open_seeds(char *const *command) {
    GStrv words = g_strdupv((char **)command);
    for (char **word = words + 1; *word != NULL; word++) {
        if (g_str_has_suffix(word[-1], "-seed") && is_number(*word)) {
            g_free(*word);
            *word = g_strdup(SEED_WORD);
        }
    }
    return words;
}

static bool takes_seed(char *const *command) {
    g_autofree char *text = g_strjoinv(" ", (char **)command);
    return strstr(text, SEED_WORD) != NULL;
}

/* Of guint: the places of the arguments that the hunt may change. */
static GArray *list_numbers(const PackageSearch *hunt, char *const *command) {
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint place = 1; hunt->may_change_numbers && command[place] != NULL; place++) {
        if (is_number(command[place])) {
            g_array_append_val(places, place);
        }
    }
    return places;
}

/* `command` may be NULL. */
static bool can_change(const PackageSearch *hunt, char *const *command) {
    if (command == NULL) {
        return false;
    }
    g_auto(GStrv) opened = open_seeds(command);
    g_autoptr(GArray) numbers = list_numbers(hunt, opened);
    return takes_seed(opened) || numbers->len > 0;
}

static gint slowest_first(gconstpointer one, gconstpointer other, gpointer result) {
    return smaller_first(submission_trial(result, *(const guint *)other)->time.seconds,
                         submission_trial(result, *(const guint *)one)->time.seconds);
}

static void rank_cases(PackageSearch *hunt, const Verification *verification,
                       const SubmissionResult *result) {
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < result->trials->len; i++) {
        g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, slowest_first, (gpointer)result);
    hunt->cases = g_ptr_array_new();
    hunt->origins = g_ptr_array_new();
    for (guint i = 0; i < order->len; i++) {
        const TestCase *test_case =
            input_case(verification_test(verification, g_array_index(order, guint, i))->input);
        g_ptr_array_add(hunt->cases, (gpointer)test_case);
        if (can_change(hunt, test_case->command)) {
            g_ptr_array_add(hunt->origins, (gpointer)test_case);
        }
    }
}

/* Runs the subject on every case, to rank them. */
static bool prepare(InputSearch *search, const Subject *subject, GError **error) {
    PackageSearch *hunt = (PackageSearch *)search;
    const Task *task = hunt->task;
    g_auto(Verification) verification = verification_new(task);
    verification.limit = task->limits.seconds / package_of(task)->time.too_slow_factor;
    const SubmissionResult *result =
        verification_add_subject(&verification, subject, EXPECT_ACCEPTED);
    if (!verification_run(&verification, error)) {
        return false;
    }
    hunt->may_change_numbers = verification.tests.validators > 0;
    rank_cases(hunt, &verification, result);
    if (submission_slowest(result)->is_cut_off) {
        return true; /* the hunt ends on that case */
    }
    if (!hunt->may_change_numbers) {
        say("no validator can run here, so only the seeds are changed, and no input is validated");
    }
    return hunt->origins->len > 0 ||
           failure(error, EXIT_USAGE, "no case of %s has a generator with a seed%s to change",
                   task->given, hunt->may_change_numbers ? " or a number" : "");
}

static bool add_starts(InputSearch *search, guint most G_GNUC_UNUSED, Random *random G_GNUC_UNUSED,
                       GPtrArray *batch, GError **error) {
    const PackageSearch *hunt = (PackageSearch *)search;
    bool going = true;
    for (guint i = 0; going && i < MIN(hunt->cases->len, STARTS); i++) {
        const TestCase *test_case = g_ptr_array_index(hunt->cases, i);
        going = search_add(batch, package_case_input(hunt->task, test_case, error), NULL, NULL);
    }
    return going;
}

/* The number that a random other case gives the same argument of the same generator; or NULL. Those
 * numbers are worth trying, since a package's authors tend to choose the extremes of its limits. */
static const char *borrow_number(const PackageSearch *hunt, char *const *command, guint place,
                                 Random *random) {
    const TestCase *other =
        g_ptr_array_index(hunt->origins, random_between(random, 0, hunt->origins->len - 1));
    const bool is_option = g_str_has_prefix(command[place - 1], "--");
    for (guint i = 1; strcmp(other->command[0], command[0]) == 0 && other->command[i] != NULL;
         i++) {
        const bool is_same_place =
            is_option ? strcmp(other->command[i - 1], command[place - 1]) == 0 : i == place;
        if (is_same_place && is_number(other->command[i])) {
            return other->command[i];
        }
    }
    return NULL;
}

static char *changed_number(const PackageSearch *hunt, char *const *command, guint place,
                            Random *random) {
    const char *borrowed =
        random_percent(random, BORROW_PERCENT) ? borrow_number(hunt, command, place, random) : NULL;
    if (borrowed != NULL) {
        return g_strdup(borrowed);
    }
    const double value = g_ascii_strtod(command[place], NULL);
    const bool rises = random_percent(random, 50);
    const double factor = random_skewed(random, 101, LARGEST_SCALE_PERCENT) / 100.0;
    const double scaled = rises ? value * factor : value / factor;
    if (strchr(command[place], '.') != NULL) {
        return g_strdup_printf("%f", scaled);
    }
    const bool steps = round(scaled) == value || random_percent(random, STEP_PERCENT);
    const double stepped = rises ? value + 1 : value - 1;
    return g_strdup_printf("%" PRId64, (int64_t)(steps ? stepped : round(scaled)));
}

static GStrv changed_command(const PackageSearch *hunt, char *const *origin, Random *random) {
    GStrv command = open_seeds(origin);
    g_autoptr(GArray) numbers = list_numbers(hunt, command);
    if (numbers->len > 0 && (!takes_seed(command) || random_percent(random, CHANGE_PERCENT))) {
        const guint place =
            g_array_index(numbers, guint, random_between(random, 0, numbers->len - 1));
        char *number = changed_number(hunt, command, place, random);
        g_free(command[place]);
        command[place] = number;
    }
    return command;
}

static bool add_change(InputSearch *search, const Test *best, Random *random, GPtrArray *batch,
                       GError **error) {
    const PackageSearch *hunt = (PackageSearch *)search;
    const ChangedCommand *earlier = best->origin;
    const TestCase *test_case = input_case(best->input);
    char *const *origin = earlier != NULL ? earlier->pattern : test_case->command;
    if (hunt->origins->len == 0) {
        return true;
    }
    if (!can_change(hunt, origin) || !random_percent(random, FROM_BEST_PERCENT)) {
        test_case =
            g_ptr_array_index(hunt->origins, random_skewed(random, 0, hunt->origins->len - 1));
        origin = test_case->command;
    }
    g_auto(GStrv) pattern = changed_command(hunt, origin, random);
    g_auto(GStrv) command = command_with_seed(pattern, random_between(random, 1, INT32_MAX));
    const InputOrder order = {
        .command = command, .size = GRIDLAB_DEFAULT, .is_fleeting = true, .origin = test_case};
    g_autoptr(GError) cause = NULL;
    Input *input = task_generate(hunt->task, &order, &cause);
    if (input != NULL) {
        ChangedCommand *changed = g_new(ChangedCommand, 1);
        *changed = (ChangedCommand){g_steal_pointer(&pattern), command_join(command)};
        return search_add(batch, input, changed, free_changed_command);
    }
    /* The package has not promised that its generator takes those numbers, or that they give a
     * valid input. So such a try is dropped, and is no failure. */
    if (failure_status(cause) == EXIT_USAGE) {
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

/* The line for generators.yaml, to stand beside the case of that name. A new string. */
static char *line_for(const char *name, const ChangedCommand *changed) {
    const bool is_in_list = pattern_found("/\\d+(-[^/]*)?$", name);
    g_autoptr(GString) command = g_string_new(changed->line);
    if (!pattern_found("^\\w[\\w .,=+*/()-]*$", command->str)) {
        g_string_replace(command, "'", "''", 0);
        g_string_append_c(g_string_prepend_c(command, '\''), '\'');
    }
    return g_strconcat(is_in_list ? "- " : "", "hunted: ", command->str, NULL);
}

static void print_advice(const Test *best, const Outcome *outcome) {
    if (best->origin != NULL) {
        const char *name = input_case(best->input)->name;
        g_autofree char *line = line_for(name, best->origin);
        g_autofree char *beside = format_printable(name, false);
        g_autofree char *printable = format_printable(line, false);
        printf("Add this to generators.yaml, in the group of %s:\n%s\n", beside, printable);
    } else if (outcome_ok(outcome)) {
        puts("That is one of the package's cases: no input was shown to be slower.");
    }
}

static void free_search(InputSearch *search) {
    PackageSearch *hunt = (PackageSearch *)search;
    g_clear_pointer(&hunt->cases, g_ptr_array_unref);
    g_clear_pointer(&hunt->origins, g_ptr_array_unref);
    g_free(hunt);
}

InputSearch *package_search_new(const Task *task) {
    PackageSearch *hunt = g_new(PackageSearch, 1);
    *hunt = (PackageSearch){.search = {add_starts, add_change, free_search, prepare, print_advice},
                            .task = task};
    return &hunt->search;
}
