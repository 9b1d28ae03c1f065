#include "compiler/clc/groups/tallies.hpp"

#include <algorithm>
#include <unordered_set>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/groups/count_up.hpp"
#include "support/rounding.hpp"

namespace fragpu::compiler::clc::groups {

using ir::Op;

std::vector<Tally> tallies_of(const Entry& entry) {
    std::unordered_set<ir::Value> used;
    std::unordered_set<std::size_t> accessed;
    ir::Values atomics;
    walk(entry.code.body, [&](const ir::Instruction& each) {
        used.insert(each.operands.begin(), each.operands.end());
        if (each.op == Op::memory_load || each.op == Op::memory_store)
            accessed.insert(Access::of(each).object);
        if (each.op == Op::atomic && entry.objects[Access::of(each).object].space != Space::local)
            atomics.push_back(&each);
    });

    std::vector<Tally> tallies;
    for (const ir::Value atomic : atomics) {
        const Access access = Access::of(*atomic);
        auto tally = std::ranges::find(tallies, access.object, &Tally::object);
        if (tally == tallies.end()) tally = tallies.insert(tally, Tally{access.object, access.operation});
        const bool exchanges =
            access.operation == Atomic::exchange || access.operation == Atomic::compare_exchange;
        if (exchanges || used.contains(atomic) || accessed.contains(access.object) ||
            access.operation != tally->operation)
            throw Declined{"the order of its atomics on global memory may matter", atomic->offset};
        tally->reach =
            std::max(tally->reach, static_cast<std::uint64_t>(atomic->operands[0]->range.most) + 4);
    }
    return tallies;
}

std::size_t words_of_copy(std::size_t bytes) { return bytes <= 8 ? bytes / 4 : round_up(bytes, 16) / 4; }

ir::Value updated(ir::Builder& builder, Atomic operation, ir::Value held, ir::Value given,
                  ir::Value expected) {
    const auto as_signed = [&](Op op) {
        const ir::Values sides = {builder.convert(ir::Type::i32, held),
                                  builder.convert(ir::Type::i32, given)};
        return builder.convert(ir::Type::u32, builder.op(op, sides));
    };
    switch (operation) {
        case Atomic::add: return builder.op(Op::add, {held, given});
        case Atomic::bit_and: return builder.op(Op::bit_and, {held, given});
        case Atomic::bit_or: return builder.op(Op::bit_or, {held, given});
        case Atomic::bit_xor: return builder.op(Op::bit_xor, {held, given});
        case Atomic::signed_min: return as_signed(Op::minimum);
        case Atomic::signed_max: return as_signed(Op::maximum);
        case Atomic::unsigned_min: return builder.op(Op::minimum, {held, given});
        case Atomic::unsigned_max: return builder.op(Op::maximum, {held, given});
        case Atomic::compare_exchange:
            return builder.select(builder.op(Op::equal, {held, expected}), given, held);
        case Atomic::exchange: break;
    }
    return given;
}

ir::Value identity_of(ir::Builder& builder, Atomic operation) {
    switch (operation) {
        case Atomic::bit_and:
        case Atomic::unsigned_min: return builder.integer(ir::Type::u32, UINT32_MAX);
        case Atomic::signed_min: return builder.integer(ir::Type::u32, INT32_MAX);
        case Atomic::signed_max: return builder.integer(ir::Type::u32, INT32_MIN);
        default: return builder.zero(ir::Type::u32);
    }
}

Entry folding_entry(Atomic operation) {
    constexpr std::size_t totals = 0, copies = 1, value_arguments = 4;
    Entry entry{.objects = {{"totals"}, {"copies"}}};
    ir::Builder builder;
    const auto argument = [&](std::size_t at) {
        return builder.convert(ir::Type::i32, builder.add({Op::argument, ir::Type::u32, {}, at}));
    };
    const auto given = [&](FoldArgument which) {
        return argument(entry.first_value_argument() + static_cast<std::size_t>(which));
    };
    const auto place_in = [&](ir::Value row) {
        const ir::Value first = builder.op(Op::multiply, {row, given(FoldArgument::width)});
        const ir::Value word =
            builder.op(Op::add, {first, argument(Entry::argument_of(Query::global_id, 0))});
        return builder.convert(ir::Type::u32, builder.op(Op::multiply, {word, builder.integer(4)}));
    };
    const ir::VariableRef total = ir::new_variable("total", ir::Type::u32);
    const auto fold_in = [&](std::size_t object, ir::Value row) {
        const ir::Value word = builder.add({Op::memory_load,
                                            ir::Type::u32,
                                            {place_in(row), builder.boolean(true)},
                                            Access{object}.number()});
        builder.store(total, updated(builder, operation, builder.load(total), word));
    };
    const std::vector parameters(entry.first_value_argument() + value_arguments, ir::Type::u32);
    entry.code = builder.function("fold", parameters, [&] {
        const ir::Value own = argument(Entry::argument_of(Query::global_id, 1));
        builder.store(total, identity_of(builder, operation));
        count_up(builder, own, given(FoldArgument::copies), given(FoldArgument::totals), 0,
                 [&](ir::Value copy) { fold_in(copies, copy); });
        const ir::Value is_last = builder.op(Op::less, {builder.integer(0), given(FoldArgument::is_last)});
        builder.branch(is_last, builder.capture([&] { fold_in(totals, own); }));
        builder.add({.op = Op::memory_store,
                     .operands = {place_in(own), builder.boolean(true), builder.load(total)},
                     .number = Access{totals}.number()});
        return ir::Values();
    });
    return entry;
}

}  // namespace fragpu::compiler::clc::groups
