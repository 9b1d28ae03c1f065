#include "benchmarks/ordinary/duel.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "ordinary_shaders.hpp"
#include "support/fail.hpp"
#include "support/rounding.hpp"

namespace fragpu::benchmarks {
namespace {

/// A kernel's first line lists them.
std::string_view parameters_in(std::string_view source) {
    const std::string_view line = source.substr(0, source.find('\n'));
    return line.substr(line.find(':') + 1);
}

/// The work-items that cover a shape in whole groups of `width` by `height`.
opencl::WorkSize covering(const Shape& shape, std::size_t width, std::size_t height) {
    const std::size_t rank = shape.rank();
    if (rank == 1) return round_up(shape[0], width * height);
    const std::size_t across = round_up(shape[rank - 1], width);
    const std::size_t down = round_up(shape[rank - 2], height);
    return rank == 2 ? opencl::WorkSize(across, down) : opencl::WorkSize(across, down, shape[0]);
}

}  // namespace

Duel::Duel(Backends backends, const std::string& kernel)
    : backends_(std::move(backends)),
      name_(kernel),
      kernel_(backends_.peer.kernel(ordinary::shader_file(kernel + ".cl"), "run")),
      clc_kernel_(clc::Program(backends_.gpu, ordinary::shader_file(kernel + ".cl")).kernel("run")) {
    const std::string_view source = ordinary::shader_file(kernel + ".glsl");
    program_ = backends_.gpu.program(parameters_in(source), source);
}

std::vector<float> Duel::floats(std::size_t count) {
    std::vector<float> values(count);
    for (float& value : values) value = 2 * random_.next_float() - 1;
    return values;
}

std::int32_t Duel::below(std::size_t limit) {
    return static_cast<std::int32_t>(std::uint64_t{random_.next_bits(32)} * limit >> 32U);
}

/// OpenCL runs in groups that its driver chooses, and in groups of 256. The quicker counts. On fragpu the
/// OpenCL C runs in groups of 256.
std::vector<Timing> Duel::race(const Shape& shape, const std::function<void()>& ours,
                               const ClcLaunch& unported, const TheirLaunch& theirs) const {
    const opencl::WorkSize group = covering(shape.rank() == 1   ? Shape(1)
                                            : shape.rank() == 2 ? Shape(1, 1)
                                                                : Shape(1, 1, 1),
                                            32, 8);
    const auto finish_theirs = [this] { backends_.peer.finish(); };
    std::vector<Contender> entries = {
        {contenders::fragpu, ours, [this] { backends_.gpu.finish(); }},
        {"OpenCL, in the driver's groups", [&] { theirs(covering(shape, 1, 1), nullptr); }, finish_theirs},
        {"OpenCL, in groups of 256", [&] { theirs(covering(shape, 32, 8), &group); }, finish_theirs}};
    entries.push_back({contenders::clc, [&] { unported(covering(shape, 32, 8), group); }, entries[0].finish});
    if (by_hand_)
        entries.push_back({contenders::hand_written, [this] { by_hand_->step(); }, entries[0].finish});
    for (Contender& entry : entries) {
        // llvmpipe drops a queued draw that a later one covers.
        if (backends_.gpu.info().software) entry.prepare = [] {};
    }
    backends_.gpu.finish();
    const double first_run = milliseconds_for(entries[0], 1);
    std::vector<Timing> timings = measure(entries, std::chrono::seconds(1));
    timings.push_back({contenders::opencl, std::min(timings[1].milliseconds, timings[2].milliseconds)});
    timings.push_back({contenders::first_run, first_run});
    return timings;
}

/// Both add in the same order, but may fuse different operations and have different functions.
void Duel::require_agreement(const char* contender, const std::vector<float>& found,
                             const std::vector<float>& wanted) const {
    const auto [least, most] = std::ranges::minmax(wanted);
    const float tolerance = 1e-4F * std::max(-least, most);
    const auto is_close = [tolerance](float a, float b) { return std::abs(a - b) < tolerance; };
    if (!std::ranges::equal(found, wanted, is_close))
        fail(Errc::unsupported, "the results of '", contender, "' and OpenCL differ for ", name_);
}

}  // namespace fragpu::benchmarks
