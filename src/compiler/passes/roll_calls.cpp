// A call waits, with all that is computed from it, until something needs its value. Its *depth* is the
// longest chain of waiting calls that ends with it, so those of one depth need nothing from each other. A
// store to a known cell waits too, and a load of that cell takes its value.
#include "compiler/passes/roll_calls.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

class CallRoller : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    using Code = std::span<const ir::Instruction* const>;
    /// Cells through which values move, one place in each turn. A driver is slow with an array.
    using Queue = std::vector<ir::VariableRef>;

    static bool is_large(ir::Value each) { return each->op == ir::Op::apply && each->function->cost >= 60; }

    static std::optional<std::uint64_t> known_cell(const ir::Instruction& access) {
        if (access.op != ir::Op::load && access.op != ir::Op::store) return std::nullopt;
        if (access.variable->length == 0) return 0;
        const ir::Value index = access.operands.back();
        return index->is_constant() ? std::optional(index->number) : std::nullopt;
    }

    void rewrite_all(Code code) override {
        for (const ir::Instruction* each : code) {
            const std::size_t depth = depth_of(*each);
            const std::optional<std::uint64_t> cell = known_cell(*each);
            if (depth > 0 && (is_pure(each->op) || cell)) {
                depths_[each] = depth;
                waiting_.push_back(each);
                if (each->op == ir::Op::load) loaded_[each] = last_store(*each)->operands[0];
                if (each->op == ir::Op::store) stores_[each->variable.get()][cell.value_or(0)] = each;
                continue;
            }
            if (depth > 0 || !each->blocks.empty() || each->op == ir::Op::leave ||
                (!cell && stores_.contains(each->variable.get())))
                write_waiting();
            visit(*each);
        }
        write_waiting();
    }

    /// The last waiting one to the same cell, if any.
    ir::Value last_store(const ir::Instruction& access) const {
        const std::optional<std::uint64_t> cell = known_cell(access);
        const auto row = stores_.find(access.variable.get());
        if (!cell || row == stores_.end()) return nullptr;
        const auto store = row->second.find(*cell);
        return store != row->second.end() ? store->second : nullptr;
    }

    /// 0 if it need not wait.
    std::size_t depth_of(const ir::Instruction& each) const {
        const auto known = [this](ir::Value value) {
            return depths_.contains(value) ? depths_.at(value) : 0;
        };
        std::size_t depth = known(last_store(each));
        for (const ir::Value operand : each.operands) depth = std::max(depth, known(operand));
        return depth + (is_large(&each) ? 1 : 0);
    }

    void write_alone(const ir::Instruction& each) {
        if (each.op == ir::Op::load) return replace(&each, now(loaded_.at(&each)));
        if (each.op != ir::Op::store || last_store(each) == &each) visit(each);
    }

    void write_waiting() {
        constexpr std::size_t fewest = 3, most = 16;
        const auto rank = [this](ir::Value each) {
            const std::string_view name = is_large(each) ? std::string_view(each->function->name) : "";
            return std::tuple(depths_.at(each), !is_large(each), name);
        };
        std::stable_sort(waiting_.begin(), waiting_.end(),
                         [&](ir::Value a, ir::Value b) { return rank(a) < rank(b); });
        for (Code rest = waiting_; !rest.empty();) {
            std::size_t alike = 1;
            while (is_large(rest[0]) && alike < std::min(rest.size(), most) &&
                   rest[alike]->function == rest[0]->function && rank(rest[alike]) == rank(rest[0]))
                ++alike;
            alike >= fewest ? roll(rest.first(alike)) : write_alone(*rest[0]);
            rest = rest.subspan(alike >= fewest ? alike : 1);
        }
        waiting_.clear();
        depths_ = {};
        loaded_ = {};
        stores_ = {};
    }

    void roll(Code calls) {
        const ir::Instruction& first = *calls[0];
        std::vector<Queue> operands(first.operands.size());
        Queue results;
        for (const ir::Instruction* call : calls) {
            for (std::size_t at = 0; at < operands.size(); ++at)
                add_cell(operands[at], now(call->operands[at]));
            add_cell(results, builder().zero(first.type));
        }
        const ir::VariableRef label = ir::new_variable("calling");
        const ir::VariableRef made = ir::new_variable("calls", ir::Type::i32);
        builder().store(made, hidden_zero(builder()));
        builder().loop(label, builder().capture([&] {
            ir::Instruction call{.op = ir::Op::apply, .type = first.type, .function = first.function};
            for (const Queue& queue : operands) call.operands.push_back(move_on(queue));
            move_on(results);
            builder().store(results.back(), builder().add(std::move(call)));
            const ir::Value count = builder().op(ir::Op::add, {builder().load(made), builder().integer(1)});
            builder().store(made, count);
            const ir::Value all = builder().integer(static_cast<std::int64_t>(calls.size()));
            builder().leave_if(builder().op(ir::Op::less_equal, {all, count}), label);
        }));
        for (std::size_t at = 0; at < calls.size(); ++at) replace(calls[at], builder().load(results[at]));
    }

    void add_cell(Queue& queue, ir::Value value) {
        builder().store(queue.emplace_back(ir::new_variable("queued", value->type)), value);
    }

    /// Returns the value that leaves.
    ir::Value move_on(const Queue& queue) {
        const ir::Value front = builder().load(queue[0]);
        for (std::size_t at = 1; at < queue.size(); ++at)
            builder().store(queue[at - 1], builder().load(queue[at]));
        return front;
    }

    ir::Values waiting_;
    std::unordered_map<ir::Value, std::size_t> depths_;
    std::unordered_map<ir::Value, ir::Value> loaded_;  // What each waiting load gives.
    std::unordered_map<const ir::Variable*, std::map<std::uint64_t, ir::Value>> stores_;
};

}  // namespace

ir::Function roll_calls(const ir::Function& function) { return run_pass<CallRoller>(function); }

}  // namespace fragpu::compiler
