#include "core/program.hpp"

#include <algorithm>
#include <utility>

#include "core/launch.hpp"
#include "kernel/generate.hpp"
#include "kernel/words.hpp"
#include "support/fail.hpp"

namespace fragpu {
namespace detail {

Program::Program(std::shared_ptr<Device> device, std::string_view parameters, std::string_view source,
                 const ProgramOptions& options)
    : device_(std::move(device)),
      kernel_(kernel::analyse(parameters, source, options,
                              kernel::dialect_of(device_->driver().capabilities.info))) {
    const Device::Call call(*device_);
    const gl::Capabilities& capabilities = device_->driver().capabilities;
    const auto arrays =
        static_cast<std::size_t>(std::ranges::count_if(kernel_.parameters, &kernel::Parameter::is_array));
    if (arrays > capabilities.info.max_arrays) {
        fail(Errc::limit_exceeded, "the program takes ", arrays, " arrays, but this driver's limit is ",
             capabilities.info.max_arrays, ", one for each texture unit");
    }

    const kernel::Variant likely = likely_variant(kernel_, capabilities.max_targets);
    try {
        shader(likely);
    } catch (const ConstantsRefused&) {
        known_.push_back({likely, {}});  // The stand-ins may be at fault. The first run will tell.
    }
}

Array Program::exec(ElementType type, const Shape& shape, const Args& args) {
    const Device::Call call(*device_);
    check_result_count(1);
    check_result_type(0, type);
    std::vector<Bound> bound = bind(shape, args);
    auto result = std::make_unique<ArrayState>(device_, type, shape);
    ArrayState* const output = result.get();
    launch(*this, {&output, 1}, bound);
    return Array(std::move(result));
}

void Program::exec_into(std::span<const Output> outs, const Args& args) {
    const Device::Call call(*device_);
    check_result_count(outs.size());
    std::vector<ArrayState*> outputs;
    for (const Output& out : outs) {
        ArrayState* const array = out.array_->state();
        const std::size_t index = outputs.size();
        if (array == nullptr) {
            fail(Errc::empty_handle, "the array for ", result_name(index),
                 " is freed, moved from or not yet made");
        }
        if (array->device != device_)
            fail(Errc::wrong_gpu, "the array for ", result_name(index), " is of another GPU");
        if (std::ranges::find(outputs, array) != outputs.end()) {
            fail(Errc::bad_argument, "the array for ", result_name(index),
                 " is already the array for another result");
        }
        check_result_type(index, array->type);
        if (index > 0 && array->shape != outputs[0]->shape) {
            fail(Errc::shape_mismatch, "the array for ", result_name(index), " has shape ",
                 to_string(array->shape), ", but the array for ", result_name(0), " has ",
                 to_string(outputs[0]->shape));
        }
        outputs.push_back(array);
    }
    std::vector<Bound> bound = bind(outputs[0]->shape, args);
    launch(*this, outputs, bound);
}

std::string Program::glsl() {
    const Device::Call call(*device_);
    return generate(kernel_, known_.front().variant).fragment.text();
}

std::shared_ptr<Shader> Program::shader(const kernel::Variant& variant) {
    const auto known = std::ranges::find(known_, variant, &KnownShader::variant);
    if (std::shared_ptr<Shader> found = known != known_.end() ? known->shader.lock() : nullptr) {
        std::rotate(known_.begin(), known, known + 1);
        device_->shaders().mark_used(*found);
        return found;
    }
    std::shared_ptr<Shader> made = device_->shaders().get(kernel_, variant);
    std::erase_if(known_, [](const KnownShader& each) { return each.shader.expired(); });
    known_.insert(known_.begin(), {variant, made});
    return made;
}

void Program::check_result_count(std::size_t count) const {
    const std::size_t results = kernel_.signature.results.size();
    if (count != results) {
        fail(Errc::bad_argument, "the kernel has ", count_of(results, "result", "results"),
             ", but the call has ", count_of(count, "array", "arrays"),
             " for them; exec_into takes one for each");
    }
}

void Program::check_result_type(std::size_t index, ElementType type) const {
    const kernel::Result& result = kernel_.signature.results[index];
    if (!kernel::can_store(result.type_name, type)) {
        fail(Errc::type_mismatch, result_name(index), " has type ", result.type_name,
             ", so it needs an array of ", to_string(result.usual_type), ", not of ", to_string(type));
    }
}

std::vector<Bound> Program::bind(const Shape& shape, const Args& args) const {
    const std::size_t indices = kernel_.signature.indices.size();
    if (indices > 1 && indices != shape.rank()) {
        fail(Errc::shape_mismatch, "the kernel takes ", indices, " indices, but the result has shape ",
             to_string(shape));
    }
    std::vector<Bound> bound = Binder::bind(kernel_, args, *device_);
    for (const kernel::AxisUse& use : kernel_.axis_uses) {
        const Shape& asked = use.parameter < bound.size() ? bound[use.parameter].shape : shape;
        if (use.axis >= asked.rank()) {
            kernel_.source.fail_at(Errc::shape_mismatch, use.offset, "shape ", to_string(asked),
                                   " has no axis ", use.axis);
        }
    }
    for (std::size_t at = 0; at < bound.size(); ++at) {
        const kernel::Parameter& parameter = kernel_.parameters[at];
        if (parameter.edge != kernel::Edge::zero && bound[at].shape.size() == 0 && shape.size() > 0) {
            fail(Errc::shape_mismatch, "argument '", parameter.name, "' is empty, so '", to_string(parameter),
                 "' has no element to give");
        }
    }
    return bound;
}

std::string Program::result_name(std::size_t index) const {
    const std::string& name = kernel_.signature.results[index].name;
    return name.empty() ? "the kernel's result" : concat("result '", name, "'");
}

}  // namespace detail

namespace {

detail::Program& require(const std::shared_ptr<detail::Program>& program) {
    if (!program) fail(Errc::empty_handle, "this GPUProgram is empty; make one with GPU::program()");
    return *program;
}

}  // namespace

std::string GPUProgram::glsl() const { return require(program_).glsl(); }

detail::Array GPUProgram::exec_new(ElementType type, const Shape& shape, const Args& args) const {
    return require(program_).exec(type, shape, args);
}

void GPUProgram::run(std::span<const Output> outs, const Args& args) const {
    require(program_).exec_into(outs, args);
}

}  // namespace fragpu
