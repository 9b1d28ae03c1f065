#include "core/program.hpp"

#include <algorithm>
#include <utility>

#include "core/binder.hpp"
#include "kernel/words.hpp"
#include "support/fail.hpp"

namespace fragpu {
namespace detail {

Program::Program(std::shared_ptr<Device> device, std::string_view parameters, std::string_view source,
                 const ProgramOptions& options)
    : device_(std::move(device)) {
    const Device::Call call(*device_, Device::Call::never_wait);
    const DeviceInfo& info = device_->driver().capabilities.info;
    compiled_ = std::make_shared<CompiledKernel>(
        device_->shaders(), analyse(parameters, source, options, kernel::dialect_of(info)));
    const auto arrays =
        static_cast<std::size_t>(std::ranges::count_if(kernel().parameters, &kernel::Parameter::is_array));
    if (arrays > info.max_arrays) {
        fail(Errc::limit_exceeded, "the program takes ", arrays, " arrays, but this driver's limit is ",
             info.max_arrays, ", one for each texture unit");
    }
    method_ = {.compute = device_->engine() == Engine::compute,
               .canary = kernel().has_loops && device_->needs_canary()};
    compiled_->check(likely_variant(kernel(), method_, max_results(*device_, method_)));
}

Array Program::exec(ElementType type, const Shape& shape, const Args& args) {
    const Device::Call call(*device_);
    check_result_count(1);
    check_result_type(0, type);
    ArrayData result{type, shape, nullptr};
    launch(bind(shape, args), std::array{&result});
    return make_array(device_, std::move(result));
}

void Program::exec_into(std::span<const Output> outs, const Args& args) {
    const Device::Call call(*device_);
    const std::vector<ArrayData*> outputs = check_outputs(outs);
    launch(bind(outputs[0]->shape, args), outputs);
}

std::string Program::glsl() const {
    const Device::Call call(*device_, Device::Call::never_wait);
    return compiled_->glsl();
}

void Program::launch(std::vector<Bound> arguments, std::span<ArrayData* const> outputs) {
    // An output whose texture is shared, with an argument or with anything else, gets a new one.
    Run run{compiled_, std::move(arguments), {}};
    for (const ArrayData* output : outputs) {
        const bool reusable = output->texture && !output->is_shared();
        run.outputs.push_back(reusable ? *output : allocate(*device_, output->type, output->shape));
    }
    std::vector<Dispatch> passes = passes_of(*device_, run, method_);
    device_->submit(passes);
    for (std::size_t at = 0; at < outputs.size(); ++at) *outputs[at] = std::move(run.outputs[at]);
}

std::vector<ArrayData*> Program::check_outputs(std::span<const Output> outs) const {
    check_result_count(outs.size());
    std::vector<ArrayData*> outputs;
    for (const Output& out : outs) {
        ArrayState* const array = out.array_->state();
        const std::size_t index = outputs.size();
        const auto refuse = [&](Errc code, const auto&... problem) {
            fail(code, "the array for ", result_name(index), problem...);
        };
        if (array == nullptr) refuse(Errc::empty_handle, " is freed, moved from or not yet made");
        if (array->device != device_) refuse(Errc::wrong_gpu, " is of another GPU");
        ArrayData& data = array->data;
        if (std::ranges::find(outputs, &data) != outputs.end())
            refuse(Errc::bad_argument, " is already the array for another result");
        check_result_type(index, data.type);
        if (index > 0 && data.shape != outputs[0]->shape) {
            refuse(Errc::shape_mismatch, " has shape ", to_string(data.shape), ", but the array for ",
                   result_name(0), " has ", to_string(outputs[0]->shape));
        }
        outputs.push_back(&data);
    }
    return outputs;
}

void Program::check_result_count(std::size_t count) const {
    const std::size_t results = kernel().signature.results.size();
    if (count != results) {
        fail(Errc::bad_argument, "the kernel has ", count_of(results, "result", "results"),
             ", but the call has ", count_of(count, "array", "arrays"),
             " for them; exec_into takes one for each");
    }
}

void Program::check_result_type(std::size_t index, ElementType type) const {
    const kernel::Result& result = kernel().signature.results[index];
    if (!kernel::can_store(result.type_name, type)) {
        std::string also;
        for (const ElementType other : kernel::element_types) {
            if (other != result.usual_type && kernel::can_store(result.type_name, other))
                append(also, " (", to_string(other), " takes it too)");
        }
        fail(Errc::type_mismatch, result_name(index), " has type ", result.type_name,
             ", so it needs an array of ", to_string(result.usual_type), ", not of ", to_string(type), also,
             "; exec<T> makes an array of T");
    }
}

std::vector<Bound> Program::bind(const Shape& shape, const Args& args) const {
    const std::size_t indices = kernel().signature.indices.size();
    if (indices > 1 && indices != shape.rank()) {
        fail(Errc::shape_mismatch, "the kernel takes ", indices, " indices, but the result has shape ",
             to_string(shape));
    }
    std::vector<Bound> bound = Binder::bind(kernel(), args, *device_);
    for (const kernel::AxisUse& use : kernel().axis_uses) {
        const Shape& asked = use.parameter < bound.size() ? bound[use.parameter].array.shape : shape;
        if (use.axis >= asked.rank()) {
            kernel().source.fail_at(Errc::shape_mismatch, use.offset, "shape ", to_string(asked),
                                    " has no axis ", use.axis);
        }
    }
    for (std::size_t at = 0; at < bound.size(); ++at) {
        const kernel::Parameter& parameter = kernel().parameters[at];
        if (parameter.edge != kernel::Edge::zero && bound[at].array.shape.size() == 0 && shape.size() > 0) {
            fail(Errc::shape_mismatch, "argument '", parameter.name, "' is empty, so '", to_string(parameter),
                 "' has no element to give");
        }
    }
    return bound;
}

std::string Program::result_name(std::size_t index) const {
    const std::string& name = kernel().signature.results[index].name;
    return name.empty() ? "the kernel's result" : concat("result '", name, "'");
}

}  // namespace detail

namespace {

detail::Program& require(const std::shared_ptr<detail::Program>& program) {
    if (!program) fail(Errc::empty_handle, "this GPUProgram is empty; make one with GPU::program()");
    return *program;
}

}  // namespace

std::string GPUProgram::glsl() const try { return require(program_).glsl(); } catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

detail::Array GPUProgram::exec_new(ElementType type, const Shape& shape, const Args& args) const try {
    return require(program_).exec(type, shape, args);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void GPUProgram::run(std::span<const Output> outs, const Args& args) const try {
    require(program_).exec_into(outs, args);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

}  // namespace fragpu
