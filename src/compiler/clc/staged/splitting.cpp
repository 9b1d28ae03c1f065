#include "compiler/clc/staged/splitting.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "compiler/clc/groups/webs.hpp"
#include "compiler/clc/inverted/unknowns.hpp"
#include "compiler/clc/staged/likeness.hpp"
#include "compiler/clc/staged/points.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

using ir::Op;
using ir::Type;
using ir::Value;

/// A digit of a new id. Its `source` is the local id along that axis, or from 3 on a digit of the result.
struct IdDigit {
    std::size_t source = 0;
    std::size_t weight = 1;  ///< In the source.
    std::size_t count = 0;
    Polynomial step{};  ///< Of the stored place.
};

/// For each axis its digits, the lowest first. The old group's id comes above them.
using Axes = std::array<std::vector<IdDigit>, 3>;

/// How far the first result moves from that of the launch's first item, if one id has a value.
Polynomial step_of_id(const Results& results, Words& words, Value id, std::size_t value) {
    Terms& terms = words.terms();
    const Value place = words.term_of(results.stores[0][0]->operands[0]);
    Substitution ids;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const Value each :
             {terms.index(axis), terms.argument(Entry::argument_of(Query::group_id, axis))})
            ids[each] = terms.integer(each->type, 0);
    }
    const Polynomial& start = terms.polynomial(terms.substituted(place, ids));
    ids[id] = terms.integer(id->type, static_cast<std::int64_t>(value));
    return sum_of(terms.polynomial(terms.substituted(place, ids)), start, UINT32_MAX);
}

/// A local id has one for each prime factor of its size, since a kernel may cut it into a row and a column.
std::vector<IdDigit> digits_of(const Results& results, Words& words, const Assumptions& assumed) {
    std::vector<IdDigit> digits;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t weight = 1, count = 2; weight < assumed.group_size(axis); weight *= count) {
            while (assumed.group_size(axis) / weight % count != 0) ++count;
            digits.push_back(
                {axis, weight, count, step_of_id(results, words, words.terms().index(axis), weight)});
        }
    }
    const Value first = results.stores[0][0]->operands[0];
    for (std::size_t at = 0, weight = 1; at < results.radices.size(); weight *= results.radices[at++]) {
        const auto step = words.distance(first, results.stores[weight][0]->operands[0]);
        digits.push_back({3 + at, 1, results.radices[at], step.value_or(Polynomial())});
    }
    return digits;
}

/// Any order is right. In this one, each digit fills the step of the one above it, so that the new ids are
/// the row and the column of the place. Those that fill none go to the last axis.
Axes axes_of(const Results& results, Words& words, const Assumptions& assumed) {
    std::vector<IdDigit> left = digits_of(results, words, assumed);
    Axes axes;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Value group = words.terms().argument(Entry::argument_of(Query::group_id, axis));
        Polynomial gap = step_of_id(results, words, group, 1);
        const auto fills = [&gap](const IdDigit& each) {
            return sum_of({}, each.step, static_cast<std::uint32_t>(each.count)) == gap;
        };
        for (auto next = std::ranges::find_if(left, fills); next != left.end();
             next = std::ranges::find_if(left, fills)) {
            gap = axes[axis].insert(axes[axis].begin(), *next)->step;
            left.erase(next);
        }
    }
    std::sort(left.begin(), left.end(), [](const IdDigit& a, const IdDigit& b) { return a.step < b.step; });
    axes[2].insert(axes[2].begin(), left.begin(), left.end());
    return axes;
}

/// Neighbours that are also neighbours in their source become one, which saves divisions.
std::vector<IdDigit> joined(const std::vector<IdDigit>& digits) {
    std::vector<IdDigit> fewer;
    for (const IdDigit& digit : digits) {
        if (!fewer.empty() && fewer.back().source == digit.source &&
            fewer.back().weight * fewer.back().count == digit.weight) {
            fewer.back().count *= digit.count;
        } else {
            fewer.push_back(digit);
        }
    }
    return fewer;
}

