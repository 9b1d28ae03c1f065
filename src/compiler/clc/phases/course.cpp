#include "compiler/clc/phases/course.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/analysis/liveness.hpp"
#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/integers.hpp"
#include "compiler/clc/uniformity.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc::phases {
namespace {

using inverted::is_word;
using ir::Op;

/// What is true of a branch or a loop each time that it is met.
struct Construct {
    Construct(const ir::Instruction& instruction, const Uniformity& uniformity)
        : cells(cells_stored_in({&instruction})) {
        bool only_counts = true;
        ir::walk({&instruction}, [&](const ir::Instruction& each) {
            const bool is_of_cell = each.variable && each.variable->length == 0;
            only_counts = only_counts && !is_real(each.type) && each.op < Op::check &&
                          (is_of_cell || !each.variable) && uniformity.of(&each) == Varies::never;
        });
        is_followed = only_counts || contains({&instruction}, Op::barrier) || may_leave(&instruction);
        if (is_followed) return;
        std::deque<ir::Instruction> loads;
        ir::Block then_loaded{&instruction};
        for (const ir::VariableRef& cell : cells)
            then_loaded.push_back(&loads.emplace_back(ir::Instruction{.op = Op::load, .variable = cell}));
        needed = liveness_in({.body = then_loaded}).at_start;
    }

    bool is_followed = false;            ///< By the host. The device runs the others.
    std::vector<ir::VariableRef> cells;  ///< Those that it stores.
    Liveness::Cells needed{};            ///< Those whose earlier values it may load, or leave as they are.
};

/// Outside the constructs that the device runs, a cell is only a name for a value.
class Follower : private ir::Rewriter {
public:
    Follower(ir::Builder& builder, const Uniformity& uniformity, LaunchNumbers& numbers, Batch& batch,
             std::size_t& work)
        : Rewriter(builder), uniformity_(uniformity), numbers_(numbers), batch_(batch), work_(work) {}

    /// Returns whether it reached the block's end.
    bool follow(const ir::Block& block) {
        return std::ranges::all_of(block, [this](ir::Value each) { return follow(*each); });
    }

private:
    /// An integer as a formula, which may be null, plus a number that the host knows.
    struct Sum {
        ir::Value base = nullptr;
        std::uint64_t known = 0;
    };

    bool follow(const ir::Instruction& old) {
        count_work();
        if (old.op == Op::leave) return false;
        if (old.blocks.empty()) {
            if (old.op != Op::turn) visit(old);
            return true;
        }
        const Construct& construct = construct_of(old);
        if (!construct.is_followed) {
            write_whole(old, construct);
        } else if (old.op == Op::branch) {
            return follow(old.blocks[decide(old) ? 0 : 1]);
        } else {
            do {
                count_work();
                for (const ir::VariableRef& cell : construct.cells) hide_turn(cell);
            } while (follow(old.blocks[0]));
        }
        return true;
    }

    void count_work() {
        constexpr std::size_t most_work = 300'000;
        if (++work_ > most_work) throw Declined{"its barriers take too long to follow"};
    }

    /// It has cells of its own, so that what it does not need of earlier code is dead. What it leaves in a
    /// cell stays a formula if it can, as does a flag that says which way it went.
    void write_whole(const ir::Instruction& old, const Construct& construct) {
        ir::Values left;
        builder().capture([&] { left = left_by({&old}, construct.cells); });
        for (const ir::VariableRef& cell : construct.cells) {
            const ir::VariableRef& own = own_cells_[cell.get()] = std::make_shared<ir::Variable>(*cell);
            if (construct.needed.contains(cell.get())) builder().store(own, held_in(cell));
        }
        visit(old);
        for (std::size_t at = 0; at < left.size(); ++at) {
            const ir::Variable* cell = construct.cells[at].get();
            held_[cell] = formulas_.contains(left[at]) ? now(left[at]) : builder().load(own_cells_[cell]);
        }
        own_cells_.clear();
    }

    /// What the cells would hold after the block, with both sides of each branch worked out. Memory, rows and
    /// loops give values that are no formulas, and mean nothing.
    ir::Values left_by(const ir::Block& block, const std::vector<ir::VariableRef>& cells) {
        const auto unknown = [this](ir::Type type) {
            return builder().load(ir::new_variable("unknown", type));
        };
        ir::Values values;
        for (const ir::VariableRef& cell : cells) values.push_back(held_in(cell));
        work_ += cells.size();
        for (const ir::Value each : block) {
            if (each->op == Op::branch) {
                const ir::Values yes = left_by(each->blocks[0], cells), no = left_by(each->blocks[1], cells);
                for (std::size_t at = 0; at < cells.size(); ++at) {
                    const ir::Value value = builder().select(now(each->operands[0]), yes[at], no[at]);
                    held_[cells[at].get()] = formulas_.contains(value) ? value : unknown(value->type);
                }
            } else if (each->op == Op::loop) {
                for (const ir::VariableRef& cell : construct_of(*each).cells)
                    held_[cell.get()] = unknown(cell->type);
            } else if (is_pure(each->op) || (each->variable && each->variable->length == 0)) {
                visit(*each);
            } else if (each->type != ir::Type::none) {
                replace(each, unknown(each->type));
            }
        }
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const ir::Value before = std::exchange(values[at], held_in(cells[at]));
            held_[cells[at].get()] = before;
        }
        return values;
    }

