#include "compiler/passes/join_lanes.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/analysis/spreads.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler {
namespace {

/// A value in one lane is that in another, its leader, plus an offset.
struct Lead {
    std::size_t lane = 0;
    std::int64_t offset = 0;
};

/// Which lanes hold each value and variable for the others.
class Leaders {
public:
    Leaders(const ir::Function& element, std::size_t indices, Tile tile)
        : spreads(element, indices, tile), tile_(tile) {}

    Lead of(const Spread& spread, std::size_t lane) const {
        const auto columns = static_cast<std::size_t>(tile_.columns);
        const std::array place = {lane / columns, lane % columns};
        return {(spread[0] ? 0 : place[0] * columns) + (spread[1] ? 0 : place[1]),
                spread[0].value_or(0) * static_cast<std::int64_t>(place[0]) +
                    spread[1].value_or(0) * static_cast<std::int64_t>(place[1])};
    }

    /// What a leader can hold, if a lane that follows it is in `range`. The leader itself may be waiting.
    ir::Range widened(ir::Range range, const Spread& spread) const {
        const std::int64_t reach =
            std::abs(spread[0].value_or(0)) * tile_.rows + std::abs(spread[1].value_or(0)) * tile_.columns;
        return range == ir::Range{} ? range : ir::Range{range.least - reach, range.most + reach};
    }

    const ir::VariableRef& copy_of(const ir::Variable& variable, std::size_t leader) {
        ir::VariableRef& copy = copies_[{&variable, leader}];
        if (!copy) {
            copy = std::make_shared<ir::Variable>(variable);
            if (variable.vectors) copy->vectors = copy_of(*variable.vectors, leader);
        }
        return copy;
    }

    const Spreads spreads;

private:
    Tile tile_;
    std::map<std::pair<const ir::Variable*, std::size_t>, ir::VariableRef> copies_;
};

ir::Value displaced(ir::Builder& builder, ir::Value value, std::int64_t offset) {
    return offset == 0 ? value : builder.op(ir::Op::add, {value, builder.integer(value->type, offset)});
}

/// The kernel as one lane sees it.
class LaneView : public ir::Rewriter {
public:
    LaneView(ir::Builder& builder, Leaders& leaders, Reads& reads, const Lane& lane, std::size_t number)
        : Rewriter(builder), leaders_(leaders), reads_(reads), lane_(lane), number_(number) {}

    using Rewriter::now, Rewriter::replace, Rewriter::visit;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == ir::Op::index) return lane_.indices[static_cast<std::size_t>(old.number)];
        if (old.op == ir::Op::read) return reads_.alone(old, now(old.operands));
        if ((old.op != ir::Op::load && old.op != ir::Op::store) || !old.variable->table.empty())
            return copy(old);

        const Spread spread = leaders_.spreads.of(*old.variable);
        const Lead lead = leaders_.of(spread, number_);
        ir::Instruction access = old;
        access.variable = leaders_.copy_of(*old.variable, lead.lane);
        access.range = leaders_.widened(old.range, spread);
        const ir::Value value = copy(access);
        return old.op == ir::Op::load ? displaced(builder(), value, lead.offset) : value;
    }

    Leaders& leaders_;
    Reads& reads_;
    const Lane& lane_;
    std::size_t number_;
};

class Joiner {
public:
    Joiner(ir::Builder& builder, const ir::Function& element, Tile tile, std::span<const Lane> lanes,
           Reads& reads)
        : builder_(builder), leaders_(element, lanes[0].indices.size(), tile) {
        for (const Lane& lane : lanes) {
            views_.emplace_back(builder, leaders_, reads, lane, views_.size());
            mask_.holds.push_back(lane.exists);
        }
    }

    std::vector<ir::Values> run(const ir::Function& element) {
        write(element.body);
        std::vector<ir::Values> results;
        for (LaneView& view : views_) results.push_back(view.now(element.results));
        return results;
    }

private:
    /// Which lanes are running. The others are waiting, or outside the result.
    struct Mask {
        ir::Values holds;                      // The conditions since the start of the innermost masked loop.
        std::vector<ir::VariableRef> going{};  // Whether each lane is still in that loop, if there is one.
        bool has_waiters = false;
        bool in_masked_branch = false;  // Inside the innermost loop.
    };

    void write(const ir::Block& block) {
        for (const ir::Instruction* each : block) {
            if (each->op == ir::Op::leave) {
                write_leave(*each);
            } else if (each->op == ir::Op::store) {
                write_store(*each);
            } else if (each->blocks.empty()) {
                write_value(*each);
            } else if (leaders_.spreads.way(*each) == Way::apart) {
                write_apart(*each);
            } else {
                each->op == ir::Op::loop ? write_loop(*each) : write_branch(*each);
            }
        }
    }

