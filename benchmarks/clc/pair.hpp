#pragma once

#include <chrono>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/row.hpp"
#include "support/fail.hpp"
#include "workloads/java_random.hpp"
#include "workloads/opencl_runner.hpp"

namespace fragpu::benchmarks {

/// A launch of a kernel whose parameters are `out`, `x` and `n`.
struct Problem {
    const char* kernel;
    clc::WorkSize global, local;
    std::size_t n;
    std::size_t results, values;  ///< The lengths of `out` and `x`.
};

/// Unsigned words are a permutation. Other types have small whole numbers, whose sums are exact in any order.
template <class T>
std::vector<T> values_for(const Problem& problem) {
    std::vector<T> values(problem.values);
    workloads::JavaRandom random(1);
    if constexpr (std::is_same_v<T, std::uint32_t>) {
        std::iota(values.begin(), values.end(), 0U);
        for (std::size_t at = 1; at < values.size(); ++at)
            std::swap(values[at], values[random.next_bits(32) % (at + 1)]);
    } else {
        for (T& value : values) value = static_cast<T>(1 + random.next_bits(3));
    }
    return values;
}

/// A problem on an opencl::Device or a workloads::ClcDevice.
template <class T, class Device>
class Side {
public:
    Side(Device device, std::string_view source, const Problem& problem, const std::vector<T>& values)
        : device_(std::move(device)),
          problem_(problem),
          kernel_(device_.kernel(source, problem.kernel)),
          x_(device_.alloc(values)),
          out_(device_.template zeros<T>(problem.results)) {
        device_.finish();
    }

    void launch() const {
        kernel_.run(problem_.global, problem_.local, {out_, x_, static_cast<std::int32_t>(problem_.n)});
    }

    /// It refers to this side.
    Contender contender(const char* name) const {
        return {name, [this] { launch(); }, [this] { device_.finish(); }};
    }

    /// Of one launch on zeros.
    std::vector<T> result() {
        out_.write(std::vector<T>(problem_.results));
        launch();
        return out_.read();
    }

private:
    Device device_;
    Problem problem_;
    workloads::KernelOn<Device> kernel_;
    workloads::BufferOn<T, Device> x_, out_;
};

/// A problem on fragpu and on the peer.
template <class T, class Ours>
class Pair {
public:
    Pair(const Backends& backends, const Ours& device, std::string_view source, const Problem& problem)
        : values(values_for<T>(problem)),
          ours(device, source, problem, values),
          theirs(backends.peer, source, problem, values),
          backends_(backends),
          name_(problem.kernel),
          first_run_{contenders::first_run, milliseconds_for(ours.contender(contenders::fragpu), 1)} {
        require_agreement();
    }

    std::vector<Contender> launches() const {
        return {ours.contender(contenders::fragpu), theirs.contender(contenders::opencl)};
    }

    /// A kernel may change its plan as it runs, so the first entry runs for a second beforehand, and the
    /// results are compared again afterwards. The first run's time comes last.
    std::vector<Timing> time(std::vector<Contender> entries) {
        for (Contender& entry : entries) {
            // llvmpipe drops a queued draw that a later one covers.
            if (backends_.gpu.info().software) entry.prepare = [] {};
        }
        for (std::size_t count = 1; milliseconds_for(entries[0], count) < 500;) count *= 2;
        std::vector<Timing> timings = measure(entries, std::chrono::seconds(1));
        require_agreement();
        timings.push_back(first_run_);
        return timings;
    }

    const std::vector<T> values;
    Side<T, Ours> ours;
    Side<T, opencl::Device> theirs;

private:
    void require_agreement() {
        if (ours.result() != theirs.result())
            fail(Errc::unsupported, "fragpu and OpenCL give different results for ", name_);
    }

    const Backends& backends_;
    const char* name_;
    Timing first_run_;
};

}  // namespace fragpu::benchmarks
