#include <algorithm>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class ClearSpeller : public ir::Rewriter {
public:
    ClearSpeller(ir::Builder& builder, bool must_stay_rolled)
        : Rewriter(builder), must_stay_rolled_(must_stay_rolled) {}

private:
    using Code = std::span<const ir::Instruction* const>;

    /// Neighbouring rows of one length share a loop.
    void rewrite_all(Code code) override {
        while (!code.empty()) {
            std::size_t alike = 0;
            while (alike < code.size() && code[alike]->op == ir::Op::clear &&
                   code[alike]->variable->length == code[0]->variable->length)
                ++alike;
            alike > 0 ? clear(code.first(alike)) : visit(*code[0]);
            code = code.subspan(std::max<std::size_t>(alike, 1));
        }
    }

    /// Each store takes long to compile, and each turn counts against llvmpipe's budget. So a turn makes
    /// about four.
    void clear(Code clears) {
        constexpr std::int64_t few = 8;
        const auto length = static_cast<std::int64_t>(clears[0]->variable->length);
        const std::int64_t step = clears.size() > 2 ? 1 : 4 / static_cast<std::int64_t>(clears.size());
        const std::int64_t looped = length > few ? length / step * step : 0;
        const auto clear_at = [&](ir::Value index) {
            for (const ir::Instruction* each : clears)
                builder().store(each->variable, builder().zero(each->variable->type), index);
        };
        for (std::int64_t at = looped; at < length; ++at) clear_at(builder().integer(at));
        if (looped == 0) return;

        const ir::Value zero = must_stay_rolled_ ? hidden_zero(builder()) : builder().integer(0);
        const ir::Value end = builder().op(ir::Op::add, {zero, builder().integer(looped)});
        const ir::VariableRef label = ir::new_variable("clearing");
        const ir::VariableRef counter = ir::new_variable("cleared", ir::Type::i32);
        builder().store(counter, builder().integer(0));
        builder().loop(label, builder().capture([&] {
            const ir::Value first = builder().load(counter);
            builder().leave_if(builder().op(ir::Op::less_equal, {end, first}), label);
            for (std::int64_t at = 0; at < step; ++at)
                clear_at(builder().op(ir::Op::add, {first, builder().integer(at)}));
            builder().store(counter, builder().op(ir::Op::add, {first, builder().integer(step)}));
        }));
    }

    bool must_stay_rolled_;
};

}  // namespace

ir::Function spell_out_clears(const ir::Function& function, bool must_stay_rolled) {
    return contains(function.body, ir::Op::clear) ? run_pass<ClearSpeller>(function, must_stay_rolled)
                                                  : function;
}

}  // namespace fragpu::compiler
