// The shape that each workload has on each backend.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

namespace fragpu::workloads {

struct ClcDevice;

/// A workload on one backend. It refers to the workload, which must outlive it.
template <class T>
class Runner {
public:
    Runner() = default;
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    virtual ~Runner() = default;

    /// Uploads the inputs, which starts the workload over.
    virtual void load() = 0;
    /// Queues one launch.
    virtual void step() = 0;
    virtual void finish() = 0;
    virtual void read_into(std::span<T> out) = 0;
    virtual std::size_t size() const = 0;

    std::vector<T> read() {
        std::vector<T> values(size());
        read_into(values);
        return values;
    }

    std::vector<T> run(std::size_t steps) {
        load();
        for (std::size_t done = 0; done < steps; ++done) step();
        return read();
    }
};

template <class T>
using RunnerPtr = std::unique_ptr<Runner<T>>;

/// A runner on a GPU or an opencl::Device, whose result is one array there.
template <class T, class Device, class Array>
class DeviceRunner : public Runner<T> {
public:
    DeviceRunner(Device on, Array values) : device(std::move(on)), result(std::move(values)) {}

    void finish() override { device.finish(); }
    void read_into(std::span<T> out) override { result.read(out); }
    std::size_t size() const override { return result.size(); }

protected:
    Device device;
    Array result;
};

template <class T>
using ShaderRunner = DeviceRunner<T, GPU, GPUMemory<T>>;

/// A plain C++ loop on one thread.
template <class T>
class HostRunner : public Runner<T> {
public:
    explicit HostRunner(std::size_t size) : result(size) {}

    void load() override {}
    void finish() override {}
    void read_into(std::span<T> out) override { std::copy(result.begin(), result.end(), out.begin()); }
    std::size_t size() const override { return result.size(); }

protected:
    std::vector<T> result;
};

/// How many elements differ in any bit, or are in only one of the two.
template <class T>
std::size_t count_mismatches(const std::vector<T>& a, const std::vector<T>& b) {
    const std::size_t common = std::min(a.size(), b.size());
    std::size_t mismatches = std::max(a.size(), b.size()) - common;
    const auto x = std::as_bytes(std::span(a));
    const auto y = std::as_bytes(std::span(b));
    if (common == 0 || std::memcmp(x.data(), y.data(), common * sizeof(T)) == 0) return mismatches;
    for (std::size_t at = 0; at < common * sizeof(T); at += sizeof(T)) {
        if (std::memcmp(&x[at], &y[at], sizeof(T)) != 0) ++mismatches;
    }
    return mismatches;
}

}  // namespace fragpu::workloads
