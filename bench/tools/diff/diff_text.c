#include "bench/tools/diff/diff_text.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/report/text/findings.h"
#include "bench/report/text/verdict_text.h"
#include "bench/tools/diff/benchmarks_text.h"

/* Appends how much faster or slower NEW is. A slowdown is given as the extra time, as in "takes 5%
 * longer", which is how people say it. */
static void append_amount(double least, double most, bool slower, const char *rival,
                          GString *text) {
    if (slower) {
        g_string_append(text, "takes ");
        append_range(format_number(100 / most - 100), format_number(100 / least - 100), "%", text);
        g_string_append_printf(text, " longer than %s", rival);
    } else {
        append_as_fast(least, most, rival, text);
    }
}

/* "NEW takes 5% longer than OLD", with no full stop. */
static void append_difference(const VerdictCounts *tally, Verdict verdict, Pair names,
                              GString *text) {
    const guint timeouts = verdict == VERDICT_SLOWER ? tally->timeouts : 0;
    const bool has_amount = tally->count[verdict] > timeouts;
    g_string_append_printf(text, "%s ", names.new->name);
    if (timeouts > 0) {
        g_string_append_printf(text, "runs out of time where %s does not", names.old->name);
    }
    if (timeouts > 0 && has_amount) {
        g_string_append(text, ", or ");
    }
    if (has_amount) {
        append_amount(tally->least[verdict], tally->most[verdict], verdict == VERDICT_SLOWER,
                      names.old->name, text);
    }
}

/* The verdict where no input is slower. */
static void append_gain(const VerdictCounts *tally, Pair names, GString *text) {
    const guint faster = tally->count[VERDICT_FASTER];
    const guint same = tally->count[VERDICT_SAME];
    if (tally->count[VERDICT_NONE] > 0 && tally->inputs == 1) {
        g_string_append(text, "no verdict: a side has no time.");
    } else if (tally->count[VERDICT_NONE] > 0) {
        g_string_append_printf(text, "no verdict: on %u of %u inputs, a side has no time.",
                               tally->count[VERDICT_NONE], tally->inputs);
    } else if (faster > 0 && same > 0) {
        g_string_append_printf(text, "mixed: %s is faster on %u of %u inputs, and the same on %u.",
                               names.new->name, faster, tally->inputs, same);
    } else if (faster > 0) {
        g_string_append(text, "faster: ");
        append_difference(tally, VERDICT_FASTER, names, text);
        g_string_append_c(text, '.');
    } else if (same == tally->inputs) {
        g_string_append_printf(text, "same: %s is within %g%% of %s.", names.new->name,
                               names.new->margin, names.old->name);
    } else {
        g_string_append_printf(text, "inconclusive: %s is not shown to differ from %s.",
                               names.new->name, names.old->name);
    }
}

static void append_slowdown(const VerdictCounts *tally, Pair names, GString *text) {
    const guint slower = tally->count[VERDICT_SLOWER];
    const guint faster = tally->count[VERDICT_FASTER];
    g_string_append(text, faster > 0 ? "mixed: " : "slower: ");
    append_difference(tally, VERDICT_SLOWER, names, text);
    if (slower < tally->inputs) {
        g_string_append_printf(text, " on %u of %u inputs", slower, tally->inputs);
    }
    if (faster > 0) {
        g_string_append_printf(text, ", and is faster on %u", faster);
    }
    g_string_append_c(text, '.');
}

/* A slowdown on any input leads the verdict. An input that stayed inconclusive does not contradict
 * a gain on another, but `same` is said only if it holds for every input. */
static void append_verdict(const GArray *pairs, GString *text) {
    const VerdictCounts tally = pairs_tally(pairs);
    if (tally.count[VERDICT_SLOWER] > 0) {
        append_slowdown(&tally, *pair_at(pairs, 0), text);
    } else {
        append_gain(&tally, *pair_at(pairs, 0), text);
    }
    if (tally.count[VERDICT_INCONCLUSIVE] > 0) {
        g_string_append_printf(text,
                               " The time ran out on %u of %u inputs. Raise --max-seconds or "
                               "--margin, or try a quieter machine.",
                               tally.count[VERDICT_INCONCLUSIVE], tally.inputs);
    }
}

static void append_inputs(const GArray *pairs, TextStyle style, GString *out) {
    g_autoptr(GString) verdict = g_string_new(NULL);
    append_verdict(pairs, verdict);
    text_paragraph(verdict->str, style, out);
    pairs_append_table(pairs, "input", style, out);
}

/* Whether both sides are commands that start the same executable, which then has one layout. */
static bool share_executable(const Subject *old, const Subject *new) {
    if (!subject_is_user_code(old) || !subject_is_user_code(new) || old->user->file != NULL ||
        !old->user->has_braces || !new->user->has_braces) {
        return false;
    }
    g_autofree char *of_old = subject_executable(old, 0);
    g_autofree char *of_new = subject_executable(new, 0);
    return g_strcmp0(of_old, of_new) == 0;
}

static void append_layout_remark(const Diff *diff, TextStyle style, GString *out) {
    const Case *first = plan_case(diff->race.plan, 0);
    if (share_executable(case_member(first, 0)->subject, case_member(first, 1)->subject)) {
        return;
    }
    for (guint i = 0; i < 2; i++) {
        const Contestant *side = case_member(first, i);
        if (subject_is_user_code(side->subject) && side->subject->user->layout_flaw != NULL) {
            g_autofree char *text =
                g_strdup_printf("%s %s, so gridlab cannot tell an edit from a change of layout, "
                                "which alone can be worth about a tenth.",
                                side->name, side->subject->user->layout_flaw);
            text_paragraph(text, style, out);
            return;
        }
    }
}

