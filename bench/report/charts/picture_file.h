/* A chart on the disk. It carries a mark, so that a later one replaces it and no other file. */
#pragma once

#include "bench/core/base/failure.h"

/* Adds the mark to a picture in svg, png or pdf, where no viewer shows it. */
void picture_mark(GString *picture, const char *format);

/* Whether the file can be read and has the mark. */
bool picture_is_own(const char *path);
