// Uses only what Google Benchmark 1.7 to 1.9 have in common.
#include "bench/lab/worker/shim.h"

#include <benchmark/benchmark.h>

namespace {

void time_work(benchmark::State &state, const ShimBenchmark &shim) {
    for ([[maybe_unused]] const auto iteration : state) {
        bool ready = true;
        if (shim.reset != nullptr) {
            state.PauseTiming();
            ready = shim.reset(shim.context);
            state.ResumeTiming();
        }
        if (!ready || !shim.work(shim.context)) {
            break;
        }
        if (shim.part_seconds != nullptr) {
            state.SetIterationTime(shim.part_seconds(shim.context));
        }
    }
}

void run(benchmark::State &state, const ShimBenchmark &shim) {
    if (shim.start(shim.context)) {
        time_work(state, shim);
    }
    const char *text = "";
    if (shim.finish(shim.context, &text)) {
        state.SetLabel(text);
    } else {
        state.SkipWithError(text);
    }
}

// Keeps the times of the last run, and prints nothing.
class Keeper : public benchmark::BenchmarkReporter {
  public:
    bool ReportContext(const Context & /*context*/) override {
        return true;
    }
    void ReportRuns(const std::vector<Run> &runs) override {
        times_ = {runs.front().GetAdjustedRealTime(), runs.front().GetAdjustedCPUTime()};
    }
    ShimTimes times() const {
        return times_;
    }

  private:
    ShimTimes times_{};
};

} // namespace

void shim_start(int *argc, char **argv) {
    benchmark::Initialize(argc, argv);
}

void shim_register(const ShimBenchmark *benchmark) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it
    auto *registered = benchmark::RegisterBenchmark(benchmark->name, run, *benchmark);
    // By default the CPU time would leave out every thread but this one.
    registered->MeasureProcessCPUTime();
    if (benchmark->part_seconds != nullptr) {
        registered->UseManualTime();
    } else {
        registered->UseRealTime();
    }
    if (benchmark->iterations > 0) {
        registered->Iterations(benchmark->iterations);
    }
}

uint64_t shim_run(void) {
    const uint64_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched;
}

ShimTimes shim_time(const ShimBenchmark *benchmark) {
    shim_register(benchmark); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): as above
    Keeper keeper;
    benchmark::RunSpecifiedBenchmarks(&keeper);
    benchmark::ClearRegisteredBenchmarks();
    return keeper.times();
}
