// For tests/scripts/noise: fifty benchmarks of five kinds, from about 5 ns to about 20 ms. With
// -DSLOWER=N, the one of that number does 5% more work.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>

#ifndef SLOWER
#define SLOWER (-1)
#endif

namespace {

constexpr uint32_t TABLE_SIZE = 1 << 14;
std::array<uint32_t, TABLE_SIZE> table;

uint64_t multiply(uint64_t value) {
    return value * value + 1;
}

uint64_t hash(uint64_t value) {
    return (value ^ (value >> 29)) * 0x9E3779B97F4A7C15U + 1;
}

uint64_t chase(uint64_t value) {
    return table[value % TABLE_SIZE] * 5 + 1;
}

uint64_t search(uint64_t value) {
    const auto *found = std::lower_bound(table.begin(), table.end(), (value >> 32) % TABLE_SIZE);
    return hash(value + *found);
}

uint64_t allocate(uint64_t value) {
    void *block = std::malloc(16 + value % 256);
    void *seen = block;
    benchmark::DoNotOptimize(seen);
    std::free(block);
    return value + 16;
}

template <uint64_t (*step)(uint64_t)> void repeat(benchmark::State &state, int64_t steps) {
    uint64_t value = 3;
    while (state.KeepRunning()) {
        for (int64_t i = 0; i < steps; i++) {
            value = step(value);
            benchmark::DoNotOptimize(value);
        }
    }
}

struct Kind {
    const char *name;
    void (*run)(benchmark::State &state, int64_t steps);
    double step_ns; // roughly
};

const std::array<Kind, 5> kinds = {{{"multiply", repeat<multiply>, 1},
                                    {"chase", repeat<chase>, 3},
                                    {"allocate", repeat<allocate>, 7},
                                    {"search", repeat<search>, 70},
                                    {"hash", repeat<hash>, 1.5}}};

// The compiler must not see this, so that both builds have the same code.
volatile int32_t slower = SLOWER;

} // namespace

int main(int argc, char **argv) {
    std::iota(table.begin(), table.end(), 0);
    for (int32_t number = 0; number < 50; number++) {
        const Kind &kind = kinds[static_cast<size_t>(number) % kinds.size()];
        const double steps = std::ceil(5 * std::pow(4e6, number / 49.0) / kind.step_ns);
        const std::string name = std::string(kind.name) + "_" + std::to_string(number);
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it
        benchmark::RegisterBenchmark(name.c_str(), kind.run,
                                     std::llround(steps * (number == slower ? 1.05 : 1)));
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
