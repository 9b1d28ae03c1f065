#include "compiler/clc/checker/context.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {

void leave_out(std::size_t offset, std::string_view name, Feature feature) {
    static constexpr std::array<std::string_view, 3> reasons = {
        "images or samplers", "half arithmetic; use vload_half and vstore_half", "inline assembly"};
    throw LeftOut(offset, concat("'", name, "' is not supported: fragpu has no ",
                                 reasons.at(static_cast<std::size_t>(feature))));
}

void check_supported(std::size_t offset, const Type& type) {
    if (type.element) return check_supported(offset, *type.element);
    if (!type.is_record() || !type.record->is_left_out) return;
    const std::string& name = type.record->name;
    leave_out(offset, name, name.starts_with("half") ? Feature::halves : Feature::images);
}

void check_supported_value(std::size_t offset, const Type& type) {
    if (type.kind == Type::Kind::half) leave_out(offset, "half", Feature::halves);
    check_supported(offset, type);
}

void Context::check_limit(std::size_t offset, std::uint64_t amount, std::size_t limit,
                          std::string_view what) const {
    if (amount > limit)
        source().fail_at(Errc::limit_exceeded, offset, "too many ", what, "; the limit is ", limit);
}

void Context::count_node(std::size_t offset) {
    check_limit(offset, ++nodes_, limits::tree_size, "operands, operators and statements");
}

Operand Context::node(Kind kind, const Type& type, std::size_t offset) {
    count_node(offset);
    Operand result{.tree = std::make_unique<Expression>()};
    result->kind = kind;
    result->type = type;
    result->offset = offset;
    return result;
}

Operand Context::node(Kind kind, const Type& type, std::size_t offset, Operand first) {
    Operand result = node(kind, type, offset);
    adopt(result, std::move(first));
    return result;
}

Operand Context::node(Kind kind, const Type& type, std::size_t offset, Operand first, Operand second) {
    Operand result = node(kind, type, offset);
    result->operands.reserve(2);
    adopt(result, std::move(first));
    adopt(result, std::move(second));
    return result;
}

Operand Context::number(const Type& type, std::uint64_t bits, std::size_t offset) {
    Operand result = node(Kind::number, type, offset);
    result->number = bits;
    return result;
}

void Context::adopt(Operand& parent, Operand child) const {
    parent.depth = std::max(parent.depth, child.depth + 1);
    check_limit(parent->offset, parent.depth, limits::chain, "operators and conversions in one chain");
    parent->operands.push_back(std::move(*child.tree));
}

Variable& Context::new_variable(std::string name, const Type& type, std::size_t offset) {
    count_node(offset);
    return unit_.variables.emplace_back(Variable{.name = std::move(name), .type = type, .offset = offset});
}

Type Context::stand_in(const std::string& name, std::size_t size) {
    const Record*& record = stand_ins_[name];
    if (record == nullptr) {
        record = &unit_.records.emplace_back(
            Record{.name = name, .is_complete = true, .is_left_out = true, .size = size, .alignment = size});
    }
    return {.kind = Type::Kind::record, .record = record};
}

}  // namespace fragpu::compiler::clc::checker
