#include "compiler/clc/staged/reader.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <map>
#include <utility>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::staged {

using ir::Op;
using ir::Type;
using ir::Value;

namespace {

Column gathered(const Column& column, const Subset& subset) {
    Column some;
    some.reserve(subset.size());
    for (const std::size_t point : subset) some.push_back(column[point]);
    return some;
}

ir::Range range_in(const Column& words) {
    ir::Range range{INT32_MAX, INT32_MIN};
    for (const std::uint64_t bits : words) {
        const std::int64_t number = static_cast<std::int32_t>(bits);
        range = {std::min(range.least, number), std::max(range.most, number)};
    }
    return range;
}

/// Tilts a term along a feature, so that it may meet another where that is `run` greater.
class Tilter {
public:
    /// `rise` is how far the feature is from where the term must stay as it is. `there` holds for the other.
    Tilter(Terms& terms, Value rise, std::int32_t run, const Substitution& there)
        : terms_(terms), rise_(rise), run_(run), there_(there) {}

    Value tilted(Value term, Value other) {
        const auto [known, is_new] = done_.try_emplace({term, other}, term);
        if (!is_new || term == other || term->type != other->type) return known->second;
        if (const Value slope = is_word(term->type) ? slope_between(term, other) : nullptr)
            return known->second = terms_.op(
                       Op::add, {term, terms_.convert(term->type, terms_.op(Op::multiply, {rise_, slope}))});
        if (term->op != other->op || term->operands.empty() ||
            term->operands.size() != other->operands.size())
            return term;
        ir::Values operands;
        for (std::size_t at = 0; at < term->operands.size(); ++at)
            operands.push_back(tilted(term->operands[at], other->operands[at]));
        return known->second = terms_.make(*term, std::move(operands));
    }

private:
    /// Null unless it is whole, and the same for all the launch.
    Value slope_between(Value word, Value other) {
        const Value gap = terms_.substituted(terms_.op(Op::subtract, {other, word}), there_);
        if (!terms_.has_only(gap, uses_arguments)) return nullptr;
        Polynomial slope = terms_.polynomial(gap);
        for (auto& [monomial, factor] : slope) {
            const std::int64_t whole = static_cast<std::int32_t>(factor);
            if (whole % run_ != 0) return nullptr;
            factor = static_cast<std::uint32_t>(whole / run_);
        }
        return terms_.spelt(slope);
    }

    Terms& terms_;
    Value rise_;
    std::int32_t run_;
    const Substitution& there_;
    std::map<std::pair<Value, Value>, Value> done_;
};

}  // namespace

struct Reader::Carrying {
    Points& writers;
    const Subset& sources;
    const Subset& subset;
    Substitution done{};
};

Reader::Reader(Terms& terms, Points points, Value offset, Value cell, std::size_t place)
    : terms_(terms), points_(std::move(points)), cell_(cell), cells_(points_.column(cell)), place_(place) {
    for (std::size_t index = 0; index < index_count; ++index) {
        if ((points_.indices() >> index & 1U) != 0) features_.push_back(terms_.index(index));
    }
    for (const auto& [monomial, factor] : terms_.polynomial(offset)) {
        if (monomial.empty()) continue;
        const Value part = monomial.size() == 1 ? terms_.atom(monomial[0]) : terms_.spelt({{monomial, 1}});
        if (part->op != Op::index) features_.push_back(part);
    }
    std::erase_if(features_, [](Value each) { return each->is_constant(); });
}

Value Reader::carried(Value term, Points& writers, const Subset& sources, const Subset& subset) {
    Carrying carrying{writers, sources, subset};
    return carried(term, carrying);
}

/// How the writer came by a number does not matter, so its divisions and its loops leave no trace.
Value Reader::carried(Value term, Carrying& carrying) {
    if ((terms_.uses(term) & uses_indices) == 0) return term;
    if (const auto known = carrying.done.find(term); known != carrying.done.end()) return known->second;
    Value made = nullptr;
    if (terms_.has_only(term, uses_indices)) {
        const Column wanted = gathered(carrying.writers.column(term), carrying.sources);
        if (std::ranges::count(wanted, wanted[0]) == std::ssize(wanted)) {
            made = terms_.make({.type = term->type, .number = wanted[0]});
        } else if (is_word(term->type)) {
            made = affine(carrying.subset, wanted, features_.size());
            made = terms_.convert(term->type, made != nullptr ? made : looked_up(carrying.subset, wanted));
        }
    } else if (is_word(term->type)) {
        made = carried_sum(term, carrying);
    }
    if (made == nullptr) {
        ir::Values operands;
        for (const Value each : term->operands) operands.push_back(carried(each, carrying));
        made = terms_.make(*term, std::move(operands));
    }
    return carrying.done[term] = made;
}

