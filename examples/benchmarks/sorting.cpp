// An ordinary Google Benchmark suite, which knows nothing of gridlab.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace {

using Numbers = std::vector<uint32_t>;

void insertion_sort(Numbers &numbers) {
    for (size_t i = 1; i < numbers.size(); i++) {
        const uint32_t number = numbers[i];
        size_t place = i;
        for (; place > 0 && numbers[place - 1] > number; place--) {
            numbers[place] = numbers[place - 1];
        }
        numbers[place] = number;
    }
}

void heap_sort(Numbers &numbers) {
    std::make_heap(numbers.begin(), numbers.end());
    std::sort_heap(numbers.begin(), numbers.end());
}

// Each iteration sorts new numbers, so that the branch predictor cannot learn them.
void time_sort(benchmark::State &state, void (*sort)(Numbers &)) {
    std::minstd_rand random(static_cast<uint32_t>(state.range(0)));
    Numbers numbers(static_cast<size_t>(state.range(0)));
    while (state.KeepRunning()) {
        std::generate(numbers.begin(), numbers.end(), std::ref(random));
        sort(numbers);
        benchmark::DoNotOptimize(numbers.data());
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

void BM_insertion(benchmark::State &state) {
    time_sort(state, insertion_sort);
}
BENCHMARK(BM_insertion)->RangeMultiplier(4)->Range(16, 4096);

void BM_heap(benchmark::State &state) {
    time_sort(state, heap_sort);
}
BENCHMARK(BM_heap)->RangeMultiplier(4)->Range(16, 4096);

} // namespace

BENCHMARK_MAIN();
