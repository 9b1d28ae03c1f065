#include "compiler/clc/groups/item_loops.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/analysis/cost.hpp"
#include "compiler/clc/groups/count_up.hpp"
#include "compiler/clc/groups/stretches.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::groups {
namespace {

using ir::Op;

class ItemLooper : public ir::Rewriter {
public:
    ItemLooper(ir::Builder& builder, const Entry& entry, const Uniformity& uniformity,
               const GroupSizes& sizes)
        : Rewriter(builder),
          entry_(entry),
          uniformity_(uniformity),
          sizes_(sizes),
          stretches_(stretches_of(entry, uniformity, sizes)) {}

    ir::Function write_function() {
        return builder().function(entry_.code.name, entry_.code.parameters, [this] {
            write(stretches_.steps);
            return ir::Values();
        });
    }

private:
    /// The local ids along one axis that a loop takes, as i32.
    struct Span {
        ir::Value first, end;
        bool is_single = false;
    };

    /// A stretch, as it is being written.
    struct Looped {
        const ir::Block& code;
        Guard guard;
        std::array<Span, 3> spans{};
        std::vector<ir::VariableRef> loaded_cells{}, stored_cells{};  // Those that are kept.

        /// The common cells that it sets, with what they hold before it. Every item starts from that.
        std::vector<std::pair<ir::VariableRef, ir::Value>> starts{};
    };

    void write(const Steps& steps) {
        for (const Step& step : steps) {
            if (step.common == nullptr) {
                write_stretch(step.stretch);
            } else if (step.common->op == Op::branch) {
                ir::Block yes = written(step.blocks[0]);
                builder().branch(now(step.common->operands[0]), std::move(yes), written(step.blocks[1]));
            } else if (step.common->op == Op::loop) {
                ir::Block body = written(step.blocks[0]);
                builder().locate(step.common->offset);
                builder().loop(step.common->variable, std::move(body));
            } else {
                visit(*step.common);
            }
        }
    }

    ir::Block written(const Steps& steps) {
        return builder().capture([&] { write(steps); });
    }

    /// Outside a stretch, all the items hold the same in a kept variable that is loaded.
    ir::Value rewrite(const ir::Instruction& old) override {
        const bool is_kept = (old.op == Op::load || old.op == Op::store) &&
                             stretches_.kept_variables.contains(old.variable.get());
        if (!is_kept || (old.variable->length == 0 && item_ != nullptr)) return copy(old);
        const ir::VariableRef row = row_for(old.variable);
        const ir::Value length = number(old.variable->length);
        const ir::Value index = old.variable->length > 0 ? now(old.operands.back()) : number(0);
        const ir::Value place =
            item_ != nullptr ? plus(builder().op(Op::multiply, {item_, length}), index) : index;
        if (old.op == Op::load) return builder().load(row, place);
        builder().store_if(builder().op(Op::less, {index, length}), row, now(old.operands[0]), place);
        return nullptr;
    }

    void write_stretch(const ir::Block& code) {
        Looped looped{code, code.size() == 1 ? Guard(sizes_, *code[0], uniformity_) : Guard(sizes_)};
        std::unordered_set<const ir::Variable*> loaded, stored;
        walk(code, [&](const ir::Instruction& each) {
            if ((each.op != Op::load && each.op != Op::store) || each.variable->length > 0) return;
            const bool is_kept = stretches_.kept_variables.contains(each.variable.get());
            if (is_kept && loaded.insert(each.variable.get()).second)
                looped.loaded_cells.push_back(each.variable);
            if (each.op != Op::store || !stored.insert(each.variable.get()).second) return;
            if (is_kept) looped.stored_cells.push_back(each.variable);
            if (uniformity_.of(*each.variable) != Varies::by_item)
                looped.starts.emplace_back(each.variable, builder().load(each.variable));
        });
        for (std::size_t axis = 0; axis < sizes_.size(); ++axis)
            looped.spans[axis] = span_of(looped.guard, axis);
        write_items(looped, sizes_.size());
    }

    Span span_of(const Guard& guard, std::size_t axis) {
        using Kind = Guard::Bound::Kind;
        Span span{builder().integer(guard.box[axis].least), builder().integer(guard.box[axis].most + 1)};
        for (const Guard::Bound& bound : guard.bounds) {
            if (bound.axis != axis) continue;
            ir::Value limit = now(bound.limit);
            limit = builder().op(Op::minimum, {limit, builder().constant(limit->type, sizes_[axis])});
            limit =
                builder().op(Op::maximum, {builder().convert(ir::Type::i32, limit), builder().integer(-1)});
            const ir::Value next = plus(limit, number(1));
            if (bound.kind <= Kind::at)
                span.end = builder().op(Op::minimum, {span.end, bound.kind == Kind::below ? limit : next});
            if (bound.kind >= Kind::at)
                span.first =
                    builder().op(Op::maximum, {span.first, bound.kind == Kind::above ? next : limit});
            span.is_single = span.is_single || bound.kind == Kind::at;
        }
        span.is_single = span.is_single || span.end->range.most - span.first->range.least <= 1;
        return span;
    }

