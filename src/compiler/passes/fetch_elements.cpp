// Elements whose indices differ by constants make a stretch. That is fetched as the few texels that it lies
// in, and shifted into place by choices, which fold away where the lane of its start is known.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "compiler/ir/identities.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/texels.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;

/// A flat index as `row + shift + min(max(base + place, least), most)`. Any of the values can be missing.
struct Address {
    Value array = nullptr, row = nullptr, base = nullptr;
    std::int64_t shift = 0, place = 0;
    Value least = nullptr, most = nullptr;

    /// What the elements of a stretch have in common.
    auto line() const { return std::tuple(array, row, base, shift); }
};

/// Takes the bounds off an index. The one that moves is the first operand, as it is in `clamp`.
Value unclamped(Value index, Address& address) {
    for (const auto& [op, bound] :
         {std::pair(Op::minimum, &address.most), std::pair(Op::maximum, &address.least)}) {
        if (index->op != op) continue;
        *bound = index->operands[1];
        index = index->operands[0];
    }
    return index;
}

Address address_of(const ir::Instruction& element) {
    const auto is_clamped = [](Value value) { return value->op == Op::minimum || value->op == Op::maximum; };
    const auto [index, offset] = ir::displacement_of(element.operands[1]);
    Address address{.array = element.operands[0], .base = index, .place = offset};
    if (index == nullptr) return address;
    Value column = index;
    if (index->op == Op::add) {
        const std::size_t side = is_clamped(index->operands[1]) ? 1 : 0;
        column = index->operands[side];
        if (is_clamped(column)) address.row = index->operands[1 - side];
    }
    if (!is_clamped(column)) return address;
    const ir::Displaced inner = ir::displacement_of(unclamped(column, address));
    address.shift = offset;
    address.base = inner.base;
    address.place = inner.offset;
    return address;
}

class ElementFetcher : public ir::Rewriter {
public:
    ElementFetcher(ir::Builder& builder, const ir::Function& function, std::span<const Parameter> inputs,
                   const Variant& variant, bool shares)
        : Rewriter(builder), inputs_(inputs), variant_(variant) {
        walk(function.body, [&](const ir::Instruction& each) {
            if (!shares || each.op != Op::element) return;
            const Address address = address_of(each);
            lines_[address.line()].insert(address.place);
        });
    }

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != Op::element) return copy(old);
        const Address address = address_of(old);
        const std::optional<std::int64_t> start = start_of_stretch(address);
        if (!start) return channel(old, now(old.operands[1]), 0);

        const Value row =
            plus(address.row != nullptr ? now(address.row) : builder().integer(0), address.shift);
        const auto at = [&](Value column) { return builder().op(Op::add, {row, column}); };
        Value value = channel(old, at(plus(now(address.base), *start)), address.place - *start);
        const Value column = plus(now(address.base), address.place);
        if (address.most != nullptr) {
            const Value beyond = builder().op(Op::less, {now(address.most), column});
            value = builder().select(beyond, channel(old, at(now(address.most)), 0), value);
        }
        if (address.least != nullptr) {
            const Value least = now(address.least);
            const Value first =
                address.most != nullptr ? builder().op(Op::minimum, {least, now(address.most)}) : least;
            value =
                builder().select(builder().op(Op::less, {column, least}), channel(old, at(first), 0), value);
        }
        return value;
    }

    /// The first place of the element's stretch, if fetching that as a whole saves fetches.
    std::optional<std::int64_t> start_of_stretch(const Address& address) const {
        const auto line = lines_.find(address.line());
        const std::int64_t lanes = lanes_of(type_of(address.array));
        if (line == lines_.end() || address.base == nullptr || lanes == 1) return std::nullopt;
        auto first = line->second.find(address.place);
        auto last = first;
        while (first != line->second.begin() && *first - *std::prev(first) < lanes) --first;
        while (std::next(last) != line->second.end() && *std::next(last) - *last < lanes) ++last;

        const bool has_known_lane =
            residue_of(address.base) && (address.row == nullptr || residue_of(address.row));
        const std::int64_t texels = divide_up(*last - *first, lanes) + (has_known_lane ? 0 : 1);
        const std::int64_t edges = (address.least != nullptr ? 1 : 0) + (address.most != nullptr ? 1 : 0);
        const std::int64_t elements = std::distance(first, last) + 1;
        return texels + edges < elements ? std::optional(*first) : std::nullopt;
    }

    /// A channel of the element that is `distance` past the one at the flat index `start`.
    /// NVIDIA (580) can pick the wrong channel for `texel[lane]`. Test:
    /// Elements.OfDifferentSizesMixInOneKernel.
    Value channel(const ir::Instruction& element, Value start, std::int64_t distance) {
        const ElementType type = type_of(element.operands[0]);
        const int lanes = lanes_of(type);
        const Value texel = builder().op(Op::shift_right, {start, builder().integer(lane_bits(type))});
        const Value lane = builder().op(Op::bit_and, {start, builder().integer(lanes - 1)});
        const auto at = [&](std::int64_t place) {
            return fetch_channel(builder(), now(element.operands[0]), type, plus(texel, place / lanes),
                                 place % lanes, element.number);
        };
        if (lane->is_constant()) return at(distance + lane->integer());
        if (const std::optional<std::int64_t> residue = residue_of(start))
            return at(distance + *residue % lanes);
        const auto by_bit = [&](std::int64_t bit, Value if_clear, Value if_set) {
            const Value masked = builder().op(Op::bit_and, {lane, builder().integer(bit)});
            return builder().select(builder().op(Op::equal, {masked, builder().integer(0)}), if_clear,
                                    if_set);
        };
        const auto by_half = [&](std::int64_t place) {
            const Value if_clear = at(place);
            return lanes == 4 ? by_bit(2, if_clear, at(place + 2)) : if_clear;
        };
        const Value if_even = by_half(distance);
        return by_bit(1, if_even, by_half(distance + 1));
    }

    /// Modulo 4, which wrapping leaves as it is.
    std::optional<std::int64_t> residue_of(Value value, int depth = 0) const {
        constexpr int deepest = 8;
        if (value->is_constant()) return value->integer() & 3;
        if (value->zero_bits >= 2) return 0;
        if (const std::optional<std::size_t> at = measured_by(*value, inputs_))
            return variant_.arguments[*at].residue;
        const bool follows = value->op == Op::add || value->op == Op::subtract || value->op == Op::multiply ||
                             (value->op == Op::convert && is_integer(value->operands[0]->type));
        if (!follows || depth == deepest) return std::nullopt;
        const std::optional<std::int64_t> a = residue_of(value->operands[0], depth + 1);
        if (!a || value->op == Op::convert) return a;
        const std::optional<std::int64_t> b = residue_of(value->operands[1], depth + 1);
        if (!b) return b;
        return (value->op == Op::add ? *a + *b : value->op == Op::subtract ? *a - *b : *a * *b) & 3;
    }

    ElementType type_of(Value array) const {
        return *inputs_[static_cast<std::size_t>(array->number)].element;
    }
    Value plus(Value value, std::int64_t more) {
        return builder().op(Op::add, {value, builder().integer(more)});
    }

    std::span<const Parameter> inputs_;
    const Variant& variant_;
    std::map<decltype(Address().line()), std::set<std::int64_t>> lines_;  // The places that are read in each.
};

}  // namespace

ir::Function fetch_elements(const ir::Function& function, std::span<const Parameter> inputs,
                            const Variant& variant, bool shares) {
    return run_pass<ElementFetcher>(function, function, inputs, variant, shares);
}

}  // namespace fragpu::compiler
