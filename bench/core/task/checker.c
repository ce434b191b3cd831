#include "bench/core/task/checker.h"

#include <glib/gstdio.h>

#include "bench/core/base/decoder.h"
#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"

enum { SHOWN_COMPLAINT = 200 };

char *checker_complaint(const char *said) {
    g_autofree char *line = g_strndup(said, MIN(strcspn(said, "\r\n"), SHOWN_COMPLAINT));
    return g_strconcat("was refused by the checker", *line != '\0' ? ": " : "", line, NULL);
}

static bool run_checker(Folder *folder, const Input *input, GBytes *answer, const GString *output,
                        const char *doubt, Acceptance *acceptance, GError **error) {
    g_autofree char *answer_path = scratch_new_path();
    g_autofree char *output_path = scratch_new_path();
    const GString answer_text = bytes_as_text(answer);
    const CheckedFiles files = {answer_path, output_path, doubt};
    const bool ran = file_write(answer_path, &answer_text, false, error) &&
                     file_write(output_path, output, false, error) &&
                     folder->task.kind->run_checker(&folder->task, input, files, acceptance, error);
    g_remove(answer_path);
    g_remove(output_path);
    return ran;
}

/* Every timed run is checked, and nearly all repeat an output that the checker has seen. Equal
 * inputs of different origins may be checked with different arguments. */
static bool ask_checker(Folder *folder, const Input *input, GBytes *answer, const GString *output,
                        const char *doubt, Acceptance *acceptance, GError **error) {
    g_autofree char *of_answer = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, answer);
    g_autofree char *of_output =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)output->str, output->len);
    g_autofree char *key =
        g_strdup_printf("%s %s %s %p", input->hash, of_answer, of_output, input->origin);
    g_mutex_lock(&folder->lock);
    acceptance->is_right = g_hash_table_contains(folder->accepted, key);
    g_mutex_unlock(&folder->lock);
    if (acceptance->is_right) {
        return true;
    }
    if (!run_checker(folder, input, answer, output, doubt, acceptance, error)) {
        return false;
    }
    if (acceptance->is_right) {
        g_mutex_lock(&folder->lock);
        g_hash_table_add(folder->accepted, g_steal_pointer(&key));
        g_mutex_unlock(&folder->lock);
    }
    return true;
}

/* An editor or PowerShell may have put a byte-order mark on a saved answer. But an answer may be
 * any bytes, so the mark stays if the output has it too. A new reference, or NULL after a failure.
 */
static GBytes *answer_as_meant(const Input *input, GBytes *answer, const GString *output,
                               GError **error) {
    const GString saved = bytes_as_text(answer);
    const size_t mark = input->answer_path != NULL ? decoder_mark_length(&saved) : 0;
    const bool stays =
        mark == 0 || (output->len >= mark && memcmp(output->str, saved.str, mark) == 0);
    return stays ? g_bytes_ref(answer) : decoder_read_marked(answer, error);
}

bool checker_accepts(const Task *task, const Input *input, const Answer *given_answer,
                     const GString *output, Acceptance *acceptance, GError **error) {
    Folder *folder = folder_of(task);
    OutputRules rules = {0};
    g_autoptr(GBytes) answer = answer_as_meant(input, given_answer->bytes, output, error);
    if (answer == NULL || !task->kind->output_rules(task, input, &rules, error)) {
        return false;
    }
    if (rules.has_checker) {
        return ask_checker(folder, input, answer, output, NULL, acceptance, error);
    }
    acceptance->is_right = outputs_match(answer, output, rules.comparison);
    if (!acceptance->is_right) {
        acceptance->complaint =
            difference_describe(answer, output, rules.comparison, answer_name(given_answer));
    }
    return true;
}

static bool has_accepted_any(Folder *folder) {
    g_mutex_lock(&folder->lock);
    const bool has = folder->has_agreement || g_hash_table_size(folder->accepted) > 0;
    g_mutex_unlock(&folder->lock);
    return has;
}

bool checker_show_working(const Task *task, const Input *input, GBytes *given_answer,
                          const GString *output, GError **error) {
    Folder *folder = folder_of(task);
    if (given_answer == NULL) {
        g_autoptr(GBytes) own = g_bytes_new_static(output->str, output->len);
        return has_accepted_any(folder) ||
               ask_checker(folder, input, own, output,
                           "refuses every variant's output, and no saved answer or reference shows "
                           "that it works",
                           &(Acceptance){0}, error);
    }
    g_autoptr(GBytes) answer = answer_as_meant(input, given_answer, output, error);
    if (answer == NULL) {
        return false;
    }
    const GString text = bytes_as_text(answer);
    return ask_checker(folder, input, answer, &text, "refuses even the right answer",
                       &(Acceptance){0}, error);
}

bool checker_append_key(const Task *task, const Input *input, GString *key, GError **error) {
    OutputRules rules = {0};
    if (!task->kind->output_rules(task, input, &rules, error)) {
        return false;
    }
    if (rules.has_checker) {
        return task->kind->append_checker_key(task, input, key, error);
    }
    const WordComparison words = rules.comparison;
    g_string_append_printf(key, "words %d %a %a %d %d", words.has_tolerance, words.absolute,
                           words.relative, words.ignores_case, words.heeds_spaces);
    return true;
}
