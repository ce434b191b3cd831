#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/judge/grade/class_page.h"
#include "bench/judge/grade/class_text.h"
#include "bench/judge/grade/ranking.h"
#include "bench/report/pages/page.h"
#include "bench/tools/kinds/kinds.h"

static bool check_output(const Class *class, const char *output, bool may_replace, GError **error) {
    for (guint i = 0; i < class->entries->len; i++) {
        if (!file_check_distinct(output, (char *[]){class_entry(class, i)->path, NULL}, error)) {
            return false;
        }
    }
    return file_check_writable(output, may_replace, error);
}

/* Whatever stops it, the verdicts so far are kept. An unfinished page never replaces another. */
static bool grade(Call *call, Class *class, OutputFormat format, const char *output,
                  bool may_replace, GError **error) {
    g_autoptr(GError) stop = NULL;
    const bool finished = class_check(class, &stop) && class_rank(class, call->line, &stop);
    class_print(class, format);
    call->status = class_status(class);
    if (!class_write_page(class, output, may_replace && finished, error)) {
        return false;
    }
    if (!finished) {
        g_propagate_error(error, g_steal_pointer(&stop));
    }
    return finished;
}

static bool run(Call *call, GError **error) {
    g_auto(Class) class = class_new(judging_new(opening_for(PURPOSE_CHECK)));
    Opening *opening = &class.judging.opening;
    OutputFormat format = OUTPUT_TABLE;
    const char *output = "grade.html";
    bool force = false;
    const Task *task = NULL;
    const Option options[] = {
        JUDGING_OPTIONS(class.judging),
        option_format(&format),
        option_output("FILE", &output, "Where the page goes (default: a new file here)"),
        option_flag("force", &force,
                    "Replace FILE even if it is not an earlier page of this command"),
        {0},
    };
    if (!call_parse(call, options, 2, G_MAXUINT, error) ||
        !parse_task(call->words[0], &task, error) ||
        !class_add_programs(&class, call->words + 1, error)) {
        return false;
    }
    if (kind_commands(task)->refuse_grade != NULL) {
        return kind_commands(task)->refuse_grade(task, error);
    }
    judging_set_task(&class.judging, task);
    /* The usual name gives way to a new one, so it may be taken. */
    const bool is_named = call_has(call, "output");
    g_autofree char *place = is_named ? g_strdup(output) : task_place_for(task, output, error);
    if (place == NULL) {
        return false;
    }
    output = place;
    const bool may_replace = is_named && (force || page_is_own(output, GRADE_TITLE));
    if (!check_output(&class, output, may_replace || !is_named, error)) {
        return false;
    }
    return call_prepare(call, &opening->defaults, error) && sandbox_require(error) &&
           class_prepare(&class, error) && grade(call, &class, format, output, may_replace, error);
}

const Command grade_command = {
    "grade", "PROBLEM FILE|FOLDER...",
    "Check a class's programs, and rank the right ones.\n"
    "Ctrl-C keeps the verdicts so far. Each program runs alone, in a sandbox.",
    "gridlab grade trees submissions -o class.html", run};
