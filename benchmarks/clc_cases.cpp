#include "benchmarks/clc_cases.hpp"

#include <chrono>
#include <cstdint>
#include <numeric>
#include <utility>

#include <fragpu/clc.hpp>

#include "baselines_shaders.hpp"
#include "support/fail.hpp"
#include "workloads/java_random.hpp"

namespace fragpu::benchmarks {
namespace {

using Words = std::vector<std::uint32_t>;

Words random_permutation(std::size_t length) {
    Words values(length);
    std::iota(values.begin(), values.end(), 0U);
    workloads::JavaRandom random(1);
    for (std::size_t at = 1; at < length; ++at)
        std::swap(values[at], values[random.next_bits(32) % (at + 1)]);
    return values;
}

/// A kernel of `out` and `values` on both devices. It has run once, and both gave the same result.
class Pair {
public:
    Pair(const Backends& backends, std::string_view source, const char* name, std::size_t items,
         std::size_t results)
        : items_(items),
          ours_(clc::Program(backends.gpu, source).kernel(name)),
          theirs_(backends.peer.kernel(source, name)),
          our_values_(backends.gpu.alloc(random_permutation(items))),
          our_out_(backends.gpu.zeros<std::uint32_t>(results)),
          their_values_(backends.peer.alloc(our_values_.read())),
          their_out_(backends.peer.zeros<std::uint32_t>(results)),
          contenders_{{contenders::fragpu,
                       [this] {
                           ours_.run(items_, group, {our_out_, our_values_});
                       },
                       [gpu = backends.gpu] { gpu.finish(); }},
                      {contenders::opencl,
                       [this] {
                           theirs_.run(items_, group, {their_out_, their_values_});
                       },
                       [peer = backends.peer] { peer.finish(); }}} {
        first_run_ = {contenders::first_run, milliseconds_for(contenders_[0], 1)};
        contenders_[1].launch();
        if (our_out_.read() != their_out_.read())
            fail(Errc::unsupported, "fragpu and OpenCL give different results for ", name);
    }
    Pair(const Pair&) = delete;
    Pair& operator=(const Pair&) = delete;

    const std::vector<Contender>& launches() const { return contenders_; }

    /// The first run's time comes after those of the `entries`.
    std::vector<Timing> time(const std::vector<Contender>& entries) const {
        std::vector<Timing> timings = measure(entries, std::chrono::seconds(1));
        timings.push_back(first_run_);
        return timings;
    }

private:
    static constexpr std::size_t group = 256;

    std::size_t items_;
    clc::Kernel ours_;
    opencl::Kernel theirs_;
    GPUMemory<std::uint32_t> our_values_, our_out_;
    opencl::Buffer<std::uint32_t> their_values_, their_out_;
    std::vector<Contender> contenders_;
    Timing first_run_;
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
    return concat(
        source, "\n// Each stage takes the state of the one before.\n",
        "__kernel void stages(__global uint* out,\n                     __global const uint* values) {\n",
        "    const size_t i = get_global_id(0);\n    uint state = values[i];\n", calls,
        "    out[i] = state;\n}\n");
}

/// From the text to a clc::Kernel. The driver compiles the shaders in the first run.
std::vector<Timing> time_a_build(const Backends& backends) {
    const std::string source = long_source();
    const auto build = [&] { static_cast<void>(clc::Program(backends.gpu, source).kernel("stages")); };
    return Pair(backends, source, "stages", 256, 256).time({{contenders::fragpu, build, [] {}}});
}

}  // namespace

std::vector<Case> clc_cases(const Backends& backends) {
    const std::size_t items = backends.gpu.info().software ? 1U << 18U : 1U << 22U;
    std::vector<Case> cases;
    for (const auto& [name, results] :
         {std::pair{"add", items}, {"histogram", 1024}, {"scatter", items}, {"tree_sum", items / 256}}) {
        const auto run = [backends, items, name = name, results = results] {
            const Pair pair(backends, shader_file("plans.cl"), name, items, results);
            return pair.time(pair.launches());
        };
        cases.push_back({concat("clc ", name), run, {}, concat(items)});
    }
    cases.push_back({"clc build, 1,000 lines", [backends] { return time_a_build(backends); }});
    return cases;
}

}  // namespace fragpu::benchmarks
