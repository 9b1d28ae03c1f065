#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <fragpu/program.hpp>

#include "core/array.hpp"
#include "core/binder.hpp"
#include "core/device.hpp"
#include "kernel/kernel.hpp"
#include "kernel/variant.hpp"

namespace fragpu::detail {

/// What the copies of a GPUProgram share. It checks each run, and hands it to launch().
class Program {
public:
    Program(std::shared_ptr<Device> device, std::string_view parameters, std::string_view source,
            const ProgramOptions& options);

    Array exec(ElementType type, const Shape& shape, const Args& args);
    void exec_into(std::span<const Output> outs, const Args& args);
    std::string glsl();

    Device& device() const { return *device_; }
    const kernel::Kernel& kernel() const { return kernel_; }

    /// The shader for a variant, compiled if need be.
    std::shared_ptr<Shader> shader(const kernel::Variant& variant);

private:
    struct KnownShader {
        kernel::Variant variant;
        std::weak_ptr<Shader> shader;  // The cache may drop it.
    };

    void check_result_count(std::size_t count) const;
    void check_result_type(std::size_t index, ElementType type) const;
    std::vector<Bound> bind(const Shape& shape, const Args& args) const;
    std::string result_name(std::size_t index) const;

    std::shared_ptr<Device> device_;
    kernel::Kernel kernel_;
    std::vector<KnownShader> known_;  // The latest first. Spares a run from generating text.
};

}  // namespace fragpu::detail
