#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <fragpu/program.hpp>

#include "core/array.hpp"
#include "core/compiled_kernel.hpp"
#include "core/device.hpp"
#include "core/run.hpp"

namespace fragpu::detail {

/// What the copies of a GPUProgram share. It checks each run, and hands it to the device.
class Program {
public:
    Program(std::shared_ptr<Device> device, std::string_view parameters, std::string_view source,
            const ProgramOptions& options);

    Array exec(ElementType type, const Shape& shape, const Args& args);
    void exec_into(std::span<const Output> outs, const Args& args);
    std::string glsl();

    const Signature& signature() const { return signature_; }
    GPUProgram::Cost cost() const { return {compiled_.checked().cost, compiled_.checked().has_loops}; }

private:
    void check_result_count(std::size_t count) const;
    void check_result_type(std::size_t index, ElementType type) const;
    std::vector<ArrayData*> check_outputs(std::span<const Output> outs) const;
    Run bind(const Shape& shape, const Args& args);
    void launch(const Args& args, std::span<ArrayData* const> outputs);
    std::string result_name(std::size_t index) const;

    std::shared_ptr<Device> device_;
    CompiledKernel compiled_;
    Signature signature_;
};

}  // namespace fragpu::detail
