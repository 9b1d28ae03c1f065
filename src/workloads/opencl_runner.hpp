// Runners for the workloads' OpenCL C, on an opencl::Device or, through fragpu, on a GPU.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include <fragpu/clc.hpp>

#include "support/rounding.hpp"
#include "workloads/runner.hpp"

namespace fragpu::workloads {

/// A GPU with the interface of an opencl::Device.
struct ClcDevice {
    GPU gpu;

    clc::Kernel kernel(std::string_view source, std::string_view name, std::string_view options = {}) const {
        return clc::Program(gpu, source, options).kernel(name);
    }

    template <class T>
    GPUMemory<T> alloc(const std::vector<T>& values) const {
        return gpu.alloc(values);
    }

    template <class T>
    GPUMemory<T> zeros(std::size_t size) const {
        return gpu.zeros<T>(size);
    }

    void finish() const { gpu.finish(); }
};

template <class Device>
using KernelOn = decltype(std::declval<Device>().kernel("", ""));

template <class T, class Device>
using BufferOn = decltype(std::declval<Device>().template zeros<T>(0));

template <class T, class Device>
using OpenClRunner = DeviceRunner<T, Device, BufferOn<T, Device>>;

/// An OpenCL runner whose buffers are padded to whole work-groups. Its kernels then need no bounds test,
/// which can halve their speed on PoCL.
template <class T, class Device>
class PaddedRunner : public OpenClRunner<T, Device> {
public:
    /// The result has `margin` more elements than there are work-items.
    PaddedRunner(const Device& on, std::size_t length, std::size_t margin = 0)
        : OpenClRunner<T, Device>(on, on.template zeros<T>(round_up(length, group) + margin)),
          length_(length) {}

    std::size_t size() const override { return length_; }

protected:
    static constexpr std::size_t group = 256;

    std::size_t work_items() const { return round_up(length_, group); }

private:
    std::size_t length_;
};

}  // namespace fragpu::workloads
