#include "bench/tools/show/style.h"

#include <math.h>

#include "bench/core/base/format.h"

/* Blue-violet and orange stay apart for readers who confuse red with green. */
const uint32_t mark_colours[MARK_COUNT] = {
    [MARK_GAIN] = 0x8a4fff, [MARK_LOSS] = 0xf2541b, [MARK_ANSWER] = 0xffc21a};

static double position(const Scale *scale, uint32_t value) {
    return scale->logarithmic ? log1p(value) : value;
}

uint32_t style_shade(const Scale *scale, uint32_t value) {
    if (value >= scale->high) {
        return SHADES - 1;
    }
    if (value <= scale->low) {
        return 0;
    }
    const double low = position(scale, scale->low);
    return (uint32_t)lround((SHADES - 1) * (position(scale, value) - low) /
                            (position(scale, scale->high) - low));
}

uint32_t style_colour(const Scale *scale, uint32_t shade) {
    uint32_t colour = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t low = scale->low_colour >> shift & 0xff;
        const uint32_t high = scale->high_colour >> shift & 0xff;
        const uint32_t mixed = (low * (SHADES - 1 - shade) + high * shade) / (SHADES - 1);
        colour |= mixed << shift;
    }
    return colour;
}

Ticks style_ticks(const Scale *scale) {
    const double middle = (position(scale, scale->low) + position(scale, scale->high)) / 2;
    Ticks ticks = {0};
    g_strlcpy(ticks.text[0], format_count(scale->low).text, sizeof ticks.text[0]);
    if (scale->logarithmic) {
        g_strlcpy(ticks.text[1], format_count((uint64_t)lround(expm1(middle))).text,
                  sizeof ticks.text[1]);
    }
    g_snprintf(ticks.text[2], sizeof ticks.text[2], "%s%s", format_count(scale->high).text,
               scale->logarithmic ? "+" : "");
    return ticks;
}

/* The size grows by two at each doubling, and so is full at about 180. */
uint32_t style_disc_size(uint32_t count) {
    return (uint32_t)fmin(2 * log2(count), DISC_SIZES - 1);
}

double style_disc_radius(uint32_t size) {
    return 0.2 + 0.28 * size / (DISC_SIZES - 1);
}

/* The weights are those of luma in Rec. 601. */
uint32_t style_ink(uint32_t colour) {
    const uint32_t luma = 299 * (colour >> 16) + 587 * (colour >> 8 & 0xff) + 114 * (colour & 0xff);
    return luma > 130000 ? 0x000000 : 0xffffff;
}

char *style_explain(const Layout *layout, bool numbered) {
    const char *numbers = numbered ? layout->numbers_remark : NULL;
    return g_strstrip(g_strjoin(" ", numbers != NULL ? numbers : "", layout->remark, NULL));
}
