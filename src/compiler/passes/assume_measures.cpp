#include <algorithm>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class MeasureAssumer : public ir::Rewriter {
public:
    MeasureAssumer(ir::Builder& builder, const Plan& plan, const Variant& variant)
        : Rewriter(builder), parameters_(plan.module.kernel.parameters), variant_(variant) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        const std::optional<std::size_t> parameter = measured_by(old, parameters_);
        if (!parameter) return copy(old);
        if (const std::optional<int> value = variant_.arguments[*parameter].value)
            return builder().integer(old.type, *value);
        ir::Instruction known = old;
        if (variant_.arguments[*parameter].is_positive)
            known.range.least = std::max<std::int64_t>(old.range.least, 1);
        if (variant_.arguments[*parameter].residue == 0) known.zero_bits = 2;
        return copy(known);
    }

    std::span<const Parameter> parameters_;
    const Variant& variant_;
};

}  // namespace

ir::Function assume_measures(const ir::Function& function, const Plan& plan, const Variant& variant) {
    return run_pass<MeasureAssumer>(function, plan, variant);
}

}  // namespace fragpu::compiler
