#include "compiler/clc/staged/points.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/clc/declined.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

/// The factors of an equation's unknowns, and then its other side.
using Equation = std::vector<double>;

constexpr double rounding_noise = 1e-4;

/// By Gauss and Jordan. The unknowns that are left free are 0, and equations that are left over are ignored.
std::vector<double> solution_of(std::vector<Equation> equations, std::size_t unknowns) {
    std::vector<std::size_t> pivots;
    for (std::size_t at = 0; at < unknowns; ++at) {
        const auto next = equations.begin() + static_cast<std::ptrdiff_t>(pivots.size());
        const auto found = std::find_if(next, equations.end(),
                                        [at](const Equation& each) { return std::abs(each[at]) > 1e-9; });
        if (found == equations.end()) continue;
        std::iter_swap(next, found);
        for (Equation& other : equations) {
            const double times = &other == &*next ? 0 : other[at] / (*next)[at];
            for (std::size_t each = 0; each <= unknowns; ++each) other[each] -= times * (*next)[each];
        }
        pivots.push_back(at);
    }
    std::vector<double> solution(unknowns);
    for (std::size_t row = 0; row < pivots.size(); ++row)
        solution[pivots[row]] = equations[row].back() / equations[row][pivots[row]];
    return solution;
}

}  // namespace

const Column& Points::column(ir::Value term) {
    if (term->op == ir::Op::index) return values_[static_cast<std::size_t>(term->number)];
    if (const auto known = columns_.find(term); known != columns_.end()) return known->second;
    terms_->count_steps(size_ + 20);
    if (term->is_constant()) return columns_[term] = Column(size_, term->number);
    std::vector<const Column*> operands;
    for (const ir::Value each : term->operands) operands.push_back(&column(each));
    Column made(size_);
    ir::Bits bits(operands.size());
    for (std::size_t point = 0; point < size_; ++point) {
        std::size_t steps = 0;
        for (std::size_t at = 0; at < bits.size(); ++at) bits[at] = (*operands[at])[point];
        const std::optional<std::uint64_t> result = ir::value_of(*term, bits, steps);
        if (!result) throw Declined{"only the device can work out an index into local memory"};
        if (steps > 0) terms_->count_steps(steps);
        made[point] = *result;
    }
    return columns_[term] = std::move(made);
}

void Points::spread(std::size_t index, std::size_t count) {
    Points one = *this;
    indices_ |= 1U << index;
    size_ = 0;
    values_ = {};
    for (std::size_t each = 0; each < count; ++each) {
        one.values_[index].assign(one.size_, each);
        append(one);
    }
}

bool Points::spread_while(std::size_t index, ir::Value goes_on) {
    constexpr std::size_t most_points = 1U << 17U, most_turns = 1U << 13U;
    indices_ |= 1U << index;
    Points running = *this;
    size_ = 0;
    values_ = {};
    for (std::size_t turn = 0; running.size_ > 0; ++turn) {
        if (size_ > most_points || turn > most_turns) return false;
        running.values_[index].assign(running.size_, turn);
        append(running);
        running.keep_where(goes_on);
    }
    return true;
}

void Points::keep_where(ir::Value condition) {
    const Column holds = column(condition);
    columns_.clear();
    size_ = static_cast<std::size_t>(std::ranges::count(holds, std::uint64_t{1}));
    for (Column& values : values_) {
        std::size_t kept = 0;
        for (std::size_t point = 0; point < values.size(); ++point) {
            if (holds[point] != 0) values[kept++] = values[point];
        }
        values.resize(kept);
    }
}

void Points::append(const Points& more) {
    terms_->count_steps(more.size_);
    columns_.clear();
    size_ += more.size_;
    for (std::size_t index = 0; index < index_count; ++index)
        values_[index].insert(values_[index].end(), more.values_[index].begin(), more.values_[index].end());
}

std::uint64_t Points::item(std::size_t point) const {
    return value(2, point) << 32U | value(1, point) << 16U | value(0, point);
}

bool Points::agree_in(Uses indices, std::size_t point, std::size_t other) const {
    for (std::size_t index = 0; index < index_count; ++index) {
        if ((indices >> index & 1U) != 0 && value(index, point) != value(index, other)) return false;
    }
    return true;
}

bool Points::is_before(std::size_t point, std::size_t other) const {
    if (item(point) != item(other)) return item(point) < item(other);
    for (std::size_t index = first_turn_index; index < index_count; ++index) {
        if (value(index, point) != value(index, other)) return value(index, point) < value(index, other);
    }
    return false;
}

/// It solves for a few points, and adds one that the solution misses until there is none. That is done in
/// doubles, so the rounded factors are then tried on every point.
std::optional<std::vector<std::int64_t>> affine_fit(const std::vector<const Column*>& features,
                                                    const Subset& subset, const Column& wanted) {
    const auto number = [](std::uint64_t bits) -> double { return static_cast<std::int32_t>(bits); };
    std::vector<Equation> equations;
    std::vector<double> solution(features.size() + 1);
    for (std::size_t at = 0; at < subset.size();) {
        double found = solution[0];
        for (std::size_t each = 0; each < features.size(); ++each)
            found += solution[each + 1] * number((*features[each])[subset[at]]);
        if (std::abs(found - number(wanted[at])) < rounding_noise) {
            ++at;
            continue;
        }
        if (equations.size() == solution.size()) return std::nullopt;
        Equation& equation = equations.emplace_back(1, 1.0);
        for (const Column* feature : features) equation.push_back(number((*feature)[subset[at]]));
        equation.push_back(number(wanted[at]));
        solution = solution_of(equations, solution.size());
        at = 0;
    }
    std::vector<std::int64_t> factors;
    factors.reserve(solution.size());
    for (const double each : solution) factors.push_back(std::abs(each) < 0x1p40 ? std::llround(each) : 0);
    for (std::size_t at = 0; at < subset.size(); ++at) {
        auto miss = static_cast<std::uint64_t>(factors[0]) - wanted[at];
        for (std::size_t each = 0; each < features.size(); ++each)
            miss += static_cast<std::uint64_t>(factors[each + 1]) * (*features[each])[subset[at]];
        if (static_cast<std::uint32_t>(miss) != 0) return std::nullopt;
    }
    return factors;
}

}  // namespace fragpu::compiler::clc::staged
