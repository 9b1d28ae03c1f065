#include "core/probes.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <list>
#include <memory>
#include <vector>

#include "core/report.hpp"
#include "core/run.hpp"
#include "gl/fragment_engine.hpp"
#include "gl/timestamp.hpp"
#include "gl/transfer.hpp"
#include "runtime_shaders.hpp"

namespace fragpu::detail {
namespace {

/// A run of one of our own kernels, which has one parameter and one result.
class Probe {
public:
    Probe(Device& device, std::string_view parameter, std::string_view file)
        : device_(device), driver_(device.driver()), shaders_(driver_) {
        compiler::Libraries& libraries = device.libraries();
        run.code = CompiledKernel(libraries, compiler::read_kernel(parameter, runtime::shader_file(file), {},
                                                                   libraries.target()))
                       .specialise({});
        run.arguments.resize(1);
    }

    Dispatch pass(const compiler::Method& method) {
        return std::move(passes_of(device_, shaders_, run, method)[0]);
    }

    ArrayData zeros(ElementType type, std::size_t size) const {
        constexpr std::size_t side = 512;  // Any driver has it, whatever max_texture_size says.
        const gl::Layout layout = gl::layout_for(texel_format(type), texels_for(type, size), side, 1);
        ArrayData array{type, size, std::make_shared<gl::Texture>(driver_, layout)};
        gl::clear(driver_, *array.texture);
        return array;
    }

    Run run;

private:
    Device& device_;
    gl::Driver& driver_;
    ShaderCache shaders_;
};

using Seconds = std::chrono::duration<double>;

/// Times the work that is queued between calls of `lap`. A device that others use too serves each in turn,
/// for milliseconds. The host's clock would count the wait for a turn in every lap, so it is the last resort.
class Stopwatch {
public:
    explicit Stopwatch(gl::Driver& driver) : driver_(driver) { lap(); }

    void lap() {
        if (driver_.capabilities.timestamp_bits > 0) {
            on_device_.emplace_back(driver_);
        } else {
            driver_.gl.Finish();
            on_host_.push_back(std::chrono::steady_clock::now());
        }
    }

    Seconds time_of(std::size_t lap) const {
        if (on_device_.empty()) return on_host_[lap + 1] - on_host_[lap];
        return on_device_[lap + 1].since(on_device_[lap], driver_);
    }

private:
    gl::Driver& driver_;
    std::vector<gl::Timestamp> on_device_;
    std::vector<std::chrono::steady_clock::time_point> on_host_;
};

}  // namespace

std::size_t probe_targets(gl::Driver& driver) {
    constexpr std::size_t most_wanted = 8;
    gl::FragmentEngine engine(driver);
    std::list<gl::Texture> textures;
    std::vector<const gl::Texture*> targets;
    while (targets.size() < std::min(driver.capabilities.max_targets, most_wanted))
        targets.push_back(&textures.emplace_back(driver, gl::Layout()));
    while (targets.size() > 1 && !engine.can_draw_into(targets)) targets.pop_back();
    return targets.size();
}

LoopBudget probe_loop_budget(Device& device, Engine engine) {
    constexpr std::int32_t asked = 1 << 18;
    gl::Driver& driver = device.driver();
    Probe probe(device, "int turns", "probe_loops.glsl");
    probe.run.arguments[0] = {{asked}, 1, {}};
    probe.run.outputs = {probe.zeros(ElementType::int32, 1)};
    const bool canary = device.max_targets_with_report(engine) > 0;
    Dispatch pass = probe.pass({.compute = engine == Engine::compute, .canary = canary});

    // As a plain target, the canary's flag is left for the probe to judge.
    const ArrayData flag = probe.zeros(ElementType::rgba8, 1);
    if (canary) pass.targets.push_back(flag);
    pass.describe_cut = nullptr;
    device.submit(std::move(pass));

    std::int32_t counted = 0;
    gl::download(driver, *probe.run.outputs[0].texture, 0, std::as_writable_bytes(std::span(&counted, 1)));
    if (counted == asked) return {};
    return {static_cast<std::size_t>(std::max(counted, 1)), any_flag_is_set(driver, flag)};
}

bool compute_is_clearly_faster(Device& device) {
    constexpr std::size_t size = 1U << 20U;
    Probe probe(device, "float a[]", "probe_speed.glsl");
    Run& run = probe.run;
    run.arguments[0].array = probe.zeros(ElementType::float32, size);
    run.outputs = {probe.zeros(ElementType::float32, size)};

    // The engines take turns, so that a load falls on both. The best lap of each is free of most noise,
    // and of the time to compile.
    constexpr std::size_t laps = 16;
    Stopwatch stopwatch(device.driver());
    for (std::size_t lap = 0; lap < laps; ++lap) {
        for (int launch = 0; launch < 2; ++launch) {
            device.submit(probe.pass({.compute = lap % 2 == 1}));
            std::swap(run.arguments[0].array, run.outputs[0]);
        }
        stopwatch.lap();
    }
    std::array best = {Seconds::max(), Seconds::max()};
    for (std::size_t lap = 0; lap < laps; ++lap)
        best[lap % 2] = std::min(best[lap % 2], stopwatch.time_of(lap));
    const auto [on_fragments, on_compute] = best;
    return 2 * on_compute < on_fragments;
}

}  // namespace fragpu::detail
