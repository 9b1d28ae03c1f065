#include "core/fault_messages.hpp"

#include "compiler/passes/passes.hpp"

namespace fragpu::detail {
namespace {

/// As the kernel's `gpu` gets it.
std::string element_name(std::size_t flat, const Shape& shape, std::size_t indices) {
    if (indices == 1) return concat("element ", flat);
    std::vector<std::size_t> position(indices);
    for (std::size_t axis = indices; axis-- > 0; flat /= shape[axis]) position[axis] = flat % shape[axis];
    return concat("element (", join(position), ')');
}

}  // namespace

Error describe_fault(const compiler::Plan& plan, std::uint32_t site, std::size_t element,
                     std::span<const Shape> shapes) {
    using Kind = compiler::Fault::Kind;
    const compiler::Kernel& kernel = plan.module.kernel;
    const compiler::Fault& fault = plan.faults.at(site - 1);
    const std::string name = element_name(element, shapes.back(), plan.module.indices);
    const auto error = [&](Errc code, const auto&... parts) {
        return Error(code, kernel.source.report(fault.offset, concat(parts...)));
    };
    switch (fault.kind) {
        case Kind::assertion: return error(Errc::check_failed, "this assert fails, first for ", name);
        case Kind::nan: return error(Errc::check_failed, "this gives a NaN, first for ", name);
        case Kind::bounds:
            return error(Errc::check_failed, "this reads outside '", kernel.parameters[fault.parameter].name,
                         "', which has shape ", to_string(shapes[fault.parameter]), ", first for ", name);
        default:
            return error(Errc::limit_exceeded, "this loop had not ended after ",
                         kernel.options.max_turns.value_or(compiler::default_max_turns), " turns for ", name,
                         kernel.options.max_turns ? "" : "; if it needs more, set ProgramOptions::max_turns");
    }
}

Error describe_cut(const compiler::Plan& plan, std::uint32_t site, std::size_t budget) {
    const compiler::Module& module = plan.module;
    const std::string message =
        concat("this driver stops a kernel's loops after ", budget, " turns in all for one element, and ",
               site > 0 ? "this loop had not ended; if it should," : "this kernel took more;",
               " spread the work over several runs");
    return {Errc::limit_exceeded,
            module.kernel.source.report(site > 0 ? plan.faults.at(site - 1).offset : module.offset, message)};
}

}  // namespace fragpu::detail
