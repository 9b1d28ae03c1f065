#include "compiler/clc/direct/indices.hpp"

#include <cstdint>
#include <utility>

#include "compiler/clc/direct/outline.hpp"
#include "compiler/ir/identities.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::direct {
namespace {

class IndexSharer : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (!is_access(old) || !old.name.empty()) return copy(old);
        ir::Instruction made = old;
        made.operands = now(old.operands);
        made.operands[0] = shared(made.operands[0]);
        return builder().add(std::move(made));
    }

    /// An offset is below 2^31. So without a positive constant it is an int, and without a negative one a
    /// uint.
    ir::Value shared(ir::Value index) {
        if (index->op != ir::Op::shift_right || !index->operands[1]->is_constant()) return index;
        const auto [base, bits] = ir::displacement_of(in_words(index->operands[0]));
        const std::int64_t distance = static_cast<std::int32_t>(bits);
        const std::int64_t unit = std::int64_t{1} << index->operands[1]->number;
        if (base == nullptr || distance % unit != 0) return index;
        const ir::Type type = distance < 0 || base->range.most <= INT32_MAX ? ir::Type::u32 : ir::Type::i32;
        const ir::Value rest =
            builder().op(ir::Op::shift_right, {builder().convert(type, base), index->operands[1]});
        return builder().op(ir::Op::add, {builder().convert(ir::Type::u32, rest),
                                          builder().integer(ir::Type::u32, distance / unit)});
    }

    /// The same sum with no conversions in it, so that the builder gathers its constants.
    ir::Value in_words(ir::Value value, int depth = 0) {
        constexpr int deepest = 8;
        const ir::Op op = value->op;
        if (depth < deepest && op == ir::Op::convert && value->operands[0]->type == other_word(value->type))
            return in_words(value->operands[0], depth + 1);
        if (depth == deepest || (op != ir::Op::add && op != ir::Op::subtract && op != ir::Op::multiply))
            return builder().convert(ir::Type::u32, value);
        return builder().op(
            op, {in_words(value->operands[0], depth + 1), in_words(value->operands[1], depth + 1)});
    }

    static ir::Type other_word(ir::Type type) {
        return type == ir::Type::u32 ? ir::Type::i32 : ir::Type::u32;
    }
};

}  // namespace

ir::Function share_indices(const ir::Function& invocation) { return ir::run_pass<IndexSharer>(invocation); }

}  // namespace fragpu::compiler::clc::direct