    /// For every id along the first so many axes.
    void write_items(const Looped& looped, std::size_t axes) {
        if (axes == 0) return write_item(looped);
        const std::size_t axis = axes - 1;
        const Span& span = looped.spans[axis];
        const auto write_at = [&](ir::Value id) {
            ids_[axis] = id;
            write_items(looped, axis);
        };
        if (span.is_single) {
            const ir::Value exists = builder().op(Op::less, {span.first, span.end});
            if (!exists->is(0)) builder().branch(exists, builder().capture([&] { write_at(span.first); }));
            return;
        }
        const std::size_t together = axis == 0 ? items_in_a_turn(looped) : 1;
        count_up(builder(), span.first, span.end, number(together), looped.code[0]->offset,
                 [&](ir::Value id) {
                     for (std::size_t at = 0; at < together; ++at) write_at(plus(id, number(at)));
                 });
    }

    /// The whole group is run again for each result, unless neighbouring ones are stored in one turn.
    std::size_t items_in_a_turn(const Looped& looped) const {
        constexpr std::size_t in_a_texel = 4, most_cost = 200;
        const Span& span = looped.spans[0];
        const bool divides = span.first->is_constant() && span.end->is_constant() &&
                             (span.end->number - span.first->number) % in_a_texel == 0;
        const bool is_small = cost_of(looped.code) <= most_cost && !contains(looped.code, Op::loop);
        return divides && is_small && has_results(entry_, looped.code) ? in_a_texel : 1;
    }

    void write_item(const Looped& looped) {
        item_ = number(0);
        for (std::size_t axis = sizes_.size(); axis-- > 0;)
            item_ = plus(builder().op(Op::multiply, {item_, number(sizes_[axis])}), ids_[axis]);
        at_hand_.clear();
        walk(looped.code, [this](const ir::Instruction& each) { at_hand_.insert(&each); });
        for (const Guard::Bound& bound : looped.guard.bounds) {
            if (at_hand_.insert(bound.test).second) replace(bound.test, builder().boolean(bound.outcome));
        }
        walk(looped.code, [this](const ir::Instruction& each) {
            for (const ir::Value operand : each.operands) bring(operand);
        });
        for (const auto& [cell, value] : looped.starts) builder().store(cell, value);
        for (const ir::VariableRef& cell : looped.loaded_cells)
            builder().store(cell, builder().load(row_for(cell), item_));

        for (const ir::Value each : looped.code) {
            visit(*each);
            if (stretches_.kept_values.contains(each)) builder().store(row_for(each), now(each), item_);
        }
        for (const ir::VariableRef& cell : looped.stored_cells)
            builder().store(row_for(cell), builder().load(cell), item_);
        item_ = nullptr;
    }

    /// Gives this item its own copy of a value from outside the stretch.
    void bring(ir::Value old) {
        if (!at_hand_.insert(old).second) return;
        if (stretches_.kept_values.contains(old)) {
            replace(old, builder().load(row_for(old), item_));
        } else if (stretches_.recomputed.contains(old)) {
            for (const ir::Value operand : old->operands) bring(operand);
            visit(*old);
        } else if (const std::size_t axis = axis_of_local_id(old); axis < ids_.size()) {
            replace(old, builder().convert(old->type, ids_[axis]));
        }
    }

    ir::VariableRef row_for(ir::Value value) { return row_for(value, {"kept", value->type}); }
    ir::VariableRef row_for(const ir::VariableRef& variable) { return row_for(variable.get(), *variable); }

    /// With room for each item's copy.
    ir::VariableRef row_for(const void* key, const ir::Variable& own) {
        const std::size_t items = sizes_[0] * sizes_[1] * sizes_[2];
        ir::VariableRef& row = rows_[key];
        if (!row) row = ir::new_variable(own.name, own.type, items * std::max<std::size_t>(own.length, 1));
        return row;
    }

    ir::Value number(std::size_t value) { return builder().constant(ir::Type::i32, value); }
    ir::Value plus(ir::Value a, ir::Value b) { return builder().op(Op::add, {a, b}); }

    const Entry& entry_;
    const Uniformity& uniformity_;
    const GroupSizes& sizes_;
    Stretches stretches_;
    std::unordered_map<const void*, ir::VariableRef> rows_;

    // Of the item that is being written.
    std::array<ir::Value, 3> ids_{};
    ir::Value item_ = nullptr;  // Its place in the group, or null outside a stretch.
    std::unordered_set<ir::Value> at_hand_;
};

}  // namespace

ir::Function with_item_loops(const Entry& entry, const GroupSizes& sizes) {
    const Uniformity uniformity(entry);
    ir::Builder builder;
    return ItemLooper(builder, entry, uniformity, sizes).write_function();
}

}  // namespace fragpu::compiler::clc::groups
