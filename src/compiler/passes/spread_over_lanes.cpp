#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/outputs.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/reads.hpp"

namespace fragpu::compiler {
namespace {

/// One copy of the kernel, for the element in one lane.
class LaneWriter : public ir::Rewriter {
public:
    LaneWriter(ir::Builder& builder, Reads& reads, const ir::Values& indices, int lane)
        : Rewriter(builder), reads_(reads), indices_(indices), lane_(lane) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == ir::Op::index) return indices_[static_cast<std::size_t>(old.number)];
        return old.op == ir::Op::read ? reads_.in_lane(old, now(old.operands), lane_) : copy(old);
    }

    Reads& reads_;
    const ir::Values& indices_;
    int lane_;
};

/// The natives here are the functions of shaders/runtime.
class TexelWriter {
public:
    TexelWriter(ir::Builder& builder, const Plan& plan, const ir::Function& element, const Variant& variant,
                std::span<const Parameter> inputs)
        : builder_(builder),
          plan_(plan),
          element_(element),
          variant_(variant),
          texel_(native(ir::Type::i32, "fragpu_texel_index()", {0, INT32_MAX / variant.lanes()})),
          reads_(builder, plan, variant, inputs),
          outputs_(builder, plan, variant, computed_lanes()),
          result_(array(plan.module.kernel.parameters.size())) {}

    void write() {
        reads_.fetch_near(texel_);
        write_from(0);
        outputs_.write_report();
    }

private:
    int computed_lanes() const { return variant_.one_lane ? 1 : variant_.lanes(); }
    ir::Value array(std::size_t at) { return builder_.add({ir::Op::array, ir::Type::array, {}, at}); }
    ir::Value plus(ir::Value value, int more) {
        return builder_.op(ir::Op::add, {value, builder_.integer(more)});
    }

    ir::Value native(ir::Type type, std::string_view name, ir::Range range = {}) {
        return builder_.add({.op = ir::Op::native, .type = type, .name = name, .range = range});
    }

    /// Padding is computed like the rest and never read. But it might fail, or never end a loop, so such
    /// kernels skip it. Their tests nest, so that a fetch for one element can still serve the next.
    void write_from(int lane) {
        if (lane == computed_lanes()) return;
        const ir::Value first = builder_.op(ir::Op::multiply, {texel_, builder_.integer(variant_.lanes())});
        const ir::Value flat =
            variant_.one_lane && variant_.lanes() > 1
                ? builder_.op(ir::Op::add,
                              {first, native(ir::Type::i32, "fragpu_lane()", {0, variant_.lanes() - 1})})
                : plus(first, lane);
        ir::Value runs = builder_.boolean(true);
        if (plan_.loops > 0 || variant_.has_sites || variant_.sharers() > 1)
            runs = builder_.add({.op = ir::Op::native,
                                 .type = ir::Type::boolean,
                                 .operands = {flat},
                                 .name = "fragpu_exists"});
        if (variant_.phases) runs = builder_.both(runs, native(ir::Type::boolean, "fragpu_in_phase()"));
        builder_.branch(runs, builder_.capture([&] {
            write_element(flat, lane);
            write_from(lane + 1);
        }));
    }

    void write_element(ir::Value flat, int lane) {
        ir::Values arguments;
        if (variant_.job == Method::Job::list_words) {
            const auto listed = [&](std::size_t at) {
                return reads_.anywhere({array(static_cast<std::size_t>(result_->number) + at), flat}, 0);
            };
            arguments = {listed(2)};
            flat = builder_.convert(ir::Type::i32, listed(1));
        }
        lane == 0 ? unflatten(flat) : advance();
        const ir::Values results = LaneWriter(builder_, reads_, indices_, lane).expand(element_, arguments);
        outputs_.write(lane, results, builder_.boolean(true));
    }

    ir::Value extent(std::size_t axis) {
        return builder_.add({ir::Op::extent, ir::Type::i32, {result_}, axis});
    }

    void unflatten(ir::Value flat) {
        indices_.resize(plan_.module.indices);
        for (std::size_t axis = indices_.size() - 1; axis > 0; --axis) {
            const ir::Value length = extent(axis);
            const ir::Values words = {builder_.convert(ir::Type::u32, flat),
                                      builder_.convert(ir::Type::u32, length)};
            const ir::Value outer = builder_.convert(ir::Type::i32, builder_.op(ir::Op::divide, words));
            indices_[axis] =
                builder_.op(ir::Op::subtract, {flat, builder_.op(ir::Op::multiply, {outer, length})});
            flat = outer;
        }
        indices_[0] = flat;
        // The mask changes nothing, but shows which reads share a texel.
        if (variant_.whole_rows && !variant_.one_lane)
            indices_.back() = builder_.op(ir::Op::bit_and,
                                          {indices_.back(), builder_.integer(INT32_MAX & -variant_.lanes())});
    }

    /// Moves the indices to the next element.
    void advance() {
        ir::Value carries = builder_.boolean(true);
        for (std::size_t axis = indices_.size(); axis-- > 0;) {
            const ir::Value next = builder_.op(
                ir::Op::add,
                {indices_[axis], builder_.select(carries, builder_.integer(1), builder_.integer(0))});
            carries = axis == 0 || variant_.whole_rows ? builder_.boolean(false)
                                                       : builder_.op(ir::Op::equal, {next, extent(axis)});
            indices_[axis] = builder_.select(carries, builder_.integer(0), next);
        }
    }

    ir::Builder& builder_;
    const Plan& plan_;
    const ir::Function& element_;
    const Variant& variant_;
    ir::Value texel_;
    Reads reads_;
    Outputs outputs_;
    ir::Value result_;  // The array that has the result's extents.
    ir::Values indices_;
};

}  // namespace

ir::Function spread_over_lanes(const Plan& plan, const ir::Function& element, const Variant& variant,
                               std::span<const Parameter> inputs) {
    ir::Builder builder;
    return builder.function("texel", {}, [&] {
        TexelWriter(builder, plan, element, variant, inputs).write();
        return ir::Values();
    });
}

}  // namespace fragpu::compiler
