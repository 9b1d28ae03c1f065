#include "compiler/kernel/places.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "compiler/kernel/literals.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;
using Leaves = std::span<const ir::VariableRef>;

/// `count` is how many values like this there are, or 0 outside any array.
void add_leaves(const Type& type, const std::string& name, std::size_t count,
                std::vector<ir::VariableRef>& leaves) {
    if (type.is_array())
        return add_leaves(*type.element, name, std::max<std::size_t>(count, 1) * type.length, leaves);
    ir::VariableRef vectors;
    for (std::size_t at = 0; type.is_numbers() && at < type.size; ++at) {
        const ir::Type scalar = ir_type(type.scalar);
        ir::Variable leaf{type.is_vector() ? concat(name, '_', "xyzw"[at]) : name, scalar, count};
        if (count > 0 && type.rows > 1 && scalar != ir::Type::f64) {
            if (at % type.rows == 0) vectors = ir::new_variable(name, scalar, count);
            leaf = {leaf.name, scalar, count, {}, vectors, at % type.rows, type.rows};
        }
        leaves.push_back(std::make_shared<ir::Variable>(std::move(leaf)));
    }
    if (!type.structure) return;
    for (const Structure::Member& member : type.structure->members)
        add_leaves(member.type, member.name, count, leaves);
}

Value position_in(ir::Builder& builder, Value outer, std::size_t length, Value index) {
    const Value first = builder.op(Op::multiply, {outer, builder.integer(static_cast<std::int64_t>(length))});
    return builder.op(Op::add, {first, index});
}

/// Calls `visit(variable, index)` for each scalar, in order.
template <class Visit>
void for_each_cell(ir::Builder& builder, const Type& type, Leaves leaves, Value index, Visit&& visit) {
    if (type.is_numbers()) {
        for (const ir::VariableRef& leaf : leaves) visit(leaf, index);
    } else if (type.is_array()) {
        for (std::size_t at = 0; at < type.length; ++at) {
            const Value inner =
                position_in(builder, index, type.length, builder.integer(static_cast<std::int64_t>(at)));
            for_each_cell(builder, *type.element, leaves, inner, visit);
        }
    } else {
        for (const Structure::Member& member : type.structure->members) {
            for_each_cell(builder, member.type, leaves.first(member.type.leaves), index, visit);
            leaves = leaves.subspan(member.type.leaves);
        }
    }
}

std::vector<std::size_t> run_of(std::size_t first, std::size_t count) {
    std::vector<std::size_t> positions(count);
    std::iota(positions.begin(), positions.end(), first);
    return positions;
}

template <class Item>
std::vector<Item> picked(const std::vector<Item>& items, const std::vector<std::size_t>& positions) {
    std::vector<Item> chosen;
    chosen.reserve(positions.size());
    for (const std::size_t at : positions) chosen.push_back(items[at]);
    return chosen;
}

/// The part of `whole` that has these of its scalars, or if it is a place these of its leaves.
Operand part_of(const Operand& whole, Type type, const std::vector<std::size_t>& positions) {
    Operand part{.type = std::move(type), .read_only = whole.read_only, .offset = whole.offset};
    if (whole.place.empty()) part.scalars = picked(whole.scalars, positions);
    for (const Cells& cells : whole.place)
        part.place.push_back({picked(cells.leaves, positions), cells.index, cells.guard});
    return part;
}

Operand swizzle(Context& context, const Operand& whole, const Token& name) {
    const std::string_view letters = "xyzwrgbastpq";
    const std::size_t set = letters.find(name.text[0]) / 4;
    std::vector<std::size_t> positions;
    for (const char letter : name.text) {
        const std::size_t at = letters.find(letter);
        if (at == std::string_view::npos || at / 4 != set || at % 4 >= whole.type.rows ||
            name.text.size() > 4) {
            context.source.fail_at(name.offset, with_article(whole.type), " has no '", name.text,
                                   "'; a swizzle has one to four of the letters '",
                                   letters.substr(0, whole.type.rows), "'");
        }
        positions.push_back(at % 4);
    }
    Operand part = part_of(whole, numbers(whole.type.scalar, positions.size()), positions);
    std::ranges::sort(positions);
    if (std::adjacent_find(positions.begin(), positions.end()) != positions.end())
        part.read_only = "a swizzle that repeats a component cannot be changed";
    return part;
}

Operand element_of_array(Context& context, Operand whole, Value index) {
    ir::Builder& builder = context.builder;
    if (whole.place.empty() && is_constant(whole)) whole = as_table(context, whole, "table");
    if (whole.place.empty()) {
        Operand copy = new_variable(context, whole.type, "copy");
        assign(context, copy, whole.scalars);
        whole.place = std::move(copy.place);
    }
    const Value inside = builder.inside(index, builder.integer(static_cast<std::int64_t>(whole.type.length)));
    const Value safe = builder.select(inside, index, builder.integer(0));
    for (Cells& cells : whole.place) {
        cells.index = position_in(builder, cells.index, whole.type.length, safe);
        cells.guard = builder.both(cells.guard, inside);
    }
    return {.type = whole.type.part(),
            .place = std::move(whole.place),
            .read_only = whole.read_only,
            .offset = whole.offset};
}

