#include <algorithm>
#include <cstddef>
#include <cstdint>

extern "C" void sort(int32_t *numbers, size_t count) {
    std::sort(numbers, numbers + count);
}
