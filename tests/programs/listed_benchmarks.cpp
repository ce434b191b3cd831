// A Google Benchmark program whose benchmarks are listed in the file PROGRAM.txt, one on each line:
//
//     KIND NANOSECONDS NAME
//
// Most kinds only report that time, as their manual time, so that a test knows every figure. Their
// names then end in /manual_time. The kind `banner` is no benchmark: its name is printed at the
// start.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <thread>

namespace {

// Before version 1.8 a benchmark can only fail.
template <typename State>
auto skip(State &state, int /*preferred*/) -> decltype(state.SkipWithMessage("")) {
    state.SkipWithMessage("not on this processor");
}

template <typename State> void skip(State &state, long /*otherwise*/) {
    state.SkipWithError("this version cannot skip");
}

void sleep_for(double nanoseconds) {
    std::this_thread::sleep_for(std::chrono::duration<double, std::nano>(nanoseconds));
}

void misbehave(benchmark::State &state, const std::string &kind) {
    if (kind == "error") {
        state.SkipWithError("no device");
    } else if (kind == "skip") {
        skip(state, 0);
    } else if (kind == "crash") {
        std::abort();
    } else if (kind == "exit") {
        std::_Exit(0);
    } else if (kind == "hang") {
        sleep_for(1e12);
    } else if (kind == "print") {
        std::cout << "{\"real_time\": 1," << std::endl;
        state.counters["not \"NaN\""] = NAN;
        state.SetLabel("caf\xE9");
    }
}

[[maybe_unused]] void run(benchmark::State &state, const std::string &kind, double nanoseconds) {
    static const double noise = static_cast<double>(std::random_device()() % 1000) / 5000;
    static bool is_cold = true;
    misbehave(state, kind);
    while (state.KeepRunning()) {
        if (kind == "sleep") {
            sleep_for(nanoseconds);
            continue;
        }
        const bool is_first = kind == "cold" && is_cold;
        is_cold = false;
        state.SetIterationTime(is_first ? 1
                                        : nanoseconds * (kind == "noisy" ? 1 + noise : 1) / 1e9);
    }
    if (kind == "rates") {
        state.SetBytesProcessed(state.iterations() * 4000);
        state.SetItemsProcessed(state.iterations() * 1000);
    }
}

} // namespace

int main(int argc, char **argv) {
    std::ifstream list(std::string(argv[0]) + ".txt");
    std::string kind;
    std::string name;
    double nanoseconds = 0;
    while (list >> kind >> nanoseconds >> std::ws && std::getline(list, name)) {
        if (kind == "banner") {
            std::cout << name << "\n";
            continue;
        }
#ifndef __clang_analyzer__ // which does not see that the library owns the benchmark
        auto *added = benchmark::RegisterBenchmark(name.c_str(), run, kind, nanoseconds);
        if (kind != "sleep") {
            added->UseManualTime();
        }
        if (kind == "repeated") {
            added->Repetitions(3)->ReportAggregatesOnly()->Unit(benchmark::kMillisecond);
        }
#endif
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