    const Construct& construct_of(const ir::Instruction& old) {
        return constructs_.try_emplace(&old, old, uniformity_).first->second;
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        ++work_;
        if (const auto own = own_cells_.find(old.variable.get()); own != own_cells_.end()) {
            ir::Instruction renamed = old;
            renamed.variable = own->second;
            return copy(renamed);
        }
        if (old.op == Op::load && old.variable->length == 0) return held_in(old.variable);
        if (old.op == Op::store && old.variable->length == 0) {
            held_[old.variable.get()] = now(old.operands[0]);
            return nullptr;
        }
        const ir::Value value = copy(old);
        if (value != nullptr) formulas_.contains(value);
        return value;
    }

    ir::Value held_in(const ir::VariableRef& cell) {
        const auto found = held_.find(cell.get());
        return found != held_.end() ? found->second : builder().zero(cell->type);
    }

    std::optional<std::uint64_t> foreseen(ir::Value value, std::size_t first, std::size_t end) {
        count_work();
        if (!formulas_.contains(value)) return std::nullopt;
        return foresee(value, numbers_, {batch_.axis, first, end}, work_);
    }

    /// The way of the first group. The batch keeps only those that go with it.
    bool decide(const ir::Instruction& branch) {
        const ir::Value condition = now(branch.operands[0]);
        const std::optional<std::uint64_t> way = foreseen(condition, batch_.first, batch_.first + 1);
        if (!way)
            throw Declined{"the way to a barrier depends on memory, or on the work-item", branch.offset};
        batch_.end = first_to_differ(condition, *way, batch_.first, batch_.end);
        return *way != 0;
    }

    /// Gives `end` if none may.
    std::size_t first_to_differ(ir::Value condition, std::uint64_t way, std::size_t first, std::size_t end) {
        if (const std::optional<std::uint64_t> all = foreseen(condition, first, end))
            return *all == way ? end : first;
        if (end - first == 1) return first;
        const std::size_t middle = first + (end - first) / 2;
        const std::size_t found = first_to_differ(condition, way, first, middle);
        return found < middle ? found : first_to_differ(condition, way, middle, end);
    }

    /// Makes one new argument of all that the host knows of a counter.
    void hide_turn(const ir::VariableRef& cell) {
        const ir::Value value = held_in(cell);
        if (!formulas_.contains(value) || is_real(cell->type)) return;
        if (!is_word(cell->type)) {
            if (const std::optional<std::uint64_t> bits = foreseen(value, batch_.first, batch_.end))
                held_[cell.get()] = builder().constant(cell->type, *bits);
            return;
        }
        const Sum sum = as_sum(value);
        const std::size_t place = numbers_.add(static_cast<std::uint32_t>(sum.known));
        const ir::Value known = builder().add({.op = Op::argument, .type = ir::Type::u32, .number = place});
        held_[cell.get()] = added(sum.base, builder().convert(cell->type, known));
    }

    Sum as_sum(ir::Value word) {
        if (const std::optional<std::uint64_t> bits = foreseen(word, batch_.first, batch_.end))
            return {nullptr, *bits};
        const ir::Values& operands = word->operands;
        if (word->op == Op::add) {
            const Sum a = as_sum(operands[0]), b = as_sum(operands[1]);
            return {added(a.base, b.base), a.known + b.known};
        }
        if (word->op == Op::subtract) {
            const Sum a = as_sum(operands[0]), b = as_sum(operands[1]);
            if (b.base == nullptr) return {a.base, a.known - b.known};
        }
        if ((word->op == Op::convert || word->op == Op::bitcast) && is_word(operands[0]->type)) {
            const Sum inner = as_sum(operands[0]);
            if (inner.base != nullptr) return {builder().convert(word->type, inner.base), inner.known};
        }
        return {word};
    }

    ir::Value added(ir::Value a, ir::Value b) {
        return a == nullptr ? b : b == nullptr ? a : builder().op(Op::add, {a, b});
    }

    const Uniformity& uniformity_;
    LaunchNumbers& numbers_;
    Batch& batch_;
    std::size_t& work_;
    Formulas formulas_;
    std::unordered_map<ir::Value, Construct> constructs_;
    std::unordered_map<const ir::Variable*, ir::Value> held_;
    std::unordered_map<const ir::Variable*, ir::VariableRef> own_cells_;  // Of the construct being written.
};

}  // namespace

Course course_of(const Entry& entry, const Uniformity& uniformity, LaunchNumbers& numbers,
                 const Batch& wanted, std::size_t& work) {
    Batch batch = wanted;
    ir::Builder builder;
    ir::Function code = builder.function(entry.code.name, {}, [&] {
        Follower(builder, uniformity, numbers, batch, work).follow(entry.code.body);
        return ir::Values();
    });
    code.parameters.assign(numbers.values.size(), ir::Type::u32);
    return {drop_dead_code(code), batch};
}

}  // namespace fragpu::compiler::clc::phases