/// All that multiplies one monomial of the other atoms is carried as one number. Null for an atom.
Value Reader::carried_sum(Value word, Carrying& carrying) {
    std::map<Monomial, Polynomial> factors;
    for (const auto& [monomial, factor] : terms_.polynomial(word)) {
        Monomial known, rest;
        for (const std::size_t each : monomial)
            (terms_.has_only(terms_.atom(each), uses_indices) ? known : rest).push_back(each);
        factors[rest][known] = factor;
    }
    if (terms_.is_atom(word)) return nullptr;
    Value sum = terms_.integer(Type::i32, 0);
    for (const auto& [rest, factor] : factors) {
        Value product = carried(terms_.spelt(factor), carrying);
        for (const std::size_t each : rest) {
            const Value atom = terms_.convert(Type::i32, carried(terms_.atom(each), carrying));
            product = terms_.op(Op::multiply, {product, atom});
        }
        sum = terms_.op(Op::add, {sum, product});
    }
    return terms_.convert(word->type, sum);
}

/// A sum of multiples of the first so many features, or null.
Value Reader::affine(const Subset& subset, const Column& wanted, std::size_t features) {
    terms_.count_steps(subset.size());
    std::vector<const Column*> columns;
    for (std::size_t at = 0; at < features; ++at) columns.push_back(&points_.column(features_[at]));
    const std::optional<std::vector<std::int64_t>> factors = affine_fit(columns, subset, wanted);
    if (!factors) return nullptr;
    Value sum = terms_.integer(Type::i32, factors->front());
    for (std::size_t at = 0; at < features; ++at) {
        const Value factor = terms_.integer(Type::i32, (*factors)[at + 1]);
        const Value part = terms_.op(Op::multiply, {terms_.convert(Type::i32, features_[at]), factor});
        sum = terms_.op(Op::add, {sum, part});
    }
    return sum;
}

/// From a table with an entry for each cell. Low zeros stay outside it, where they show an offset's
/// alignment.
Value Reader::looked_up(const Subset& subset, const Column& wanted) {
    constexpr std::int64_t longest = 2048;
    const ir::Range cells = range_in(gathered(cells_, subset));
    if (cells.most - cells.least >= longest)
        throw Declined{"it reads local memory in too irregular an order", place_};
    std::uint64_t bits = 1U << 8U;
    for (const std::uint64_t each : wanted) bits |= each;
    const std::int64_t unit = std::int64_t{1} << std::countr_zero(bits);
    const auto entry = [unit](std::uint64_t word) {
        return static_cast<std::uint64_t>(static_cast<std::int32_t>(word) / unit);
    };
    const ir::VariableRef table =
        ir::new_variable("staged", Type::i32, static_cast<std::size_t>(cells.most - cells.least + 1));
    table->table.assign(table->length, entry(wanted[0]));
    for (std::size_t at = 0; at < subset.size(); ++at)
        table->table[cell(subset[at]) - static_cast<std::size_t>(cells.least)] = entry(wanted[at]);
    const Value distance = terms_.op(Op::subtract, {cell_, terms_.integer(Type::i32, cells.least)});
    const Value index = terms_.op(Op::minimum, {terms_.convert(Type::u32, distance),
                                                terms_.integer(Type::u32, cells.most - cells.least)});
    const Value found =
        terms_.make({.op = Op::load, .type = Type::i32, .variable = table, .range = range_in(table->table)},
                    {terms_.convert(Type::i32, index)});
    return terms_.op(Op::multiply, {found, terms_.integer(Type::i32, unit)});
}

/// The features that the earlier ones determine there, as a local id is determined on the edge of a tile.
Substitution Reader::relations_in(const Subset& subset) {
    Substitution relations;
    for (std::size_t at = 0; at < features_.size(); ++at) {
        if (const Value same = affine(subset, gathered(points_.column(features_[at]), subset), at))
            relations[features_[at]] = terms_.convert(features_[at]->type, same);
    }
    return relations;
}

