#include "icd/kernel.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

#include "clc/runner.hpp"
#include "compiler/clc/limits.hpp"
#include "icd/compile.hpp"
#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "icd/running.hpp"
#include "support/text.hpp"

namespace fragpu::icd {
namespace {

using compiler::clc::Space;
using compiler::clc::Type;

/// Programs expect kernels of an executable's binary even if they have not built it. Whoever calls this has
/// the program's mutex.
void require_executable(Program& program) {
    const std::optional<Binary>& given = program.given_binary;
    if (program.build.status == CL_BUILD_NONE && given && given->kind == Binary::Kind::executable)
        program.build = compile_binary(*given);
    require(program.build.unit != nullptr, CL_INVALID_PROGRAM_EXECUTABLE);
}

/// Lowers a kernel at its first use. Returns null if it is refused, and reports why. Whoever calls this has
/// the program's mutex.
std::shared_ptr<clc::Runner> runner_for(Program& program, const Function& function) {
    Build& build = program.build;
    std::shared_ptr<clc::Runner>& runner = build.runners[&function];
    if (runner) return runner;
    try {
        Device& device = Device::get();
        device.call([&](const GPU& gpu) {
            runner = device.make<clc::Runner>(detail::Access::device(gpu), build.unit, function);
        });
    } catch (const Error& error) {
        if (std::erase(build.kernels, &function) > 0) append(build.log, error.what(), '\n');
        program.context->report(error.what());
    }
    return runner;
}

cl_kernel create_kernel(cl_program handle, const char* name) {
    const auto program = find<Program>(handle);
    std::unique_lock lock(program->mutex);
    require_executable(*program);
    require(name != nullptr, CL_INVALID_VALUE);
    const std::vector<const Function*>& all = program->build.unit->kernels;
    const auto found = std::ranges::find(all, name, &Function::name);
    require(found != all.end(), CL_INVALID_KERNEL_NAME);
    if (const auto runner = runner_for(*program, **found)) {
        const auto kernel = std::make_shared<Kernel>(program, **found, runner);
        lock.unlock();
        kernel->prepare();
        return publish(kernel);
    }
    lock.unlock();
    wait_for_callbacks();
    throw Failure{CL_INVALID_KERNEL_DEFINITION};
}

/// Whoever asks for them all may launch few, so each is prepared only when it gets an argument.
void create_all_kernels(cl_program handle, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    const auto program = find<Program>(handle);
    const std::lock_guard lock(program->mutex);
    require_executable(*program);
    const Build& build = program->build;
    for (const Function* function : std::vector(build.kernels)) runner_for(*program, *function);
    require(kernels == nullptr || room >= build.kernels.size(), CL_INVALID_VALUE);
    if (count != nullptr) *count = static_cast<cl_uint>(build.kernels.size());
    if (kernels == nullptr) return;
    for (const Function* function : build.kernels)
        *kernels++ = publish(std::make_shared<Kernel>(program, *function, build.runners.at(function)));
}

const Function::Parameter& parameter_at(const Kernel& kernel, cl_uint index) {
    require(index < kernel.function.parameters.size(), CL_INVALID_ARG_INDEX);
    return kernel.function.parameters[index];
}

Kernel::Argument argument_for(const Type& type, const Context& context, std::size_t size, const void* value) {
    if (!type.is_pointer()) {
        require(value != nullptr, CL_INVALID_ARG_VALUE);
        require(size == size_of(type), CL_INVALID_ARG_SIZE);
        const auto* const first = static_cast<const std::byte*>(value);
        return clc::ValueBytes(first, first + size);
    }
    if (type.element->space == Space::local) {
        require(value == nullptr, CL_INVALID_ARG_VALUE);
        require(size > 0, CL_INVALID_ARG_SIZE);
        return clc::LocalBytes{size};
    }
    require(size == sizeof(void*), CL_INVALID_ARG_SIZE);
    cl_mem handle = nullptr;
    if (value != nullptr) std::memcpy(&handle, value, size);
    if (handle == nullptr) return nullptr;
    const auto buffer = find<Buffer>(handle);
    require(buffer->context.get() == &context, CL_INVALID_MEM_OBJECT);
    return std::weak_ptr(buffer);
}

void set_kernel_argument(cl_kernel handle, cl_uint index, std::size_t size, const void* value) {
    const auto kernel = find<Kernel>(handle);
    Kernel::Argument argument =
        argument_for(parameter_at(*kernel, index).variable->type, *kernel->program->context, size, value);
    kernel->prepare();
    const std::lock_guard lock(kernel->mutex);
    kernel->arguments[index] = std::move(argument);
}

void get_kernel_info(cl_kernel handle, cl_kernel_info name, std::size_t room, void* value,
                     std::size_t* size) {
    const auto kernel = find<Kernel>(handle);
    const Answer answer(room, value, size);
    switch (name) {
        case CL_KERNEL_FUNCTION_NAME: return answer.give_text(kernel->function.name);
        case CL_KERNEL_NUM_ARGS: return answer.give(static_cast<cl_uint>(kernel->function.parameters.size()));
        case CL_KERNEL_REFERENCE_COUNT: return answer.give(kernel->references());
        case CL_KERNEL_CONTEXT: return answer.give(kernel->program->context->handle());
        case CL_KERNEL_PROGRAM: return answer.give(kernel->program->handle());
        case CL_KERNEL_ATTRIBUTES: return answer.give_text(kernel->function.attributes);
        default: throw Failure{CL_INVALID_VALUE};
    }
}

void get_work_group_info(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name,
                         std::size_t room, void* value, std::size_t* size) {
    const auto kernel = find<Kernel>(handle);
    if (device != nullptr) Device::find(device);
    const Answer answer(room, value, size);
    const std::lock_guard lock(kernel->mutex);
    switch (name) {
        case CL_KERNEL_WORK_GROUP_SIZE: return answer.give(compiler::clc::limits::group_size);
        case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
            return answer.give(kernel->function.required_group.value_or(clc::Sizes{}));
        case CL_KERNEL_LOCAL_MEM_SIZE: return answer.give<cl_ulong>(kernel->local_bytes(kernel->arguments));
        case CL_KERNEL_PRIVATE_MEM_SIZE:
            return answer.give<cl_ulong>(kernel->runner->code().entry.private_bytes);
        case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
            return answer.give<std::size_t>(4);  // A texel's words.
        default: throw Failure{CL_INVALID_VALUE};
    }
}

cl_kernel_arg_address_qualifier address_qualifier_of(const Type& type) {
    switch (type.is_pointer() ? type.element->space : Space::private_memory) {
        case Space::global: return CL_KERNEL_ARG_ADDRESS_GLOBAL;
        case Space::constant: return CL_KERNEL_ARG_ADDRESS_CONSTANT;
        case Space::local: return CL_KERNEL_ARG_ADDRESS_LOCAL;
        default: return CL_KERNEL_ARG_ADDRESS_PRIVATE;
    }
}

cl_kernel_arg_type_qualifier type_qualifiers_of(const Type& type) {
    cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
    if (!type.is_pointer()) return qualifiers;
    if (type.element->is_const || type.element->space == Space::constant)
        qualifiers |= CL_KERNEL_ARG_TYPE_CONST;
    if (type.element->is_volatile) qualifiers |= CL_KERNEL_ARG_TYPE_VOLATILE;
    if (type.is_restrict) qualifiers |= CL_KERNEL_ARG_TYPE_RESTRICT;
    return qualifiers;
}

bool has_argument_info(Program& program) {
    const std::lock_guard lock(program.mutex);
    return std::ranges::any_of(program.build.binary->modules, [](const Module& module) {
        return module.options.find("-cl-kernel-arg-info") != std::string::npos;
    });
}

void get_argument_info(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, std::size_t room,
                       void* value, std::size_t* size) {
    const auto kernel = find<Kernel>(handle);
    const auto& [variable, type_name] = parameter_at(*kernel, index);
    require(has_argument_info(*kernel->program), CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    const Answer answer(room, value, size);
    switch (name) {
        case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return answer.give(address_qualifier_of(variable->type));
        case CL_KERNEL_ARG_ACCESS_QUALIFIER:
            return answer.give<cl_kernel_arg_access_qualifier>(CL_KERNEL_ARG_ACCESS_NONE);
        case CL_KERNEL_ARG_TYPE_NAME: return answer.give_text(type_name);
        case CL_KERNEL_ARG_TYPE_QUALIFIER: return answer.give(type_qualifiers_of(variable->type));
        case CL_KERNEL_ARG_NAME: return answer.give_text(variable->name);
        default: throw Failure{CL_INVALID_VALUE};
    }
}

}  // namespace

Kernel::Kernel(std::shared_ptr<Program> owner, const Function& code, std::shared_ptr<clc::Runner> lowered)
    : program(std::move(owner)),
      function(code),
      runner(std::move(lowered)),
      arguments(code.parameters.size()) {
    ++program->live_kernels;
}

Kernel::~Kernel() { --program->live_kernels; }

void Kernel::prepare() {
    if (is_prepared.exchange(true)) return;
    const std::lock_guard lock(program->mutex);
    if (!program->build.prepared.insert(&function).second) return;
    try {
        Device::get().call([this](const GPU& /*gpu*/) { runner->prepare(); });
    } catch (const Error&) {
        // Another plan may yet run it.
    }
}

std::size_t Kernel::local_bytes(const Arguments& given) const {
    std::size_t bytes = function.local_bytes;
    for (const std::optional<Argument>& argument : given) {
        if (const auto* local = argument ? std::get_if<clc::LocalBytes>(&*argument) : nullptr)
            bytes += std::min(local->count, SIZE_MAX - bytes);
    }
    return bytes;
}

void add_kernel_calls(cl_icd_dispatch& table) {
    table.clCreateKernel = entry<create_kernel>;
    table.clCreateKernelsInProgram = entry<create_all_kernels>;
    table.clRetainKernel = entry<retain_object<Kernel>>;
    table.clReleaseKernel = entry<release_object<Kernel>>;
    table.clSetKernelArg = entry<set_kernel_argument>;
    table.clGetKernelInfo = entry<get_kernel_info>;
    table.clGetKernelWorkGroupInfo = entry<get_work_group_info>;
    table.clGetKernelArgInfo = entry<get_argument_info>;
}

}  // namespace fragpu::icd
