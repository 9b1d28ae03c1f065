// <fragpu/clc.hpp>: checks the kinds and types of arguments, and hands them to a Runner.
#include <algorithm>

#include <fragpu/clc.hpp>

#include "clc/parameters.hpp"
#include "clc/runner.hpp"
#include "compiler/clc/limits.hpp"
#include "support/opencl_call.hpp"

namespace fragpu::clc {
namespace {

using compiler::clc::Type;
using opencl::detail::Passing;

opencl::Parameter parameter_of(const compiler::clc::Function::Parameter& declared) {
    const Type& type = declared.variable->type;
    const Type& held = type.is_pointer() ? *type.element : type;
    const Passing passing = !type.is_pointer()                          ? Passing::scalar
                            : held.space == compiler::clc::Space::local ? Passing::local
                                                                        : Passing::buffer;
    // By the name of the scalar itself, so that a typedef is seen through.
    const std::string scalar = held.is_numbers() ? to_string(compiler::clc::numbers(held.scalar)) : "";
    return {declared.variable->name, declared.type_name, passing, opencl::scalar_named(scalar)};
}

/// An opencl::detail::Scalar cannot say `half`. A `ushort` may stand for one, as it does in OpenCL's hosts.
bool agree_on_halves(const Type& held, ElementType type) {
    if (held.kind == Type::Kind::half) return type == ElementType::float16 || type == ElementType::uint16;
    return type != ElementType::float16 || !held.is_numbers() || held.scalar == compiler::ir::Type::u16;
}

Sizes padded(const WorkSize& size) {
    Sizes sizes{1, 1, 1};
    std::ranges::copy(size.counts(), sizes.begin());
    return sizes;
}

/// While it lives, a list gets the shaders that the device launches.
class LaunchListing {
public:
    LaunchListing(detail::Device& device, std::vector<std::shared_ptr<const detail::Shader>>& list)
        : call_(device), device_(device) {
        list.clear();
        device_.list_launches(&list);
    }
    LaunchListing(const LaunchListing&) = delete;
    LaunchListing& operator=(const LaunchListing&) = delete;
    ~LaunchListing() { device_.list_launches(nullptr); }

private:
    detail::Device::Call call_;
    detail::Device& device_;
};

template <class State>
State& require_made(const std::shared_ptr<State>& state, std::string_view what) {
    if (!state) fail(Errc::empty_handle, "this clc::", what, " is default-constructed or moved from");
    return *state;
}

}  // namespace

struct ProgramState {
    std::shared_ptr<detail::Device> device;
    std::shared_ptr<const compiler::clc::Unit> unit;
    std::function<void(std::string_view)> print;
    std::function<bool()> should_stop;
};

struct KernelState {
    KernelState(const ProgramState& program, const compiler::clc::Function& function)
        : runner(program.device, program.unit, function),
          kernel(function),
          print(program.print),
          should_stop(program.should_stop),
          described(parameters_of(runner.code())) {
        for (const auto& each : function.parameters) parameters.push_back(parameter_of(each));
    }

    void run(const WorkSize& global, const WorkSize* local, std::span<const Argument> arguments) {
        const Launch launch = launch_of(global, local, arguments);
        const LaunchListing listing(*runner.device(), shaders);
        runner.run(launch);
    }

    Launch launch_of(const WorkSize& global, const WorkSize* local,
                     std::span<const Argument> arguments) const {
        Launch launch{.dimensions = global.counts().size(),
                      .global = padded(global),
                      .print = print,
                      .should_stop = should_stop ? &should_stop : nullptr};
        opencl::check_count(kernel.name, parameters, arguments.size());
        for (std::size_t at = 0; at < arguments.size(); ++at) add(launch, at, arguments[at].view_);
        if (local != nullptr) {
            check_groups(kernel, global.counts(), local->counts());
            launch.local = padded(*local);
        }
        return launch;
    }

