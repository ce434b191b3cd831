/* The results file that the report offers for download. The page holds it in gzip and base64, and
 * plots/download.js unpacks it. */
#pragma once

#include "bench/lab/analyze/row.h"

typedef struct Download Download;

Download *download_new(void);
void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

/* The rows may come from several files, with different parameters. */
void download_add(Download *download, const Row *row);

/* Returns one file with one header and all the rows, packed. It is a new string. */
char *download_finish(const Download *download);