/* The one file that is timed, in its first layout. NULL for a variant, an interpreted source, or a
 * command other than one around the file of --make or --against. */
static const char *built_file(const Subject *subject) {
    if (!subject_is_user_code(subject)) {
        return NULL;
    }
    if (subject->user->layouts != NULL) {
        return subject->user->layouts[0];
    }
    if (subject->user->has_braces) {
        return subject->user->file;
    }
    return subject->user->argv != NULL && subject->user->argv[1] == NULL ? subject->user->argv[0]
                                                                         : NULL;
}

/* Says so if the two sides are the same bytes. The verdict `same` then tells nothing about an edit,
 * and may mean that the edit never reached the build. */
static void append_same_bytes_remarks(const Diff *diff, TextStyle style, GString *out) {
    const GPtrArray *subjects = diff->choices.user_code;
    for (guint i = 0; i + 1 < subjects->len; i += 2) {
        const Subject *old = g_ptr_array_index(subjects, i);
        const Subject *new = g_ptr_array_index(subjects, i + 1);
        if (built_file(old) == NULL || built_file(new) == NULL ||
            !files_have_same_bytes(built_file(old), built_file(new))) {
            continue;
        }
        g_autofree char *builds = subjects->len > 2 && subject_recipe(new) != NULL
                                      ? g_strconcat(" under ", subject_recipe(new), NULL)
                                      : g_strdup("");
        g_autofree char *text =
            g_strdup_printf("The builds of %s and %s%s are the same bytes, so only what they load "
                            "at run time can differ.",
                            old->name, new->name, builds);
        g_autofree char *printable = format_printable(text, false);
        text_paragraph(printable, style, out);
    }
}

static void add_word(GString *command, const char *option, const char *word) {
    g_autofree char *printable = format_printable(word, false);
    g_autofree char *quoted = format_for_shell(printable);
    g_string_append_printf(command, "%s %s", option, quoted);
}

static void add_each_word(GString *command, const char *option, char *const *words) {
    for (; words != NULL && *words != NULL; words++) {
        add_word(command, option, *words);
    }
}

/* `explain` takes no sweep, so it gets the values of the first case. */
static void add_command_options(GString *command, const Diff *diff, const Case *first) {
    const Commands *commands = &diff->sides.commands;
    add_each_word(command, " --set", commands->is_swept ? NULL : commands->settings);
    for (guint i = 0; commands->is_swept && i < first->point.settings.count; i++) {
        const Setting *setting = &first->point.settings.items[i];
        g_autoptr(GString) word = g_string_new(NULL);
        g_string_printf(word, "%s=%s", setting->name, setting->value);
        g_string_replace(word, ",", "\\,", 0);
        add_word(command, " --set", word->str);
    }
    add_each_word(command, " --setup", commands->setups);
    add_each_word(command, " --prepare", commands->prepares);
    add_each_word(command, " --cleanup", commands->cleanups);
    add_each_word(command, " --shell", (char *[]){(char *)commands->shell, NULL});
    add_each_word(command, " --make", (char *[]){(char *)diff->opening.make, NULL});
    g_string_append(command, commands->ignores_failure ? " --ignore-failure" : "");
    g_string_append(command, commands->is_confined ? " --sandbox" : "");
    g_string_append(command, diff->sides.task->any_output ? " --any-output" : "");
}

static void append_explain_command(const Diff *diff, TextStyle style, GString *out) {
    g_autoptr(GString) command = g_string_new("gridlab explain");
    const Sides *sides = &diff->sides;
    const Case *first = plan_case(diff->race.plan, 0);
    if (sides->task->given != NULL) {
        add_word(command, "", sides->task->given);
    }
    add_each_word(command, "", sides->given_words);
    if (sides->revision != NULL) {
        add_word(command, " --against", sides->revision);
    }
    /* `explain` takes two subjects, so of several pairs it gets the first. */
    if (sides_race_builds(sides)) {
        const Subject *old = case_member(first, 0)->subject;
        add_word(command, " --build",
                 subject_recipe(old) != NULL ? subject_recipe(old) : old->language->recipe);
        add_word(command, " --build", subject_recipe(case_member(first, 1)->subject));
    } else if (sides->recipes != NULL) {
        add_word(command, " --build", sides->recipes[0]);
    }
    if (first->workload->is_given_file) {
        add_word(command, " --input", first->workload->files[0]);
    }
    add_command_options(command, diff, first);
    text_command("To see why:", command->str, style, out);
}

void diff_print(const Diff *diff, OutputFormat format) {
    if (format == OUTPUT_CSV) {
        output_tables(diff->race.results, OUTPUT_CSV);
        return;
    }
    const TextStyle style = output_style(format);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GArray) pairs = pairs_list(diff);
    const bool are_benchmarks = diff->sides.commands.are_benchmarks;
    if (are_benchmarks) {
        benchmarks_append_text(pairs, style, out);
    } else {
        append_inputs(pairs, style, out);
    }
    append_same_bytes_remarks(diff, style, out);
    if (!diff->race.faulty) {
        append_layout_remark(diff, style, out);
    }
    g_autoptr(GPtrArray) caveats = findings_caveats(diff->race.results);
    for (guint i = 0; i < caveats->len; i++) {
        const Finding *caveat = g_ptr_array_index(caveats, i);
        g_autofree char *text = g_strjoin(" ", caveat->heading->str, caveat->body->str, NULL);
        text_paragraph(text, style, out);
    }
    if (!diff->race.faulty && !are_benchmarks) {
        append_explain_command(diff, style, out);
    }
    fputs(out->str, stdout);
}
