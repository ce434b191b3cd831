/* The mixing of the hashes by which a repeat is proposed. */
#pragma once

#include <string.h>

#include "engine/common.h"

/* Any large odd number would do. This is 2^64 over the golden ratio. */
#define MIX_64 0x9E3779B97F4A7C15U

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    const uint64_t product = (hash + value) * MIX_64;
    return product ^ product >> 32;
}

/* Mixes in `count` lanes of 16 bits, which is a multiple of 8. */
static inline uint64_t hash_lanes(uint64_t hash, const void *lanes, size_t count) {
    for (size_t lane = 0; lane < count; lane += 8) {
        uint64_t words[2];
        memcpy(words, (const uint16_t *)lanes + lane, sizeof words);
        hash = hash_mix(hash, hash_mix(words[0], 0) + words[1]);
    }
    return hash;
}
