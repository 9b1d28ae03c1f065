#include "benchmarks/suite.hpp"

#include <algorithm>

#include "benchmarks/bare_gl.hpp"
#include "benchmarks/overlap.hpp"
#include "benchmarks/race.hpp"
#include "workloads/mandelbrot.hpp"
#include "workloads/packed_automaton.hpp"
#include "workloads/stencil.hpp"

namespace fragpu::benchmarks {
namespace {

using namespace workloads;
using Timings = std::vector<Timing>;

constexpr std::size_t large = std::size_t{1} << 26U;

Timings add_floats(const GPU& gpu, const opencl::Device& peer, std::size_t length) {
    const VectorAdd work(length);
    Race<float> race(work, gpu, peer);
    race.add(contenders::hand_written, hand_written(work, gpu));
    if (length < large) race.add(contenders::classic, classic_technique(work, gpu));
    return race.resident();
}

Timings add_doubles(const GPU& gpu, const opencl::Device& peer, std::size_t length) {
    DoubleAdd work(length);
    std::copy_n(VectorAdd(length).a.begin(), length, work.a.begin());
    return Race<double>(work, gpu, peer).add(contenders::hand_written, hand_written(work, gpu)).resident();
}

/// The stencil has one array of floats, so loading it is one transfer.
Timings transfer(const GPU& gpu, const opencl::Device& peer, Timings (Race<float>::*direction)()) {
    const Stencil work(8192, large / 8192);
    Race<float> race(gpu, work.on_host()->run(1), 1);
    race.add(contenders::fragpu, work.on(gpu)).add(contenders::opencl, work.on(peer));
    return (race.*direction)();
}

/// Runs the race with both OpenCL kernels of the automaton in it. The quicker also counts as `contender`.
Timings against_both_kernels(Race<Automaton::Value>& race, const Automaton& work, const opencl::Device& peer,
                             const char* contender, std::size_t repeats = 1) {
    race.add(contenders::plain_kernel, work.on(peer, Automaton::Kernel::plain), repeats);
    race.add(contenders::tiled_kernel, work.on(peer, Automaton::Kernel::tiled), repeats);
    Timings timings = race.resident();
    const double quicker = std::min(timings.back().milliseconds, timings[timings.size() - 2].milliseconds);
    timings.push_back({contender, quicker});
    return timings;
}

Timings automaton_step(const GPU& gpu, const opencl::Device& peer, std::size_t length) {
    const Automaton work = Automaton::from_random_cells(90, length);
    Race race(gpu, work.on_host()->run(3), 3);
    race.add(contenders::fragpu, work.on(gpu)).add(contenders::loop, work.on_host());
    return against_both_kernels(race, work, peer, contenders::opencl);
}

Timings packed_automaton(const GPU& gpu, const opencl::Device& peer) {
    const PackedAutomaton work{Automaton::from_random_cells(90)};
    Race race(gpu, work.automaton.on_host()->run(work.steps), 1);
    race.add(contenders::fragpu, work.on(gpu)).add(contenders::opencl, work.on(peer));
    return against_both_kernels(race, work.automaton, peer, contenders::int_a_cell, work.steps);
}

GPU fragment_engine() { return GPU({.engine = Engine::fragment}); }

}  // namespace

std::vector<Case> cases_for(const GPU& gpu, const opencl::Device& peer) {
    using contenders::classic, contenders::int_a_cell, contenders::opencl;
    using Targets = std::vector<Target>;
    const DeviceInfo info = gpu.info();
    const auto targets = [&info](const Targets& on_cpu, const Targets& on_gpu) {
        return info.software ? on_cpu : on_gpu;
    };
    const auto on_gpu = [&](double ratio) { return targets({}, {{opencl, ratio}}); };
    const auto stencil = [=](std::size_t side) {
        return Race<float>(Stencil(side, side), gpu, peer).resident();
    };

    std::vector<Case> cases = {
        {"vector-add", [=] { return add_floats(gpu, peer, VectorAdd::full_length); },
         targets({{opencl, 1}, {classic, 10}}, {{opencl, 0.5}})},
        {"vector-add, with transfers", [=] { return Race<float>(VectorAdd(), gpu, peer).round_trip(); },
         on_gpu(0.9)},
        {"add 2^26 floats", [=] { return add_floats(gpu, peer, large); }, on_gpu(1)},
        {"upload 256 MiB", [=] { return transfer(gpu, peer, &Race<float>::upload); }, on_gpu(0.9)},
        {"read back 256 MiB", [=] { return transfer(gpu, peer, &Race<float>::read_back); }, on_gpu(0.9)},
        {"rule90, a step", [=] { return automaton_step(gpu, peer, Automaton::full_length); },
         targets({{opencl, 0.8}}, {{opencl, 1.3}})},
        {"rule90, bit-packed, 500 steps", [=] { return packed_automaton(gpu, peer); },
         targets({{int_a_cell, 100}}, {{int_a_cell, 20}})},
        {"stencil 8192 x 8192", [=] { return stencil(8192); }, on_gpu(1)},
        {"stencil 8191 x 8191", [=] { return stencil(8191); }, on_gpu(1)},
    };
    if (!info.software) {
        cases.push_back({"read_async beside runs",
                         [=] { return read_beside_runs(gpu); },
                         {{contenders::blocking_read, 1}}});
    }
    if (info.doubles) {
        cases.insert(
            cases.end(),
            {
                {"mandelbrot", [=] { return Race<Mandelbrot::Value>(Mandelbrot(), gpu, peer).resident(); },
                 targets({{opencl, 1.3}}, {{opencl, 0.9}})},
                {"double-add, a step", [=] { return add_doubles(gpu, peer, DoubleAdd::full_length); },
                 targets({{contenders::hand_written, 1 / 1.15}}, {{opencl, 0.8}})},
                {"add 2^25 doubles in place", [=] { return add_doubles(gpu, peer, large / 2); }, on_gpu(1)},
            });
    }
    if (info.engine != Engine::fragment) {
        cases.insert(
            cases.end(),
            {
                {"fragment engine: vector-add",
                 [=] { return add_floats(fragment_engine(), peer, VectorAdd::full_length); },
                 targets({}, {{classic, 4.5}}), "", Engine::fragment},
                {"fragment engine: add 2^26", [=] { return add_floats(fragment_engine(), peer, large); },
                 targets({}, {{contenders::hand_written, 1 / 1.1}}), "", Engine::fragment},
            });
    }
    return cases;
}

std::vector<Case> tenfold_cases(const GPU& gpu, const opencl::Device& peer) {
    const auto race = [=]<class Workload>(const Workload& work) {
        return Race<typename Workload::Value>(work, gpu, peer).resident();
    };
    std::vector<Case> cases = {
        {"10x vector-add", [=] { return race(VectorAdd(10 * VectorAdd::full_length)); }},
        {"10x rule90", [=] { return automaton_step(gpu, peer, 10 * Automaton::full_length); }},
    };
    if (gpu.info().doubles) {
        cases.push_back({"10x mandelbrot", [=] { return race(Mandelbrot(10 * Mandelbrot::full_side)); }});
        cases.push_back({"10x double-add", [=] { return race(DoubleAdd(10 * DoubleAdd::full_length)); }});
    }
    return cases;
}

}  // namespace fragpu::benchmarks
