/* The colours and sizes of a picture, which the player and the images share. */
#pragma once

#include "engine/picture.h"

enum { SHADES = 32, DISC_SIZES = 16, BLOCK_COLOUR = 0xe0218a };

extern const uint32_t mark_colours[MARK_COUNT];

/* From 0 to SHADES - 1. */
uint32_t style_shade(const Scale *scale, uint32_t value);
uint32_t style_colour(const Scale *scale, uint32_t shade);

/* For a legend: the values at the low end, in the middle and at the high end. Only a logarithmic
 * scale has the middle one, and values beyond its high end. */
enum { SCALE_TICKS = 3 };
typedef struct {
    char text[SCALE_TICKS][48];
} Ticks;
Ticks style_ticks(const Scale *scale);

/* From 0 to DISC_SIZES - 1, for a count of at least 1. */
uint32_t style_disc_size(uint32_t count);
/* As a share of a tile's side. */
double style_disc_radius(uint32_t size);

/* Black or white, whichever reads better on a colour. */
uint32_t style_ink(uint32_t colour);

/* A new string: the layout's remark, and what a tile's numbers mean if they are shown. */
char *style_explain(const Layout *layout, bool numbered);
