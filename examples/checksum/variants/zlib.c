/* zlib's CRC-32. problem.suite links this variant with that library. */
#include <zlib.h>

size_t checksum(const void *bytes, size_t size) {
    return crc32_z(0, bytes, size);
}
