/* Any number of casts' rotations, as one small value.
 *
 * Bit d of a cell's row and bit d of its column say which quarter of a 2^(d+1) block it is in:
 * they are digit d of its address. A cast of level L moves each of the lowest L digits on to the
 * next quarter, whatever the other digits are. So rotations commute, and their sum is a count
 * from 0 to 3 for each digit. */
#pragma once

#include "engine/common.h"

/* Digit d's count is bit d of `odd`, plus twice bit d of `half`. */
typedef struct {
    uint32_t odd, half;
} Turns;

typedef struct {
    uint32_t row, column;
} Spot;

static inline Turns turns_add(Turns a, Turns b) {
    return (Turns){a.odd ^ b.odd, a.half ^ b.half ^ (a.odd & b.odd)};
}

static inline Turns turns_after_cast(Turns turns, uint32_t level) {
    return turns_add(turns, (Turns){(1U << level) - 1, 0});
}

/* The same for many casts. Counting is quicker than adding one by one, as it needs no order. */
static inline Turns turns_after_casts(Turns turns, const uint8_t *levels, size_t casts,
                                      uint8_t digits) {
    for (uint8_t digit = 0; digit < digits; digit++) {
        uint8_t count = 0; /* only its two lowest bits matter */
        for (size_t cast = 0; cast < casts; cast++) {
            count = (uint8_t)(levels[cast] > digit ? count + 1 : count);
        }
        turns = turns_add(turns, (Turns){(count & 1U) << digit, (count >> 1 & 1U) << digit});
    }
    return turns;
}

static inline Turns turns_inverse(Turns turns) {
    return (Turns){turns.odd, turns.half ^ turns.odd};
}

/* 0 to 3. */
static inline uint32_t turns_count(Turns turns, uint32_t digit) {
    return (turns.odd >> digit & 1) | (turns.half >> digit & 1) << 1;
}

/* 0 to 15, for the counts of two digits: their bits of `odd`, plus 4 times those of `half`. */
static inline uint32_t turns_two_counts(Turns turns, uint32_t first) {
    return (turns.odd >> first & 3) + 4 * (turns.half >> first & 3);
}

/* The same turns, followed by a turn of the whole board that undoes those of one digit. */
static inline Turns turns_holding_digit(Turns turns, uint32_t digit, uint32_t order) {
    const uint32_t all = (1U << order) - 1;
    /* `all` or 0, without a branch, which random levels would make unpredictable. */
    const uint32_t odd = -(turns.odd >> digit & 1) & all;
    const uint32_t half = -(turns.half >> digit & 1) & all;
    return (Turns){turns.odd ^ odd, turns.half ^ half ^ (~turns.odd & odd)};
}

/* The turns of the digits from `first` up, as if they were the lowest. */
static inline Turns turns_from_digit(Turns turns, uint32_t first) {
    return (Turns){turns.odd >> first, turns.half >> first};
}

/* To find a cell's source, swap the row and column bits of the odd digits, then flip these. */
static inline Spot turns_flips(Turns turns) {
    return (Spot){turns.half ^ turns.odd, turns.half};
}

/* Where the cell that the turns bring to `spot` came from. */
static inline Spot turns_source(Turns turns, Spot spot) {
    const uint32_t swapped = (spot.row ^ spot.column) & turns.odd;
    const Spot flips = turns_flips(turns);
    return (Spot){spot.row ^ swapped ^ flips.row, spot.column ^ swapped ^ flips.column};
}
