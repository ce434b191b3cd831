#include "bench/cli/check_output.h"

#include "bench/subject/answers.h"
#include "bench/support/format.h"

enum { SHOWN_INPUT = 2500, SHOWN_LINES = 15, SHOWN_LETTERS = 160 };

static void print_allowance(const Subject *program) {
    if (program->language->allowance.extra_seconds > 0) {
        printf("The limits include extra time and memory for %s; the judge's own allowance may "
               "differ.\n",
               program->language->name);
    }
}

void print_pass(const SubjectCheck *check, const Subject *program) {
    const ChildLimits limits = subject_limits(program);
    printf("passed: %u inputs\n", check->failing.passed);
    printf("  slowest time  %9s  (judge's limit %s), on %s\n",
           format_time((double)check->slowest_ns).text, format_time(limits.seconds * 1e9).text,
           check->slowest_on);
    printf("  peak memory   %9s  (judge's limit %s)\n",
           format_bytes((double)check->peak_bytes).text,
           format_bytes((double)limits.memory_bytes).text);
    print_allowance(program);
    if ((double)check->slowest_ns > limits.seconds * 1e9) {
        puts("warning: that time is over the judge's limit. This machine is not the judge's, but "
             "it may fail there.");
    }
    if (check->left_children) {
        puts("warning: it left a child process running, which was ended.");
    }
    if (check->note != NULL) {
        printf("note: %s.\n", check->note);
    }
}

static void print_block(const char *title, const char *text, size_t most_lines) {
    g_autofree char *printable = g_strchomp(format_printable(text, true));
    g_auto(GStrv) lines = g_strsplit(printable, "\n", (gint)most_lines + 1);
    printf("\n%s:\n%s", title, *lines == NULL ? "  (nothing)\n" : "");
    for (size_t i = 0; lines[i] != NULL; i++) {
        g_autofree char *shown =
            format_shortened(lines[i], most_lines == SHOWN_LINES ? SHOWN_LETTERS : SHOWN_INPUT);
        printf("  %s\n", i < most_lines ? shown : "…");
    }
}

void print_failing(const Failing *failing) {
    printf("Found on %s, after %u right answer%s.\n", failing->found_on, failing->passed,
           failing->passed == 1 ? "" : "s");
    g_autoptr(GString) text = instance_text(failing->instance);
    if (failing->shrunk && text->len <= SHOWN_INPUT) {
        print_block("smallest failing input", text->str, SHOWN_INPUT);
    }
}

static void print_cause(const SubjectCheck *check, const Subject *program, double time_factor) {
    const TestResult *result = &check->result;
    const ChildLimits limits = subject_limits(program);
    g_autofree char *ending = ending_describe(&result->report);
    if (result->outcome.kind == OUTCOME_TOO_SLOW) {
        printf(": %s, which is %g times the judge's limit of %s\n", ending, time_factor,
               format_time(limits.seconds * 1e9).text);
        print_allowance(program);
    } else if (result->outcome.kind == OUTCOME_OUT_OF_MEMORY) {
        printf(": %s; the judge's limit is %s\n", ending,
               format_bytes((double)limits.memory_bytes).text);
        print_allowance(program);
    } else if (result->outcome.kind != OUTCOME_WRONG || result->report.ending != ENDING_EXITED) {
        printf(": %s\n", result->outcome.detail);
    } else {
        puts(check->buried ? ": the right answer is there, but other output surrounds it.\n"
                             "Remove the debug prints, or send them to standard error."
                           : "");
    }
}

void print_failure(const SubjectCheck *check, const Subject *program, double time_factor) {
    const TestResult *result = &check->result;
    fputs(outcome_name(result->outcome.kind), stdout);
    if (check->failing.instance == NULL) {
        printf(": %s\n", result->outcome.detail);
        return;
    }
    print_cause(check, program, time_factor);
    print_failing(&check->failing);
    if (check->failing.shrunk) {
        g_autofree char *expected = g_strdelimit(answer_format(&result->expected), " ", '\n');
        print_block("expected output", expected, SHOWN_LINES);
        print_block("actual output", result->output->str, SHOWN_LINES);
    }
    if (*result->messages != '\0') {
        print_block("standard error", result->messages, SHOWN_LINES);
    }
}