/// Terms that are all right for a piece. If it has one value of a feature, as when each of several stores
/// fills a row, it may take any slope along that, such as the one that leads to the other.
ir::Values Reader::spellings_of(const Piece& piece, const Piece& other, const Substitution& there) {
    ir::Values spellings{piece.value};
    for (const Value feature : features_) {
        const Column& column = points_.column(feature);
        const ir::Range own = range_in(gathered(column, piece.subset)),
                        its = range_in(gathered(column, other.subset));
        const auto run = static_cast<std::int32_t>(its.least - own.least);
        if (own.least != own.most || its.least != its.most || run == 0) continue;
        const Value rise = terms_.op(
            Op::subtract, {terms_.convert(Type::i32, feature), terms_.integer(Type::i32, own.least)});
        spellings.push_back(Tilter(terms_, rise, run, there).tilted(piece.value, other.value));
    }
    return spellings;
}

/// Takes over the other's points if it is right for those too, as a tile's formula often is for its halo. If
/// not, the other still gets to share its loads.
bool Reader::absorbs(Piece& piece, Piece& other) {
    if (piece.value == nullptr || other.value == nullptr) return false;
    const Substitution relations = relations_in(other.subset);
    const auto there = [&](Value term) { return terms_.substituted(term, relations); };
    for (const Value value : spellings_of(piece, other, relations)) {
        if (there(value) != there(other.value) || there(piece.premise) != there(other.premise)) continue;
        piece.value = value;
        piece.subset.insert(piece.subset.end(), other.subset.begin(), other.subset.end());
        return true;
    }
    Substitution shared;
    for (const Value part : parts_of(piece.value)) {
        if (Terms::is_load(part)) shared[there(part)] = part;
    }
    other.value = terms_.substituted(there(other.value), shared);
    return false;
}

/// It holds in the subset, and at none of the others. Bounds on the features and the cell usually do.
Value Reader::test_for(const Subset& subset, const Subset& others) {
    ir::Values measures = features_;
    measures.push_back(cell_);
    ir::Values tests;
    Subset left = others;
    for (const Value measure : measures) {
        const Column& column = points_.column(measure);
        const ir::Range range = range_in(gathered(column, subset));
        const auto number = [&](std::size_t point) { return static_cast<std::int32_t>(column[point]); };
        const Value word = terms_.convert(Type::i32, measure);
        if (std::erase_if(left, [&](std::size_t point) { return number(point) < range.least; }) > 0)
            tests.push_back(terms_.op(Op::less_equal, {terms_.integer(Type::i32, range.least), word}));
        if (std::erase_if(left, [&](std::size_t point) { return number(point) > range.most; }) > 0)
            tests.push_back(terms_.op(Op::less_equal, {word, terms_.integer(Type::i32, range.most)}));
    }
    if (left.empty()) return terms_.all_of(tests);
    Subset all = subset;
    all.insert(all.end(), others.begin(), others.end());
    Column is_among(subset.size(), 1);
    is_among.resize(all.size());
    return terms_.op(Op::equal, {looked_up(all, is_among), terms_.integer(Type::i32, 1)});
}

Piece Reader::joined(std::vector<Piece> pieces) {
    constexpr std::size_t most_kinds = 16;
    std::stable_sort(pieces.begin(), pieces.end(),
                     [](const Piece& a, const Piece& b) { return a.subset.size() > b.subset.size(); });
    std::vector<Piece> kinds;
    for (Piece& piece : pieces) {
        if (std::ranges::none_of(kinds, [&](Piece& kind) { return absorbs(kind, piece); }))
            kinds.push_back(std::move(piece));
        if (kinds.size() > most_kinds)
            throw Declined{"one read of local memory has too many sources", place_};
    }
    Piece all = std::move(kinds[0]);
    for (std::size_t at = 1; at < kinds.size(); ++at) {
        const Piece& kind = kinds[at];
        const Value is_kind = test_for(kind.subset, all.subset);
        const auto chosen = [&](Value own, Value other) {
            if (own == nullptr || other == nullptr) return own != nullptr ? own : other;
            return terms_.op(Op::select, {is_kind, own, other});
        };
        all.value = chosen(kind.value, all.value);
        all.premise = chosen(kind.premise, all.premise);
        all.subset.insert(all.subset.end(), kind.subset.begin(), kind.subset.end());
    }
    return all;
}

}  // namespace fragpu::compiler::clc::staged
