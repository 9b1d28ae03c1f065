#include "benchmarks/overlap.hpp"

#include "benchmarks/suite.hpp"
#include "support/fail.hpp"
#include "workloads/vector_add.hpp"

namespace fragpu::benchmarks {

std::vector<Timing> read_beside_runs(const GPU& gpu) {
    constexpr int runs = 400;
    const workloads::VectorAdd work(std::size_t{1} << 22U);
    const workloads::RunnerPtr<float> adds = work.on(gpu);
    adds->load();
    const GPUMemory<float> array = gpu.alloc(work.a);

    const auto queue_runs = [&] {
        for (int run = 0; run < runs; ++run) adds->step();
    };
    std::vector<float> overlapped;
    std::vector<float> in_turn;
    const auto overlap = [&] {
        const Readback<float> values = array.read_async();
        queue_runs();
        overlapped = values.get();
        gpu.finish();
    };
    const auto take_turns = [&] {
        in_turn = array.read();
        queue_runs();
        gpu.finish();
    };
    std::vector<Timing> timings =
        measure({{contenders::fragpu, overlap, [] {}}, {contenders::blocking_read, take_turns, [] {}}});
    if (overlapped != work.a || in_turn != work.a || adds->read() != work.on_host()->run(1))
        fail(Errc::unsupported, "a read beside runs gave wrong values");
    return timings;
}

}  // namespace fragpu::benchmarks
