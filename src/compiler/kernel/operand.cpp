#include "compiler/kernel/operand.hpp"

#include <algorithm>

#include "compiler/fault.hpp"
#include "compiler/kernel/limits.hpp"

namespace fragpu::compiler {

void Context::locate(std::size_t offset) {
    if (module == nullptr) return;
    builder.locate(offset);
    if (builder.size() > limits::instructions) {
        source.fail_at(Errc::limit_exceeded, offset, "the kernel has more than ", limits::instructions,
                       " operations, counting each number of a vector or an array that is copied");
    }
    if (builder.work() > limits::work) {
        source.fail_at(Errc::limit_exceeded, offset, "reading the kernel takes more than ", limits::work,
                       " steps; pass large tables as array parameters, and put repeated work in a loop");
    }
}

Operand Context::checked(Operand operand) {
    if (module == nullptr || !module->options.checks.nan) return operand;
    locate(operand.offset);
    for (const ir::Value scalar : operand.scalars) {
        if (is_real(scalar->type) && !scalar->is_constant())
            add_check(builder, builder.opposite(arithmetic.call("isnan", {scalar})), {Fault::Kind::nan});
    }
    return operand;
}

Operand zero_of(Context& context, const Type& type, std::size_t offset) {
    Operand zero = make_operand(type, {}, offset);
    for (const ir::Type scalar : ir_types(type)) zero.scalars.push_back(context.builder.zero(scalar));
    return zero;
}

bool is_constant(const Operand& operand) {
    return !operand.scalars.empty() &&
           std::ranges::all_of(operand.scalars, [](ir::Value each) { return each->is_constant(); });
}

}  // namespace fragpu::compiler
