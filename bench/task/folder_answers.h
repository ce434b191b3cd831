/* A folder's answers: the saved one, else the reference's, else that on which the variants agree.
 */
#pragma once

#include "bench/task/folder.h"

/* As in TaskKind. */
bool folder_solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                  GError **error);
bool folder_accepts(const Task *task, const Input *input, GBytes *answer, const GString *output,
                    Acceptance *acceptance, GError **error);

typedef bool RunChecker(Folder *folder, const Input *input, GBytes *answer, const GString *output,
                        Acceptance *acceptance, GError **error);

/* Runs the checker, unless it has accepted that output before. */
bool folder_ask_checker(Folder *folder, RunChecker *run, const Input *input, GBytes *answer,
                        const GString *output, Acceptance *acceptance, GError **error);

/* "was refused by the checker", with the start of the first line that it said. A new string. */
char *checker_complaint(const char *said);
