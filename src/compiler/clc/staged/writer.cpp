#include "compiler/clc/staged/writer.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <unordered_map>
#include <utility>

#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

using ir::Op;
using ir::Type;
using ir::Value;

class StagedWriter : public ir::Rewriter {
public:
    StagedWriter(ir::Builder& builder, const Entry& entry, const Assumptions& assumed, Terms& terms,
                 const Findings& findings, Purpose purpose)
        : Rewriter(builder),
          entry_(entry),
          assumed_(assumed),
          terms_(terms),
          findings_(findings),
          is_for_premises_(purpose == Purpose::premises) {}

private:
    Value rewrite(const ir::Instruction& old) override {
        if (is_local_access(entry_, old)) return old.op == Op::memory_load ? write_read(old) : nullptr;
        if (old.op == Op::barrier) return nullptr;
        if (old.op == Op::loop) return write_loop(old);
        if (!is_for_premises_) return copy(old);
        if (old.op == Op::memory_store || old.op == Op::check) return nullptr;
        if (const auto settled = findings_.settled_branches.find(&old);
            settled != findings_.settled_branches.end())
            require(builder().op(Op::equal, {now(old.operands[0]), builder().boolean(settled->second)}));
        if (!findings_.staged_loads.contains(&old)) return copy(old);
        ir::Instruction load = old;
        Access access = Access::of(old);
        access.is_volatile = true;
        load.number = access.number();
        return copy(load);
    }

    void require(Value premise) {
        if (!premise->is(1)) builder().add({.op = Op::check, .operands = {premise}});
    }

    ir::VariableRef counter_of(Value loop) {
        return counters_.try_emplace(loop, ir::new_variable("turn", Type::i32)).first->second;
    }

    /// With a counter of its turns, which is dead code unless a term needs it.
    Value write_loop(const ir::Instruction& loop) {
        const ir::VariableRef counter = counter_of(&loop);
        builder().store(counter, builder().integer(0));
        ir::Block body = builder().capture([&] {
            turns_.push_back(builder().load(counter));
            rewrite_all(loop.blocks[0]);
            builder().store(counter, builder().op(Op::add, {turns_.back(), builder().integer(1)}));
            turns_.pop_back();
        });
        builder().locate(loop.offset);
        builder().loop(loop.variable, std::move(body), loop.number);
        return nullptr;
    }

    Value write_read(const ir::Instruction& read) {
        const auto found = findings_.reads.find(&read);
        if (found == findings_.reads.end()) return builder().zero(read.type);
        written_.clear();
        if (found->second.is_by_cell) {
            const Access access = Access::of(read);
            const Value offset = now(read.operands[0]);
            const Value shift = builder().integer(Type::u32, std::countr_zero(access.bytes));
            written_[terms_.index(cell_index)] =
                builder().convert(Type::i32, builder().op(Op::shift_right, {offset, shift}));
            const Value size =
                builder().constant(Type::u32, assumed_.arguments.at(Entry::size_argument(access.object)));
            if (is_for_premises_) require(builder().both(now(read.operands[1]), fits(offset, access, size)));
        }
        if (is_for_premises_) require(value_of(found->second.premise));
        return value_of(found->second.value);
    }

    /// Of an offset that is aligned.
    Value fits(Value offset, const Access& access, Value size) {
        const Value mask = builder().integer(Type::u32, -static_cast<std::int64_t>(access.bytes));
        return builder().op(Op::less, {offset, builder().op(Op::bit_and, {size, mask})});
    }

    Value value_of(Value term) {
        if (const auto known = written_.find(term); known != written_.end()) return known->second;
        const auto number = static_cast<std::size_t>(term->number);
        if (term->op == Op::uniform)
            return number < most_loops
                       ? turns_[number]
                       : builder().load(counter_of(findings_.counted_loops[number - most_loops]));
        if (term->op == Op::index)
            return number < cell_index ? local_id(number) : turns_[number - first_turn_index];
        const Value value = is_word(term->type) ? value_of_word(term) : operation_of(term);
        return written_[term] = value;
    }

    Value local_id(std::size_t axis) {
        const Value id = builder().add({.op = Op::argument,
                                        .type = Type::u32,
                                        .number = Entry::argument_of(Query::local_id, axis),
                                        .range = terms_.index(axis)->range});
        return builder().convert(Type::i32, id);
    }

    Value value_of_word(Value word) {
        if (terms_.is_atom(word)) return operation_of(word);
        Value all = builder().integer(0);
        for (const auto& [monomial, factor] : with_global_ids(terms_.polynomial(word))) {
            Value product = builder().integer(factor);
            for (const std::size_t atom : monomial) {
                const Value part = builder().convert(Type::i32, value_of(terms_.atom(atom)));
                product = builder().op(Op::multiply, {product, part});
            }
            all = builder().op(Op::add, {all, product});
        }
        return builder().convert(word->type, all);
    }

    /// A global id is a fragment's own index, but a local one takes a division. So a local id becomes the
    /// global one less the group's first wherever that cancels a part of the sum.
    Polynomial with_global_ids(Polynomial sum) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Value local = terms_.index(axis);
            const Value global = terms_.argument(Entry::argument_of(Query::global_id, axis));
            const Polynomial& zero =
                terms_.polynomial(terms_.op(Op::subtract, {global, global_id(terms_, assumed_, axis)}));
            for (const auto& [monomial, factor] : Polynomial(sum)) {
                Monomial rest = monomial;
                if (std::erase_if(rest, [&](std::size_t atom) { return terms_.atom(atom) == local; }) != 1)
                    continue;
                Polynomial other = sum_of(sum, product_of(zero, {{rest, factor}}).value_or(Polynomial()));
                if (other.size() < sum.size()) sum = std::move(other);
            }
        }
        return sum;
    }

    Value operation_of(Value term) {
        ir::Instruction made = *term;
        for (Value& operand : made.operands) operand = value_of(operand);
        return Terms::is_load(term) ? load(std::move(made)) : builder().add(std::move(made));
    }

    /// The writer's guards are gone, so it has its own. The inverted plan drops that where it always holds.
    Value load(ir::Instruction load) {
        const Access access = Access::of(load);
        const Value size = builder().add(
            {.op = Op::argument, .type = Type::u32, .number = Entry::size_argument(access.object)});
        const Value is_inside = fits(load.operands[0], access, size);
        load.op = Op::memory_load;
        load.name = {};
        load.operands.push_back(builder().boolean(true));
        const ir::VariableRef cell = ir::new_variable("staged", load.type);
        builder().store(cell, builder().zero(load.type));
        builder().branch(is_inside, builder().capture([&] { builder().store(cell, builder().add(load)); }));
        return builder().add({.op = Op::load, .type = load.type, .variable = cell, .range = load.range});
    }

    const Entry& entry_;
    const Assumptions& assumed_;
    Terms& terms_;
    const Findings& findings_;
    bool is_for_premises_;
    std::unordered_map<Value, ir::VariableRef> counters_;
    ir::Values turns_;      // Of the loops around the current place.
    Substitution written_;  // For the current read.
};

}  // namespace

ir::Function written(const Entry& entry, const ir::Function& code, const Assumptions& assumed, Terms& terms,
                     const Findings& findings, Purpose purpose) {
    return ir::run_pass<StagedWriter>(code, entry, assumed, terms, findings, purpose);
}

}  // namespace fragpu::compiler::clc::staged
