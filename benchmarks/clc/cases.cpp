#include "benchmarks/clc/cases.hpp"

#include <string>
#include <type_traits>
#include <utility>

#include "baselines_shaders.hpp"
#include "benchmarks/clc/pair.hpp"
#include "benchmarks/race.hpp"
#include "steps/step.hpp"
#include "workloads/automaton.hpp"

namespace fragpu::benchmarks {
namespace {

using workloads::ClcDevice;

/// Floors for OpenCL's time over fragpu's.
struct Floors {
    double on_gpu, on_processor, with_fragments_alone;
};

/// The rows for one way to reach fragpu.
template <class Ours>
class PlanCases {
public:
    PlanCases(const Backends& backends, Ours ours, const char* prefix)
        : backends_(backends), ours_(std::move(ours)), prefix_(prefix) {}

    std::vector<Case> all() && {
        const bool is_software = backends_.gpu.info().software;
        const std::size_t side = is_software ? 1024 : 4096;
        const std::size_t n = side * side;
        const std::size_t strided = is_software ? 16'384 : 262'144;

        add_affine<float>({"add_words", n, 256, n - 3, n, 2 * n}, "float");
        add_affine<float>({"stride_words", strided, 256, n, n, 2 * n}, "float");
        add_affine<std::uint8_t>({"add_bytes", 4 * n, 256, 4 * n - 16, 4 * n, 8 * n}, "uint8");
        add_affine<std::uint8_t>({"stride_bytes", strided, 256, 4 * n, 4 * n, 8 * n}, "uint8");

        const std::size_t order = is_software ? 384 : 2048;
        for (const char* kernel : {"plain_product", "tiled_product"})
            add<float>({kernel, {order, order}, {16, 16}, order, order * order, 2 * order * order},
                       {0.8, 0.5, 0.3});

        constexpr Floors local{0.8, 0.15, 0.1};
        add<float>({"tree_sum", n, 256, n, n / 256, n}, local);
        add<float>({"stride_tree_sum", strided, 256, n, strided / 256, n}, local);
        add<float>({"doubling_scan", n, 256, n, n, n}, local);
        add<float>({"tree_scan", n / 2, 256, n, n, n}, local);
        add<float>({"haloed_row", n, 256, n, n, n + 6}, local);
        add<float>({"haloed_grid", {side, side}, {16, 16}, side, n, n}, local);

        add<std::uint32_t>({"global_count", n, 256, n, 1024, n}, {0.8, 0.3, 0.03});
        add<std::uint32_t>({"local_count", strided, 256, n, 256, n}, {0.8, 0.3, 0.03});
        add<std::uint32_t>({"scatter", n, 256, n, n, n}, {});
        add<float>({"one_row", 4096, 256, 4096, 4096 * 4096, 4096}, {});
        add_rule90();
        return std::move(cases_);
    }

private:
    template <class T>
    void add(const Problem& problem, const Floors& floors) {
        const bool has_compute = algorithms::Step::has_atomics(*detail::Access::device(backends_.gpu));
        const double floor = !backends_.gpu.info().software ? floors.on_gpu
                             : has_compute                  ? floors.on_processor
                                                            : floors.with_fragments_alone;
        const auto run = [&backends = backends_, ours = ours_, problem] {
            Pair<T, Ours> pair(backends, ours, shader_file("plans.cl"), problem);
            return pair.time(pair.launches());
        };
        cases_.push_back({concat(prefix_, problem.kernel), run, {}, concat(problem.n)});
        if (floor > 0) cases_.back().targets.push_back({contenders::opencl, floor});
    }

    /// On a processor its target is against the same kernel in fragpu's own language.
    template <class T>
    void add_affine(const Problem& problem, const char* type) {
        const auto run = [&backends = backends_, ours = ours_, problem, type] {
            Pair<T, Ours> pair(backends, ours, shader_file("plans.cl"), problem);
            const GPU& gpu = backends.gpu;
            const GPUProgram program = gpu.program(
                concat("int n, ", type, " x[]"),
                concat(std::is_integral_v<T> ? "uint" : "float", " gpu(int i) { return x(i) + x(n + i); }"));
            const GPUMemory<T> x = gpu.alloc(pair.values);
            GPUMemory<T> out = gpu.zeros<T>(problem.n);
            const auto launch = [&] {
                program.exec_into(out, {{"n", static_cast<std::int32_t>(problem.n)}, {"x", x}});
            };
            std::vector<Contender> entries = pair.launches();
            entries.push_back({contenders::own_language, launch, [&] { gpu.finish(); }});
            std::vector<Timing> timings = pair.time(entries);
            std::vector<T> found = out.read();
            found.resize(problem.results);
            if (found != pair.theirs.result())
                fail(Errc::unsupported, "fragpu's own ", problem.kernel, " is wrong");
            return timings;
        };
        const Target target = backends_.gpu.info().software ? Target{contenders::own_language, 0.8}
                                                            : Target{contenders::opencl, 0.9};
        cases_.push_back({concat(prefix_, problem.kernel), run, {target}, concat(problem.n)});
    }

