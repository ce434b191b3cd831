/* CRC-32 as it is defined: one step of the division for each bit. */
#include <stddef.h>
#include <stdint.h>

size_t checksum(const void *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= ((const uint8_t *)bytes)[i];
        for (uint32_t bit = 0; bit < 8; bit++) {
            sum = sum >> 1 ^ (sum & 1 ? 0xEDB88320 : 0);
        }
    }
    return (uint32_t)~sum;
}