/// Copies what the first result needs, with the new item's steps added.
class SplitWriter : public ir::Rewriter {
public:
    SplitWriter(ir::Builder& builder, const Assumptions& assumed, const Likeness& likeness, const Axes& axes,
                Words& words)
        : Rewriter(builder), assumed_(assumed), likeness_(likeness), axes_(axes), words_(words) {
        for (std::size_t axis = 0; axis < 3; ++axis) items_.spread(axis, assumed.group_size(axis));
    }

private:
    /// Each remainder is spelt with its quotient, which then cancels in the inverted plan's forms.
    void begin() override {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            Value rest = argument(Entry::argument_of(Query::global_id, axis));
            for (const IdDigit& digit : joined(axes_[axis])) {
                const Value above = builder().op(Op::divide, {rest, word(digit.count)});
                const Value own = builder().op(Op::subtract, {rest, plus(word(0), above, word(digit.count))});
                sources_[digit.source] = plus(source(digit.source), own, word(digit.weight));
                if (digit.source < 3) local_digits_.emplace_back(column_of(digit), own);
                rest = above;
            }
            groups_[axis] = rest;
        }
    }

    Value rewrite(const ir::Instruction& old) override {
        if (is_input(old.op)) return input(old);
        const auto peers = likeness_.peers.find(&old);
        if (peers == likeness_.peers.end()) return nullptr;
        if (!old.blocks.empty()) return copy(old);
        const bool is_shared = std::ranges::count(peers->second, &old) == std::ssize(peers->second);
        if (const Value sum = is_shared ? as_sum_of_digits(old) : nullptr) return sum;
        ir::Instruction made = old;
        for (const Value peer : peers->second) {
            made.range = inverted::hull(made.range, peer->range);
            made.zero_bits = std::min(made.zero_bits, peer->zero_bits);
        }
        for (std::size_t at = 0; at < old.operands.size(); ++at)
            made.operands[at] = is_soundness(old, at) ? builder().boolean(true) : operand(old, at);
        return builder().add(std::move(made));
    }

    Column column_of(const IdDigit& digit) {
        Column column = items_.column(terms_.index(digit.source));
        for (std::uint64_t& id : column) id = id / digit.weight % digit.count;
        return column;
    }

    /// For a part of the local ids, such as `id / 8`, which the inverted plan could not see through. Else
    /// null.
    Value as_sum_of_digits(const ir::Instruction& old) {
        if (!is_word(old.type)) return nullptr;
        const Value term = words_.term_of(&old);
        if (old.op == Op::add || old.op == Op::multiply || !terms_.has_only(term, uses_local_ids))
            return nullptr;
        std::vector<const Column*> features;
        for (const auto& [column, digit] : local_digits_) features.push_back(&column);
        Subset all(items_.size());
        std::iota(all.begin(), all.end(), std::size_t{0});
        const auto factors = affine_fit(features, all, items_.column(term));
        if (!factors) return nullptr;
        Value sum = builder().integer(Type::u32, factors->front());
        for (std::size_t at = 0; at < features.size(); ++at)
            sum = plus(sum, local_digits_[at].second, builder().integer(Type::u32, (*factors)[at + 1]));
        return builder().convert(old.type, sum);
    }

    Value input(const ir::Instruction& old) {
        const auto place = static_cast<std::size_t>(old.number), axis = place % 3;
        if (old.op != Op::argument || place >= Entry::argument_of(Query::global_size)) return copy(old);
        if (place >= Entry::argument_of(Query::group_id)) return groups_[axis];
        if (place >= Entry::argument_of(Query::local_id)) return source(axis);
        const Value own = plus(source(axis), groups_[axis], word(assumed_.group_size(axis)));
        return builder().op(Op::add, {own, argument(Entry::argument_of(Query::global_offset, axis))});
    }

    Value operand(const ir::Instruction& user, std::size_t at) {
        const Value first = now(user.operands[at]);
        const auto steps = likeness_.steps.find({&user, at});
        if (steps == likeness_.steps.end()) return first;
        Value moved = builder().convert(Type::u32, first);
        for (std::size_t digit = 0; digit < steps->second.size(); ++digit)
            moved = plus(moved, source(3 + digit), value_of(terms_.spelt(steps->second[digit], Type::u32)));
        return builder().convert(first->type, moved);
    }

    /// Of a term of the arguments alone.
    Value value_of(Value term) {
        Substitution done;
        return value_of(term, done);
    }

    Value value_of(Value term, Substitution& done) {
        if (const auto known = done.find(term); known != done.end()) return known->second;
        ir::Instruction made = *term;
        for (Value& each : made.operands) each = value_of(each, done);
        return done[term] = builder().add(std::move(made));
    }

    Value source(std::size_t which) { return sources_.try_emplace(which, word(0)).first->second; }
    Value word(std::size_t number) { return builder().constant(Type::u32, number); }

    Value argument(std::size_t place) {
        return builder().add(
            {.op = Op::argument, .type = Type::u32, .number = place, .range = {0, INT32_MAX}});
    }

    Value plus(Value sum, Value value, Value factor) {
        return builder().op(Op::add, {sum, builder().op(Op::multiply, {value, factor})});
    }

    const Assumptions& assumed_;
    const Likeness& likeness_;
    const Axes& axes_;
    Words& words_;
    Terms& terms_ = words_.terms();
    Points items_{terms_};                                // Those of an old group.
    std::vector<std::pair<Column, Value>> local_digits_;  // In each of those, and in the new item.
    std::map<std::size_t, Value> sources_;
    std::array<Value, 3> groups_{};
};

}  // namespace

std::optional<Splitting> split_by_result(const ir::Function& staged, const Assumptions& assumed) try {
    constexpr std::size_t most_places = 4;
    // Then two loads of an unchanged cell are one value, and results that use a cell in turn each have their
    // own.
    const ir::Function code = groups::with_a_variable_for_each_web(propagate(staged, {}));
    Words words(code, assumed);
    for (std::size_t places = 1; places <= most_places; places *= 2) {
        const std::optional<Results> results = results_of(code, words, places);
        const auto likeness = results ? likeness_of(code, assumed, *results, words) : std::nullopt;
        if (!results || !likeness) continue;
        const Axes axes = axes_of(*results, words, assumed);
        Splitting splitting{drop_dead_code(ir::run_pass<SplitWriter>(code, assumed, *likeness, axes, words))};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (const IdDigit& digit : axes[axis]) splitting.items_of_a_group[axis] *= digit.count;
        }
        return splitting;
    }
    return std::nullopt;
} catch (const Declined&) {
    return std::nullopt;
}

}  // namespace fragpu::compiler::clc::staged
