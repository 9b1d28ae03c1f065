// One kernel of shaders/ordinary, timed and checked beside its twin in OpenCL C, on OpenCL and on fragpu.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <fragpu/clc.hpp>

#include "benchmarks/backends.hpp"
#include "benchmarks/row.hpp"
#include "workloads/java_random.hpp"
#include "workloads/runner.hpp"

namespace fragpu::benchmarks {

/// An argument on both devices. One with no name is only for the OpenCL C, which has no extents.
template <class Ours, class Theirs = Ours>
struct Twin {
    std::string name;
    Ours ours;
    Theirs theirs;
};

class Duel {
public:
    /// `kernel` names both files. OpenCL's function is `run`, and takes the result first.
    Duel(Backends backends, const std::string& kernel);

    const GPU& gpu() const { return backends_.gpu; }

    template <class T>
    Twin<GPUMemory<T>, opencl::Buffer<T>> array(std::string name, const std::vector<T>& values,
                                                const Shape& shape) const {
        return {std::move(name), backends_.gpu.alloc(values, shape), backends_.peer.alloc(values)};
    }

    /// Between -1 and 1.
    auto random(std::string name, const Shape& shape) {
        return array(std::move(name), floats(shape.size()), shape);
    }
    std::vector<float> floats(std::size_t count);
    std::int32_t below(std::size_t limit);

    template <class T>
    static Twin<T> value(std::string name, T number) {
        return {std::move(name), number, number};
    }
    static Twin<std::int32_t> extent(std::size_t length) {
        return value("", static_cast<std::int32_t>(length));
    }

    /// A hand-written shader joins the race.
    void add(workloads::RunnerPtr<float> by_hand) {
        by_hand_ = std::move(by_hand);
        by_hand_->load();
    }

    /// The OpenCL C gets work-items for this shape, and not one for each element of the result.
    void launch_over(const Shape& items) { items_ = items; }

    /// Throws unless the results agree.
    template <class T = float, class... Twins>
    std::vector<Timing> time(const Shape& shape, const Twins&... arguments) const {
        Args args;
        ((arguments.name.empty() ? args : args.set(arguments.name, arguments.ours)), ...);
        GPUMemory<T> ours = backends_.gpu.zeros<T>(shape);
        const GPUMemory<T> unported = backends_.gpu.zeros<T>(shape);
        const opencl::Buffer<T> theirs = backends_.peer.zeros<T>(shape.size());
        std::vector<Timing> timings = race(
            items_.value_or(shape), [&] { program_.exec_into(ours, args); },
            [&](const opencl::WorkSize& global, const opencl::WorkSize& local) {
                clc_kernel_.run(global, local, {unported, arguments.ours...});
            },
            [&](const opencl::WorkSize& global, const opencl::WorkSize* local) {
                local != nullptr ? kernel_.run(global, *local, {theirs, arguments.theirs...})
                                 : kernel_.run(global, {theirs, arguments.theirs...});
            });
        const std::vector<T> wanted = theirs.read();
        require_agreement(contenders::fragpu, floats_of(ours.read()), floats_of(wanted));
        require_agreement(contenders::clc, floats_of(unported.read()), floats_of(wanted));
        if (by_hand_) require_agreement(contenders::hand_written, by_hand_->read(), floats_of(wanted));
        return timings;
    }

private:
    /// With no `local` size the driver chooses one.
    using TheirLaunch = std::function<void(const opencl::WorkSize& global, const opencl::WorkSize* local)>;
    using ClcLaunch = std::function<void(const opencl::WorkSize& global, const opencl::WorkSize& local)>;

    template <class T>
    static std::vector<float> floats_of(const std::vector<T>& values) {
        if constexpr (std::is_arithmetic_v<T>) {
            return {values.begin(), values.end()};
        } else {
            std::vector<float> all;
            for (const T& vector : values) all.insert(all.end(), vector.begin(), vector.end());
            return all;
        }
    }

    std::vector<Timing> race(const Shape& shape, const std::function<void()>& ours, const ClcLaunch& unported,
                             const TheirLaunch& theirs) const;
    void require_agreement(const char* contender, const std::vector<float>& found,
                           const std::vector<float>& wanted) const;

    Backends backends_;
    std::string name_;
    GPUProgram program_;
    opencl::Kernel kernel_;
    clc::Kernel clc_kernel_;
    std::optional<Shape> items_;
    workloads::RunnerPtr<float> by_hand_;
    workloads::JavaRandom random_{1};
};

}  // namespace fragpu::benchmarks
