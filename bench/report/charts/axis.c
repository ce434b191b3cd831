#include "bench/report/charts/axis.h"

#include <math.h>
#include <stdio.h>

#include "bench/report/charts/lettering.h"

enum { MOST_TICKS = 8 };

static const double LABEL_GAP = 1.2; /* ems */

/* Round values are numbered along 1, 2, 5, 10, 20 and so on; number 0 is 1. */
static double round_value(int32_t number) {
    static const double digits[] = {1, 2, 5};
    const double decade = floor(number / 3.0);
    return digits[number - 3 * (int32_t)decade] * pow(10, decade);
}

/* The number of the largest round value that is not above this one. */
static int32_t round_below(double value) {
    int32_t number = 3 * (int32_t)floor(log10(value)) - 1;
    while (round_value(number + 1) <= value) {
        number++;
    }
    return number;
}

ChartAxis axis_new(AxisUnit unit, bool logarithmic, double start) {
    return (ChartAxis){unit, logarithmic, start, start};
}

void axis_cover(ChartAxis *axis, double value) {
    if (isnan(value)) {
        return;
    }
    double below = value;
    double above = value;
    if (axis->logarithmic) {
        const int32_t number = round_below(value);
        below = round_value(number);
        above = below < value ? round_value(number + 1) : value;
    }
    axis->low = fmin(axis->low, below);
    axis->high = fmax(axis->high, above);
}

double axis_place(const ChartAxis *axis, double value) {
    if (axis->low == axis->high) {
        return 0;
    }
    return axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                             : (value - axis->low) / (axis->high - axis->low);
}

static Formatted label_of(AxisUnit unit, double value) {
    static const char *const times[] = {" ns", " µs", " ms", " s"};
    static const char *const rates[] = {" B/s", " kB/s", " MB/s", " GB/s"};
    static const char *const suffixes[] = {
        [UNIT_RATIO] = "×", [UNIT_LEAD] = "×", [UNIT_TIME] = "",
        [UNIT_RATE] = "",   [UNIT_COUNT] = "", [UNIT_PERCENT] = "%"};
    const char *suffix = suffixes[unit];
    if (unit == UNIT_TIME || unit == UNIT_RATE) {
        const double thousands = fmin(3, fmax(0, floor(log10(value) / 3 + 1e-9)));
        suffix = value > 0 ? (unit == UNIT_TIME ? times : rates)[(size_t)thousands] : "";
        value /= pow(1000, thousands);
    }
    if (unit == UNIT_LEAD) {
        value = fmax(value, 1 / value);
    }
    Formatted label;
    if (value >= 1000 && value < 1e12) {
        snprintf(label.text, sizeof label.text, "%.30s%s",
                 format_count((uint64_t)llround(value)).text, suffix);
    } else {
        snprintf(label.text, sizeof label.text, "%g%s", value, suffix);
    }
    return label;
}

static void add_tick(GArray *ticks, const ChartAxis *axis, double value) {
    const Tick tick = {value, axis_place(axis, value), label_of(axis->unit, value)};
    g_array_append_val(ticks, tick);
}

/* Each level has fewer ticks than the one before, down to one or none. */
static void add_ticks(GArray *ticks, const ChartAxis *axis, int32_t level) {
    if (axis->low == axis->high) {
        add_tick(ticks, axis, axis->low);
    } else if (axis->logarithmic) {
        for (int32_t number = round_below(axis->low); round_value(number) <= axis->high; number++) {
            if (level == 0 || number % (3 * level) == 0) {
                add_tick(ticks, axis, round_value(number));
            }
        }
    } else {
        const double step = round_value(round_below((axis->high - axis->low) / MOST_TICKS) + level);
        for (int32_t i = (int32_t)ceil(axis->low / step); i * step <= axis->high; i++) {
            add_tick(ticks, axis, i * step);
        }
    }
}

static bool stay_apart(const GArray *ticks, double length) {
    for (guint i = 1; i < ticks->len; i++) {
        const Tick *left = &g_array_index(ticks, Tick, i - 1);
        const Tick *right = &g_array_index(ticks, Tick, i);
        const double widths =
            lettering_width(left->label.text) + lettering_width(right->label.text);
        if ((right->place - left->place) * length < widths / 2 + LABEL_GAP) {
            return false;
        }
    }
    return ticks->len <= MOST_TICKS;
}

GArray *axis_ticks(const ChartAxis *axis, double length) {
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(Tick));
    int32_t level = 0;
    do {
        g_array_set_size(ticks, 0);
        add_ticks(ticks, axis, level++);
    } while (!stay_apart(ticks, length));
    /* One tick gives no scale, so the high end gets another if there is room. */
    if (ticks->len == 1 && axis->logarithmic) {
        add_tick(ticks, axis, axis->high);
        if (!stay_apart(ticks, length)) {
            g_array_set_size(ticks, 1);
        }
    }
    return ticks;
}
