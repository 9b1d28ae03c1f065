#include <array>
#include <bit>

#include "compiler/ir/rewriter.hpp"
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
        return old.op == ir::Op::read ? reads_.lower(old, now(old.operands), lane_) : copy(old);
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
          reads_(builder, plan, variant, inputs, texel_),
          result_(array(plan.module.kernel.parameters.size())) {}

    void write() {
        for (int lane = 0; lane < computed_lanes(); ++lane) {
            sites_.push_back(
                {ir::new_variable("fault", ir::Type::u32), ir::new_variable("suspect", ir::Type::u32)});
            for (const ir::VariableRef& site : sites_.back())
                builder_.store(site, builder_.zero(ir::Type::u32));
        }
        write_from(0);
        if (variant_.has_report()) write_report();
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
        for (std::size_t target = 0; target < variant_.outputs.size(); ++target)
            write_output(target, lane, packed(variant_.outputs[target], results));
        for (std::size_t at = 0; at < 2; ++at)
            builder_.store(sites_[static_cast<std::size_t>(lane)][at], results[results.size() - 2 + at]);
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
        if (variant_.whole_rows)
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

    /// The channels that hold a result.
    ir::Values packed(const Variant::Output& output, const ir::Values& results) {
        std::size_t first = 0;
        for (std::size_t at = 0; at < output.result; ++at) first += plan_.module.results[at].value_type.size;
        ir::Arithmetic arithmetic(builder_, plan_.module.library);
        ir::Values channels;
        for (std::size_t at = 0; at < value_type_of(output.type).size; ++at) {
            const ir::Value value = results[first + at];
            switch (output.type) {
                case ElementType::float64:
                    return {builder_.op(ir::Op::low_word, {value}), builder_.op(ir::Op::high_word, {value})};
                case ElementType::uint8:
                    return {builder_.op(ir::Op::bit_and, {arithmetic.convert(ir::Type::u32, value),
                                                          builder_.integer(ir::Type::u32, 255)})};
                case ElementType::rgba8: channels.push_back(arithmetic.call("to_byte", {value})); break;
                default: channels.push_back(value);
            }
        }
        return channels;
    }

    /// A lone element is copied to every lane, and the colour mask keeps the right one.
    void write_output(std::size_t target, int lane, const ir::Values& channels) {
        const auto width = static_cast<std::size_t>(4 / variant_.lanes());
        for (std::size_t channel = 0; channel < 4; ++channel) {
            if (variant_.one_lane || channel / width == static_cast<std::size_t>(lane))
                builder_.add({.op = ir::Op::output,
                              .operands = {channels[channel % channels.size()]},
                              .number = 4 * target + channel});
        }
    }

    void write_report() {
        const auto word = [this](std::int64_t value) { return builder_.integer(ir::Type::u32, value); };
        const ir::Value cut =
            variant_.canary ? native(ir::Type::boolean, "fragpu_loops_were_cut()") : builder_.boolean(false);
        for (int lane = 0; lane < computed_lanes(); ++lane) {
            const auto& [fault, suspect] = sites_[static_cast<std::size_t>(lane)];
            const ir::Value if_cut = variant_.phases ? builder_.load(suspect) : word(0);
            const ir::Value site =
                variant_.has_sites ? builder_.select(cut, if_cut, builder_.load(fault)) : word(0);
            const ir::Value doubled = builder_.op(ir::Op::multiply, {site, word(2)});
            write_output(variant_.outputs.size(), lane,
                         {builder_.op(ir::Op::add, {doubled, builder_.select(cut, word(1), word(0))})});
        }
    }

    ir::Builder& builder_;
    const Plan& plan_;
    const ir::Function& element_;
    const Variant& variant_;
    ir::Value texel_;
    Reads reads_;
    ir::Value result_;  // The array that has the result's extents.
    ir::Values indices_;
    std::vector<std::array<ir::VariableRef, 2>> sites_;  // For each lane, as Plan::element gives them.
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
