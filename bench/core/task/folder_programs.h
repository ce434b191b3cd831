/* Opening a folder's programs, each of them once. */
#pragma once

#include "bench/core/task/folder.h"

/* It belongs to its folder, which opens it once. */
typedef struct {
    Subject *subject;
    const char *key; /* its fingerprint, for what is cached of its outputs */
} Program;

/* task_open_subject for a folder. */
Subject *folder_open_subject(const Folder *folder, const char *given, Opening opening,
                             GError **error);

/* A variant by its name, or the reference's file. It may be unfit. NULL after a failure. */
const Program *folder_solution(Folder *folder, const char *name, uint32_t threads, GError **error);

/* A program that is never timed, named as for helper_run_start. It may be unfit. */
const Program *folder_helper(Folder *folder, const char *name, GError **error);
