/* CRC-32 for eight bytes at a time. tables[k][b] is what the byte b adds to the sum once k more
 * bytes have followed it, so the eight lookups do not wait for each other. */
#include <stddef.h>
#include <stdint.h>

enum { AT_ONCE = 8 };

static uint32_t tables[AT_ONCE][256];

static void fill_tables(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte;
        for (uint32_t k = 0; k < AT_ONCE; k++) {
            for (uint32_t bit = 0; bit < 8; bit++) {
                sum = sum >> 1 ^ (sum & 1 ? 0xEDB88320 : 0);
            }
            tables[k][byte] = sum;
        }
    }
}

size_t checksum(const void *bytes, size_t size) {
    if (tables[0][1] == 0) {
        fill_tables();
    }
    const uint8_t *next = bytes;
    uint32_t sum = UINT32_MAX;
    for (; size >= AT_ONCE; size -= AT_ONCE, next += AT_ONCE) {
        const uint32_t before = sum;
        sum = 0;
        for (uint32_t i = 0; i < AT_ONCE; i++) {
            const uint32_t carried = i < sizeof before ? before >> 8 * i : 0;
            sum ^= tables[AT_ONCE - 1 - i][(uint8_t)(next[i] ^ carried)];
        }
    }
    for (; size > 0; size--, next++) {
        sum = sum >> 8 ^ tables[0][(uint8_t)(sum ^ *next)];
    }
    return (uint32_t)~sum;
}
