#include "core/program.hpp"

#include <algorithm>
#include <utility>

#include "core/binder.hpp"
#include "core/options.hpp"
#include "core/printing.hpp"
#include "core/shapes_check.hpp"
#include "support/fail.hpp"

namespace fragpu {
namespace detail {

Program::Program(std::shared_ptr<Device> device, std::string_view parameters, std::string_view source,
                 const ProgramOptions& options)
    : device_(std::move(device)),
      compiled_(device_->libraries(), compiler::read_kernel(parameters, source, with_environment(options),
                                                            device_->libraries().target())) {
    const compiler::Module& module = compiled_.checked();
    signature_ = {{module.kernel.parameters.begin(), module.kernel.parameters.end()},
                  module.indices,
                  {module.results.begin(), module.results.end()}};

    const auto arrays = static_cast<std::size_t>(
        std::ranges::count_if(module.kernel.parameters, &compiler::Parameter::is_array));
    const std::size_t for_printing = module.formats.empty() ? 0 : 3;  // See Method::Job::list_words.
    const std::size_t most = device_->driver().capabilities.info.max_arrays;
    if (arrays + for_printing > most) {
        fail(Errc::limit_exceeded, "the program takes ", arrays, " arrays",
             for_printing > 0 ? " and printf needs 3 more" : "", ", but this driver's limit is ", most,
             ", one for each texture unit");
    }
}

Array Program::exec(ElementType type, const Shape& shape, const Args& args) {
    const Device::Call call(*device_);
    check_result_count(1);
    check_result_type(0, type);
    ArrayData result{type, shape, nullptr};
    launch(args, std::array{&result});
    return make_array(device_, std::move(result));
}

void Program::exec_into(std::span<const Output> outs, const Args& args) {
    const Device::Call call(*device_);
    launch(args, check_outputs(outs));
}

std::string Program::glsl() {
    const compiler::Target& target = device_->libraries().target();
    const Specialisation& code = compiled_.latest();
    if (code.latest() != nullptr) return lower(code.plan(), *code.latest(), target).main;
    const compiler::Method method = method_for(*device_, code.plan());
    return lower(code.plan(), likely_variant(code.plan(), method, max_results(*device_, code.plan(), method)),
                 target)
        .main;
}

void Program::launch(const Args& args, std::span<ArrayData* const> outputs) {
    Run run = bind(outputs[0]->shape, args);
    // An output whose texture is shared, with an argument or with anything else, gets a new one.
    for (const ArrayData* output : outputs) {
        const bool reusable = output->texture && !output->is_shared();
        run.outputs.push_back(reusable ? *output : allocate(*device_, output->type, output->shape));
    }
    if (run.code->plan().prints) print_output(*device_, run);
    submit_run(*device_, run);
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
    const std::size_t results = signature_.results.size();
    if (count != results) {
        fail(Errc::bad_argument, "the kernel has ", count_of(results, "result", "results"),
             ", but the call has ", count_of(count, "array", "arrays"),
             " for them; exec_into takes one for each");
    }
}

void Program::check_result_type(std::size_t index, ElementType type) const {
    const compiler::Module::Result& result = compiled_.checked().results[index];
    if (!can_store(result.value_type, type)) {
        std::vector<std::string_view> others;
        for (const ElementType other : {ElementType::uint8, ElementType::rgba8, ElementType::int8,
                                        ElementType::int16, ElementType::uint16, ElementType::float16}) {
            if (other != result.element && can_store(result.value_type, other))
                others.push_back(to_string(other));
        }
        const std::string also = others.empty() ? "" : concat(" (", join(others, " or "), " takes it too)");
        fail(Errc::type_mismatch, result_name(index), " has type ", result.type, ", so it needs an array of ",
             to_string(result.element), ", not of ", to_string(type), also, "; exec<T> makes an array of T");
    }
}

Run Program::bind(const Shape& shape, const Args& args) {
    if (signature_.indices > 1 && signature_.indices != shape.rank()) {
        fail(Errc::shape_mismatch, "the kernel takes ", signature_.indices,
             " indices, but the result has shape ", to_string(shape));
    }
    std::vector<Bound> bound = Binder::bind(compiled_.kernel().parameters, args, *device_);
    check_shapes(compiled_.checked(), bound, shape);
    return {compiled_.specialise(facts_of(compiled_, bound, shape)), std::move(bound), {}};
}

std::string Program::result_name(std::size_t index) const {
    const std::string& name = signature_.results[index].name;
    return name.empty() ? "the kernel's result" : concat("result '", name, "'");
}

}  // namespace detail

namespace {

detail::Program& require(const std::shared_ptr<detail::Program>& program) {
    if (!program) fail(Errc::empty_handle, "this GPUProgram is empty; make one with GPU::program()");
    return *program;
}

}  // namespace

const Signature& GPUProgram::signature() const try {
    return require(program_).signature();
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

GPUProgram::Cost GPUProgram::cost() const try {
    return require(program_).cost();
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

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
