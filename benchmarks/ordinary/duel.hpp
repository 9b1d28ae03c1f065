// One kernel of shaders/ordinary, timed and checked beside its twin in OpenCL C.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/row.hpp"
#include "workloads/java_random.hpp"
#include "workloads/runner.hpp"

namespace fragpu::benchmarks {

/// An argument on both devices. One with no name is only for OpenCL, which has no extents.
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

    /// Throws unless the results agree.
    template <class T = float, class... Twins>
    std::vector<Timing> time(const Shape& shape, const Twins&... arguments) const {
        Args args;
        ((arguments.name.empty() ? args : args.set(arguments.name, arguments.ours)), ...);
        GPUMemory<T> ours = backends_.gpu.zeros<T>(shape);
        const opencl::Buffer<T> theirs = backends_.peer.zeros<T>(shape.size());
        std::vector<Timing> timings = race(
            shape, [&] { program_.exec_into(ours, args); },
            [&](const opencl::WorkSize& global, const opencl::WorkSize* local) {
                local != nullptr ? kernel_.run(global, *local, {theirs, arguments.theirs...})
                                 : kernel_.run(global, {theirs, arguments.theirs...});
            });
        const std::vector<T> wanted = theirs.read();
        require_agreement(std::as_bytes(std::span<const T>(ours.read())), std::as_bytes(std::span(wanted)));
        if (by_hand_)
            require_agreement(std::as_bytes(std::span<const float>(by_hand_->read())),
                              std::as_bytes(std::span(wanted)));
        return timings;
    }

private:
    /// With no `local` size the driver chooses one.
    using TheirLaunch = std::function<void(const opencl::WorkSize& global, const opencl::WorkSize* local)>;

    std::vector<Timing> race(const Shape& shape, const std::function<void()>& ours,
                             const TheirLaunch& theirs) const;
    void require_agreement(std::span<const std::byte> ours, std::span<const std::byte> theirs) const;

    Backends backends_;
    std::string name_;
    GPUProgram program_;
    opencl::Kernel kernel_;
    workloads::RunnerPtr<float> by_hand_;
    workloads::JavaRandom random_{1};
};

}  // namespace fragpu::benchmarks