/// A vector's component or a matrix's column.
Operand chosen_part(Context& context, const Operand& whole, Value index) {
    ir::Builder& builder = context.builder;
    const Type type = whole.type.part();
    Operand chosen = whole.place.empty() ? zero_of(context, type, whole.offset)
                                         : Operand{.type = type, .offset = whole.offset};
    chosen.read_only = whole.read_only;
    for (std::size_t at = 0; at < context.parts_of(whole.type); ++at) {
        const Value is_it = builder.op(Op::equal, {index, builder.integer(static_cast<std::int64_t>(at))});
        Operand part = part_of(whole, type, run_of(at * type.size, type.size));
        for (std::size_t k = 0; k < part.scalars.size(); ++k)
            chosen.scalars[k] = builder.select(is_it, part.scalars[k], chosen.scalars[k]);
        for (Cells& cells : part.place)
            chosen.place.push_back({std::move(cells.leaves), cells.index, builder.both(cells.guard, is_it)});
    }
    return chosen;
}

}  // namespace

Operand new_variable(Context& context, const Type& type, const std::string& name) {
    Cells cells{{}, context.builder.integer(0), context.builder.boolean(true)};
    add_leaves(type, name, 0, cells.leaves);
    return {.type = type, .place = {std::move(cells)}, .read_only = ""};
}

Operand as_table(Context& context, const Operand& constants, const std::string& name) {
    Cells cells{{}, context.builder.integer(0), context.builder.boolean(true)};
    add_leaves(constants.type, name, 1, cells.leaves);
    auto next = constants.scalars.begin();
    for_each_cell(
        context.builder, constants.type, cells.leaves, cells.index,
        [&next](const ir::VariableRef& leaf, Value /*index*/) { leaf->table.push_back((*next++)->number); });
    return {.type = constants.type,
            .place = {std::move(cells)},
            .read_only = constants.read_only,
            .offset = constants.offset};
}

void read(Context& context, Operand& operand) {
    if (operand.place.empty() || !operand.scalars.empty()) return;
    ir::Builder& builder = context.builder;
    context.locate(operand.offset);
    operand.scalars = zero_of(context, operand.type, 0).scalars;
    for (const Cells& cells : operand.place) {
        auto scalar = operand.scalars.begin();
        for_each_cell(builder, operand.type, cells.leaves, cells.index,
                      [&](const ir::VariableRef& leaf, Value index) {
                          *scalar = builder.select(cells.guard, builder.load(leaf, index), *scalar);
                          ++scalar;
                      });
    }
}

const ir::Values& scalars_of(Context& context, Operand& operand) {
    read(context, operand);
    if (operand.type.kind == Type::Kind::nothing)
        context.source.fail_at(operand.offset, "this is void, so it has no value");
    if (operand.scalars.empty()) refuse_literal(context, operand);
    return operand.scalars;
}

void require_writable(const Context& context, const Operand& target) {
    if (!target.read_only.empty()) context.source.fail_at(target.offset, target.read_only);
}

void assign(Context& context, const Operand& target, const ir::Values& scalars) {
    for (const Cells& cells : target.place) {
        auto scalar = scalars.begin();
        for_each_cell(context.builder, target.type, cells.leaves, cells.index,
                      [&](const ir::VariableRef& leaf, Value index) {
                          context.builder.store_if(cells.guard, leaf, *scalar++, index);
                      });
    }
}

void clear(Context& context, const Operand& variable) {
    ir::Builder& builder = context.builder;
    for (const ir::VariableRef& leaf : variable.place[0].leaves) {
        if (leaf->length == 0) builder.store(leaf, builder.zero(leaf->type));
        if (leaf->length > 0) builder.add({.op = Op::clear, .variable = leaf});
    }
}

Operand member_of(Context& context, Operand whole, const Token& name) {
    if (whole.place.empty()) scalars_of(context, whole);
    if (whole.type.is_scalar() || whole.type.is_vector()) return swizzle(context, whole, name);
    if (!whole.type.structure)
        context.source.fail_at(name.offset, with_article(whole.type), " has no '", name.text, "'");
    std::size_t first = 0;
    for (const auto& [member, type] : whole.type.structure->members) {
        const std::size_t count = whole.place.empty() ? type.size : type.leaves;
        if (member == name.text) return part_of(whole, type, run_of(first, count));
        first += count;
    }
    std::vector<std::string_view> names;
    for (const Structure::Member& member : whole.type.structure->members) names.push_back(member.name);
    context.source.fail_at(name.offset, to_string(whole.type), " has no '", name.text, "'; it has ",
                           join(names));
}

Operand subscript(Context& context, Operand whole, Operand index, bool names_no_variable) {
    const Source& source = context.source;
    if (whole.type.kind == Type::Kind::input)
        source.fail_at(whole.offset,
                       "an array parameter is read with round brackets, as in a(i) or a(row, col)");
    const std::size_t parts = context.parts_of(whole.type);
    if (parts == 0) source.fail_at(whole.offset, with_article(whole.type), " has no elements to index");
    if (!index.type.is_scalar() || !index.type.holds_integers())
        source.fail_at(index.offset, "an index is an int or a uint, not ", with_article(index.type),
                       "; convert it with int()");
    const Value given = scalars_of(context, index)[0];
    const Value at = context.builder.convert(ir::Type::i32, given);
    const bool is_fixed = at->is_constant() && !whole.type.is_open;
    const bool is_known = is_fixed && at->number < parts;
    if (is_fixed && !is_known && names_no_variable)
        source.fail_at(index.offset, "index ", given->integer(), " is outside ", with_article(whole.type));

    if (whole.type.is_array() && !(is_known && whole.place.empty()))
        return element_of_array(context, std::move(whole), at);
    if (!is_known) return chosen_part(context, whole, at);
    const Type type = whole.type.part();
    return part_of(whole, type, run_of(static_cast<std::size_t>(at->number) * type.size, type.size));
}

}  // namespace fragpu::compiler
