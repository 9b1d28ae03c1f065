#include "compiler/analysis/measures.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace fragpu::compiler {
namespace {

ir::Value before_conversion(ir::Value value) {
    return value->op == ir::Op::convert ? value->operands[0] : value;
}

ir::Instruction measure_of(ir::Builder& builder, const Parameter& parameter, std::size_t at) {
    if (!parameter.is_array()) return {ir::Op::uniform, ir_type(parameter.value_type.scalar), {}, 16 * at};
    const ir::Value array = builder.add({ir::Op::array, ir::Type::array, {}, at});
    return {
        parameter.rank() == 1 ? ir::Op::size : ir::Op::extent, ir::Type::i32, {array}, parameter.rank() - 1};
}

using Stored = std::unordered_map<const ir::Variable*, ir::Values>;

/// The parameters whose measures the values are worked out from, through integers.
std::vector<std::size_t> measures_behind(ir::Values pending, Stored stored,
                                         std::span<const Parameter> parameters) {
    std::vector<std::size_t> found;
    std::unordered_set<ir::Value> seen;
    while (!pending.empty()) {
        const ir::Value value = pending.back();
        pending.pop_back();
        if (is_real(value->type) || value->op == ir::Op::read || !seen.insert(value).second) continue;
        if (const std::optional<std::size_t> at = measured_by(*value, parameters)) found.push_back(*at);
        const ir::Values sources =
            value->op == ir::Op::load ? std::exchange(stored[value->variable.get()], {}) : value->operands;
        pending.insert(pending.end(), sources.begin(), sources.end());
    }
    return found;
}

}  // namespace

std::optional<std::size_t> measured_by(const ir::Instruction& value, std::span<const Parameter> parameters) {
    if (value.op == ir::Op::uniform) {
        const bool is_first = value.number % 16 == 0 && is_integer(value.type);
        return is_first ? std::optional(static_cast<std::size_t>(value.number / 16)) : std::nullopt;
    }
    if (value.op != ir::Op::size && value.op != ir::Op::extent) return std::nullopt;
    const std::size_t at = value.array_number();
    if (at >= parameters.size()) return std::nullopt;
    const std::size_t rank = parameters[at].rank();
    const bool is_measure = value.op == ir::Op::size ? rank == 1 : rank > 1 && value.number == rank - 1;
    return is_measure ? std::optional(at) : std::nullopt;
}

std::vector<MeasureUse> uses_of_measures(const ir::Function& element, std::span<const Parameter> parameters) {
    std::vector<MeasureUse> uses(parameters.size());
    Stored stored;
    ir::Values indices;
    ir::Values exits;
    walk(element.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::store) stored[each.variable.get()].push_back(each.operands[0]);
        if (each.op == ir::Op::branch && std::ranges::any_of(each.blocks, ir::ends_by_leaving))
            exits.push_back(each.operands[0]);
        if (each.op != ir::Op::read) return;
        if (each.operands.size() > 2) uses[each.array_number()].places_reads = true;
        indices.insert(indices.end(), each.operands.begin(), each.operands.end());
    });
    for (const std::size_t at : measures_behind(indices, stored, parameters)) uses[at].places_reads = true;
    for (const std::size_t at : measures_behind(exits, stored, parameters)) uses[at].ends_loops = true;
    return uses;
}

ir::Value RowLength::value(ir::Builder& builder, std::span<const Parameter> parameters) const {
    if (!parameter) return builder.integer(ir::Type::u32, constant);
    return builder.convert(ir::Type::u32,
                           builder.add(measure_of(builder, parameters[*parameter], *parameter)));
}

std::optional<IndexDivision> as_index_division(const ir::Instruction& value,
                                               std::span<const Parameter> parameters) {
    constexpr std::int64_t shortest =
        8;  // A smaller constant more likely picks a channel or scales a picture.
    if (!is_integer(value.type) || value.operands.size() != 2 ||
        before_conversion(value.operands[0])->op != ir::Op::index)
        return std::nullopt;
    const ir::Value by = before_conversion(value.operands[1]);
    const bool is_quotient = value.op == ir::Op::divide || value.op == ir::Op::shift_right;
    const bool divides = value.op == ir::Op::divide || value.op == ir::Op::remainder;
    if (!by->is_constant()) {
        const std::optional<std::size_t> parameter = divides ? measured_by(*by, parameters) : std::nullopt;
        return parameter ? std::optional(IndexDivision{{parameter}, is_quotient}) : std::nullopt;
    }
    std::int64_t length = divides ? by->integer() : 0;
    if (value.op == ir::Op::shift_right && by->number < 30) length = std::int64_t{1} << by->number;
    if (value.op == ir::Op::bit_and && std::has_single_bit(by->number + 1)) length = by->integer() + 1;
    if (length < shortest || length > INT32_MAX) return std::nullopt;
    return IndexDivision{{.constant = length}, is_quotient};
}

}  // namespace fragpu::compiler
