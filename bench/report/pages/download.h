/* A results file for a page to offer, in gzip and base64. plots/download.js unpacks it. */
#pragma once

#include "bench/lab/analyze/row.h"

typedef struct Download Download;

Download *download_new(void);
void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

/* Rows are compressed as they come, so the file is never in memory. */
void download_add(Download *download, const Row *row);

/* Ends the file. A new string. */
char *download_finish(Download *download);