    ir::Block written(const ir::Block& block, Mask mask) {
        std::swap(mask_, mask);
        ir::Block made = builder_.capture([&] { write(block); });
        mask_ = std::move(mask);
        return made;
    }

    void write_value(const ir::Instruction& old) {
        const Spread spread = leaders_.spreads.of(&old);
        for (std::size_t lane = 0; lane < views_.size(); ++lane) {
            const Lead lead = leaders_.of(spread, lane);
            lead.lane == lane
                ? views_[lane].visit(old)
                : views_[lane].replace(&old, displaced(builder_, views_[lead.lane].now(&old), lead.offset));
        }
    }

    void write_store(const ir::Instruction& old) {
        const Spread spread = leaders_.spreads.of(*old.variable);
        for (std::size_t lane = 0; lane < views_.size(); ++lane) {
            if (leaders_.spreads.must_mask(old)) {
                builder_.store_if(runs(lane), leaders_.copy_of(*old.variable, lane),
                                  views_[lane].now(old.operands[0]));
            } else if (leaders_.of(spread, lane).lane == lane) {
                views_[lane].visit(old);
            }
        }
    }

    void write_apart(const ir::Instruction& old) {
        const bool needs_guard = mask_.has_waiters || loops_in({&old}) > 0;
        for (std::size_t lane = 0; lane < views_.size(); ++lane) {
            const ir::Value guard = needs_guard ? runs(lane) : builder_.boolean(true);
            builder_.branch(guard, builder_.capture([&] { views_[lane].visit(old); }));
        }
    }

    /// A masked branch is no branch at all, so that what follows can use its fetches.
    void write_branch(const ir::Instruction& old) {
        if (leaders_.spreads.way(old) == Way::together) {
            ir::Block yes = written(old.blocks[0], mask_);
            return builder_.branch(views_[0].now(old.operands[0]), std::move(yes),
                                   written(old.blocks[1], mask_));
        }
        const Mask outer = mask_;
        mask_.has_waiters = mask_.in_masked_branch = true;
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t lane = 0; lane < views_.size(); ++lane) {
                const ir::Value condition = views_[lane].now(old.operands[0]);
                mask_.holds[lane] =
                    builder_.both(outer.holds[lane], side == 0 ? condition : builder_.opposite(condition));
            }
            write(old.blocks[side]);
        }
        mask_ = outer;
    }

    /// A loop is skipped if no lane is running, since nothing then says that it would end.
    void write_loop(const ir::Instruction& old) {
        Mask inner = mask_;
        inner.in_masked_branch = false;
        if (leaders_.spreads.way(old) == Way::masked) {
            inner = {ir::Values(views_.size(), builder_.boolean(true)), {}, true};
            for (std::size_t lane = 0; lane < views_.size(); ++lane)
                builder_.store(inner.going.emplace_back(ir::new_variable("going")), runs(lane));
        }
        ir::Value any = builder_.boolean(!mask_.has_waiters);
        for (std::size_t lane = 0; lane < views_.size(); ++lane) any = builder_.either(any, runs(lane));
        builder_.branch(
            any, builder_.capture([&] { builder_.loop(old.variable, written(old.blocks[0], inner)); }));
    }

    void write_leave(const ir::Instruction& old) {
        if (!mask_.in_masked_branch) return builder_.leave(old.variable);
        ir::Value any = builder_.boolean(false);
        for (std::size_t lane = 0; lane < views_.size(); ++lane) {
            const ir::Value stays =
                builder_.both(builder_.load(mask_.going[lane]), builder_.opposite(mask_.holds[lane]));
            builder_.store(mask_.going[lane], stays);
            any = builder_.either(any, stays);
        }
        builder_.leave_if(builder_.opposite(any), old.variable);
    }

    ir::Value runs(std::size_t lane) {
        return mask_.going.empty() ? mask_.holds[lane]
                                   : builder_.both(builder_.load(mask_.going[lane]), mask_.holds[lane]);
    }

    ir::Builder& builder_;
    Leaders leaders_;
    std::deque<LaneView> views_;
    Mask mask_;
};

}  // namespace

std::vector<ir::Values> join_lanes(ir::Builder& builder, const ir::Function& element, Tile tile,
                                   std::span<const Lane> lanes, Reads& reads) {
    return Joiner(builder, element, tile, lanes, reads).run(element);
}

}  // namespace fragpu::compiler