    /// The workload's kernel that uses local memory, at its full size.
    void add_rule90() {
        using workloads::Automaton;
        const auto run = [&backends = backends_, ours = ours_] {
            const Automaton work = Automaton::from_random_cells(90);
            return Race(backends.gpu, work.on_host()->run(3), 3)
                .add(contenders::fragpu, work.on(ours, Automaton::Kernel::tiled))
                .add(contenders::opencl, work.on(backends.peer, Automaton::Kernel::tiled))
                .add(contenders::own_language, work.on(backends.gpu))
                .resident();
        };
        cases_.push_back({concat(prefix_, "rule90"), run, {{contenders::own_language, 1.0 / 3}}});
    }

    const Backends& backends_;
    Ours ours_;
    const char* prefix_;
    std::vector<Case> cases_;
};

/// A kernel that calls each of 99 functions, in 1,000 lines.
std::string long_source() {
    constexpr int functions = 99;
    std::string source = "#define MIX(a, b) \\\n    (rotate((a), 5u) ^ (b))\n";
    std::string calls;
    for (int k = 0; k < functions; ++k) {
        append(source, "uint stage", k, "(uint state, __global const uint* values) {\n",
               "    const uint2 pair = (uint2)(state, values[(state + ", k, ") % 256]);\n",
               "    uint sum = MIX(pair.x, pair.y);\n", "    if (sum % ", k + 2, " == 1) {\n",
               "        sum += min(pair.y, ", 3 * k, "u);\n", "    }\n",
               "    const float part = 0.25f * (sum & 255);\n", "    return MIX(sum, convert_uint(part));\n",
               "}\n");
        append(calls, "    state = stage", k, "(state, values);\n");
    }
    return concat(source, "\n// Each stage takes the state of the one before.\n",
                  "__kernel void stages(__global uint* out,\n                     __global const uint* "
                  "values, int n) {\n",
                  "    const size_t i = get_global_id(0);\n    uint state = values[i];\n", calls,
                  "    out[i] = state;\n}\n");
}

/// From the text to a clc::Kernel. The driver compiles the shaders in the first run.
std::vector<Timing> time_a_build(const Backends& backends) {
    const std::string source = long_source();
    const auto build = [&] { static_cast<void>(clc::Program(backends.gpu, source).kernel("stages")); };
    return Pair<std::uint32_t, ClcDevice>(backends, {backends.gpu}, source,
                                          {"stages", 256, 256, 256, 256, 256})
        .time({{contenders::fragpu, build, [] {}}});
}

/// Launches so small that the host is what they wait for. None waits for the device.
template <class Ours>
Case launch_case(const Backends& backends, Ours ours, const char* name) {
    const auto run = [&backends, ours] {
        const Pair<float, Ours> pair(backends, ours, shader_file("plans.cl"),
                                     {"add_words", 64, 64, 64, 64, 128});
        milliseconds_for(pair.launches()[0], 100'000);
        return measure(pair.launches());
    };
    return {name, run};
}

}  // namespace

std::vector<Case> clc_cases(const Backends& backends) {
    std::vector<Case> cases = PlanCases(backends, ClcDevice{backends.gpu}, "clc ").all();
    cases.push_back(launch_case(backends, ClcDevice{backends.gpu}, "clc launch"));
    cases.push_back({"clc build, 1,000 lines", [&backends] { return time_a_build(backends); }});
    return cases;
}

std::vector<Case> platform_cases(const Backends& backends) {
    const opencl::Device ours({.platform = "fragpu"});
    std::vector<Case> cases = PlanCases(backends, ours, "platform ").all();
    cases.push_back(launch_case(backends, ours, "platform launch"));
    return cases;
}

}  // namespace fragpu::benchmarks
