#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class IndexSplitter : public ir::Rewriter {
public:
    IndexSplitter(ir::Builder& builder, std::span<const Parameter> parameters, RowLength length)
        : Rewriter(builder), parameters_(parameters), length_(length) {}

private:
    void begin() override {
        const ir::Value length = builder().convert(ir::Type::i32, length_.value(builder(), parameters_));
        const ir::Value first = builder().op(ir::Op::multiply, {index(0), length});
        flat_ = builder().op(ir::Op::add, {first, index(1)});
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == ir::Op::index) return flat_;
        const std::optional<IndexDivision> division = as_index_division(old, parameters_);
        if (!division || division->length != length_) return copy(old);
        return builder().convert(old.type, index(division->is_quotient ? 0 : 1));
    }

    /// Only a small result has tiles.
    ir::Value index(std::size_t axis) {
        constexpr auto most = static_cast<std::int64_t>(most_that_is_small);
        return builder().add(
            {.op = ir::Op::index, .type = ir::Type::i32, .number = axis, .range = {0, most}});
    }

    std::span<const Parameter> parameters_;
    RowLength length_;
    ir::Value flat_ = nullptr;
};

}  // namespace

ir::Function split_index(const ir::Function& function, std::span<const Parameter> parameters,
                         RowLength length) {
    return run_pass<IndexSplitter>(function, parameters, length);
}

}  // namespace fragpu::compiler