    void add(Launch& launch, std::size_t at, const opencl::detail::ArgumentView& argument) const {
        const auto refuse = [&](Errc code, const auto&... why) {
            opencl::refuse_argument(kernel.name, parameters[at], code, why...);
        };
        opencl::check_argument(kernel.name, parameters[at], argument);
        if (argument.passing == Passing::local) {
            if (argument.count > compiler::clc::limits::local_bytes / argument.element_bytes) {
                refuse(Errc::limit_exceeded, "asks for ", argument.count,
                       " elements of local memory, but there is room for ",
                       compiler::clc::limits::local_bytes / argument.element_bytes);
            }
            launch.arguments.emplace_back(LocalBytes{argument.count * argument.element_bytes});
        } else if (argument.passing == Passing::scalar) {
            const Type& type = kernel.parameters[at].variable->type;
            const std::size_t size = size_of(type);
            const bool lacks_padding =
                type.is_vector() && type.length == 3 && 4 * argument.element_bytes == 3 * size;
            if (argument.element_bytes != size && !lacks_padding) {
                refuse(Errc::type_mismatch, "must be ", parameters[at].type, ", of ",
                       count_of(size, "byte", "bytes"), ", but has ", argument.element_bytes);
            }
            ValueBytes bytes(size);
            std::copy_n(static_cast<const std::byte*>(argument.value), argument.element_bytes, bytes.begin());
            launch.arguments.emplace_back(std::move(bytes));
        } else if (argument.count == 0) {
            launch.arguments.emplace_back(Bytes{});
        } else {
            // As on opencl::Buffer, the constness of a handle says nothing of its elements.
            auto* array = static_cast<detail::ArrayState*>(const_cast<void*>(argument.value));
            if (array == nullptr) refuse(Errc::empty_handle, "is freed, moved from or not yet made");
            if (array->device != runner.device()) refuse(Errc::wrong_gpu, "belongs to another GPU");
            if (!agree_on_halves(*kernel.parameters[at].variable->type.element, array->data.type)) {
                refuse(Errc::type_mismatch, "is declared as ", parameters[at].type, ", but is a buffer of ",
                       to_string(array->data.type));
            }
            launch.arguments.emplace_back(Bytes{array, 0, array->data.bytes()});
        }
    }

    Runner runner;
    const compiler::clc::Function& kernel;
    std::function<void(std::string_view)> print;
    std::function<bool()> should_stop;
    std::vector<opencl::Parameter> parameters;
    std::vector<Parameter> described;
    std::vector<std::shared_ptr<const detail::Shader>> shaders;  ///< Of the last run.
};

void Kernel::run(const WorkSize& global, std::span<const Argument> arguments) const try {
    require_made(state_, "Kernel").run(global, nullptr, arguments);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void Kernel::run(const WorkSize& global, const WorkSize& local, std::span<const Argument> arguments) const
    try {
    require_made(state_, "Kernel").run(global, &local, arguments);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

const std::vector<Parameter>& Kernel::parameters() const { return require_made(state_, "Kernel").described; }

double Kernel::operations(const WorkSize& global, const std::optional<WorkSize>& local,
                          std::span<const Argument> arguments, double unknown_turns) const try {
    const KernelState& state = require_made(state_, "Kernel");
    return state.runner.operations(state.launch_of(global, local ? &*local : nullptr, arguments),
                                   unknown_turns);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::string_view Kernel::plan() const { return require_made(state_, "Kernel").runner.chooser().plan(); }

std::string Kernel::explain() const try {
    return require_made(state_, "Kernel").runner.chooser().explanation();
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::vector<std::string> Kernel::glsl() const try {
    std::vector<std::string> texts;
    for (const auto& shader : require_made(state_, "Kernel").shaders) texts.push_back(shader->glsl);
    return texts;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

Program::Program(const GPU& gpu, std::string_view source, std::string_view build_options,
                 const Options& options) try {
    const std::shared_ptr<detail::Device>& device = detail::Access::device(gpu);
    const compiler::clc::SourceFile file{options.name, std::string(source), std::string(build_options),
                                         options.include};
    state_ = std::make_shared<ProgramState>(
        ProgramState{device, compiler::clc::build({&file, 1}), options.print, options.should_stop});
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::vector<std::string> Program::kernel_names() const try {
    std::vector<std::string> names;
    for (const auto* each : require_made(state_, "Program").unit->kernels) names.push_back(each->name);
    return names;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

Kernel Program::kernel(std::string_view name) const try {
    const ProgramState& program = require_made(state_, "Program");
    const auto& kernels = program.unit->kernels;
    const auto found = std::ranges::find(kernels, name, &compiler::clc::Function::name);
    if (found == kernels.end()) {
        fail(Errc::bad_argument, "the source has no kernel '", name, "'; it has ",
             kernels.empty() ? "none" : join(kernel_names()));
    }
    return Kernel(std::make_shared<KernelState>(program, **found));
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

}  // namespace fragpu::clc
