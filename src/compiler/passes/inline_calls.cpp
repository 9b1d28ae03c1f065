#include <unordered_map>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// The copies of a function share its variables. That is safe, as none runs inside another.
class Inliner : public ir::Rewriter {
public:
    Inliner(ir::Builder& builder, const std::vector<bool>& is_large)
        : Rewriter(builder), is_large_(is_large) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        constexpr auto small = static_cast<std::int64_t>(most_that_is_small);
        switch (old.op) {
            case ir::Op::call:
                results_[&old] = Inliner(builder(), is_large_).expand(*old.function, now(old.operands));
                return nullptr;
            case ir::Op::result_of: return results_[old.operands[0]][static_cast<std::size_t>(old.number)];
            case ir::Op::index:
                return within(old, {0, is_small(is_large_.size() - 1) ? small : INT32_MAX - 1});
            case ir::Op::size:
            case ir::Op::extent:
                return is_small(now(old.operands[0])->number) ? within(old, {0, small}) : copy(old);
            case ir::Op::uniform:
                return is_small(old.number / 16) ? within(old, {is_signed(old.type) ? -small : 0, small})
                                                 : copy(old);
            default: return copy(old);
        }
    }

    bool is_small(std::uint64_t parameter) const {
        return parameter < is_large_.size() && !is_large_[static_cast<std::size_t>(parameter)];
    }

    ir::Value within(ir::Instruction input, ir::Range range) {
        input.range = range;
        return copy(input);
    }

    const std::vector<bool>& is_large_;
    std::unordered_map<const ir::Instruction*, ir::Values> results_;
};

}  // namespace

ir::Function inline_calls(const ir::Function& function, const std::vector<bool>& is_large) {
    return run_pass<Inliner>(function, is_large);
}

}  // namespace fragpu::compiler
