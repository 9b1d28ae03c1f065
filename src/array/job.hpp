#pragma once

#include <initializer_list>
#include <memory>
#include <string_view>

#include <fragpu/detail/term.hpp>
#include <fragpu/gpu.hpp>

#include "steps/step.hpp"

namespace fragpu::algorithms {

using detail::Term;

/// Throws Errc::wrong_gpu, naming the call, unless the terms' arrays are all of one GPU.
std::shared_ptr<Device> common_device(std::string_view call, std::initializer_list<Term> terms);

/// One call of an algorithm. All its steps share one switch of context.
class Job {
public:
    Job(std::string_view call, std::initializer_list<Term> terms)
        : device_(common_device(call, terms)), call_(*device_) {}
    Job(std::string_view call, std::initializer_list<Term> terms, Device::Call::KeepDeferred keep)
        : device_(common_device(call, terms)), call_(*device_, keep) {}
    explicit Job(const GPU& gpu) : device_(detail::Access::device(gpu)), call_(*device_) {}

    Device& device() const { return *device_; }
    detail::Array result(ArrayData data) const { return make_array(device_, std::move(data)); }

private:
    std::shared_ptr<Device> device_;
    Device::Call call_;
};

}  // namespace fragpu::algorithms
