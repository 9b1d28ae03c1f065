#include "compiler/kernel/types.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace fragpu::compiler {
namespace {

struct Family {
    Scalar scalar;
    std::string_view name, prefix;
};

constexpr std::array<Family, 6> families = {{{Scalar::float32, "float", ""},
                                             {Scalar::float64, "double", "d"},
                                             {Scalar::int32, "int", "i"},
                                             {Scalar::uint32, "uint", "u"},
                                             {Scalar::boolean, "bool", "b"},
                                             {Scalar::f64, "f64", "d"}}};

void add_ir_types(const Type& type, std::vector<ir::Type>& types) {
    if (type.is_numbers()) types.insert(types.end(), type.size, ir_type(type.scalar));
    if (type.kind == Type::Kind::input) types.push_back(ir::Type::array);
    for (std::size_t at = 0; type.is_array() && at < type.length; ++at) add_ir_types(*type.element, types);
    if (type.kind != Type::Kind::structure) return;
    for (const Structure::Member& member : type.structure->members) add_ir_types(member.type, types);
}

/// They are never destroyed, for those who compile at exit.
std::optional<Type> pair_named(std::string_view word) {
    const auto pair = [](const char* name, Scalar scalar, const char* first, const char* second) {
        Type type = structure_of({name, {{first, numbers(scalar)}, {second, numbers(scalar)}}, true});
        type.scalar = scalar;
        return type;
    };
    static const auto* const pairs = new std::array{
        pair("int64", Scalar::uint32, "low", "high"), pair("uint64", Scalar::uint32, "low", "high"),
        pair("complex", Scalar::float32, "re", "im"), pair("dcomplex", Scalar::float64, "re", "im")};
    if (word == "int64_t" || word == "uint64_t") word.remove_suffix(2);
    for (const Type& type : *pairs) {
        if (type.structure->name == word) return type;
    }
    return std::nullopt;
}

}  // namespace

bool Type::is_pair() const { return structure && structure->is_built_in; }

Type Type::of(Scalar other) const { return numbers(other, rows, columns); }

Type Type::part() const { return is_array() ? *element : numbers(scalar, is_matrix() ? rows : 1); }

std::size_t Type::parts() const {
    return is_array() ? length : is_matrix() ? columns : is_vector() ? rows : 0;
}

bool Type::operator==(const Type& other) const {
    if (kind != other.kind) return false;
    if (element) return (length == other.length || is_open || other.is_open) && *element == *other.element;
    return scalar == other.scalar && rows == other.rows && columns == other.columns &&
           structure == other.structure;
}

Type numbers(Scalar scalar, std::size_t rows, std::size_t columns) {
    return {.kind = Type::Kind::numbers,
            .scalar = scalar == Scalar::f64 && rows > 1 ? Scalar::float64 : scalar,
            .rows = rows,
            .columns = columns,
            .size = rows * columns,
            .leaves = rows * columns,
            .values = 1};
}

Type structure_of(Structure structure) {
    Type type{.kind = Type::Kind::structure};
    for (const Structure::Member& member : structure.members) {
        type.size += member.type.size;
        type.leaves += member.type.leaves;
        type.values += member.type.values;
        type.depth = std::max(type.depth, member.type.depth + 1);
    }
    type.structure = std::make_shared<Structure>(std::move(structure));
    return type;
}

Type array_of(const Type& element, std::size_t length, bool is_open) {
    return {.kind = Type::Kind::array,
            .element = std::make_shared<Type>(element),
            .length = length,
            .is_open = is_open,
            .size = element.size * length,
            .leaves = element.leaves,
            .values = element.values * length,
            .depth = element.depth + 1};
}

Type input_of(const Type& element, std::size_t rank) {
    return {.kind = Type::Kind::input, .element = std::make_shared<Type>(element), .length = rank, .size = 1};
}

std::optional<Type> type_named(std::string_view word) {
    const auto side = [](char digit) {
        return digit >= '2' && digit <= '4' ? static_cast<std::size_t>(digit - '0') : 0;
    };
    for (const auto& [scalar, name, prefix] : families) {
        if (word == name) return numbers(scalar);
        if (word.size() < prefix.size() + 4 || !word.starts_with(prefix)) continue;
        const std::string_view kind = word.substr(prefix.size(), 3);
        const std::string_view size = word.substr(prefix.size() + 3);
        const std::size_t first = side(size.front());
        const std::size_t last = side(size.back());
        if (first == 0 || last == 0) continue;
        if (kind == "vec" && size.size() == 1) return numbers(scalar, first);
        const bool is_matrix = kind == "mat" && (size.size() == 1 || (size.size() == 3 && size[1] == 'x'));
        if (is_matrix && numbers(scalar).holds_reals()) return numbers(scalar, last, first);
    }
    return pair_named(word);
}

std::optional<ElementType> element_type_named(std::string_view word) {
    if (word == "f64") return ElementType::float64;
    if (word.ends_with("_t") && word.find("int") != std::string_view::npos) word.remove_suffix(2);
    for (int at = 0; at <= static_cast<int>(ElementType::complex128); ++at) {
        if (to_string(static_cast<ElementType>(at)) == word) return static_cast<ElementType>(at);
    }
    return std::nullopt;
}

Type value_type_of(ElementType type) {
    switch (type) {
        case ElementType::vec2: return numbers(Scalar::float32, 2);
        case ElementType::vec4:
        case ElementType::rgba8: return numbers(Scalar::float32, 4);
        case ElementType::int8:
        case ElementType::int16:
        case ElementType::int32: return numbers(Scalar::int32);
        case ElementType::uint32:
        case ElementType::uint16:
        case ElementType::uint8: return numbers(Scalar::uint32);
        case ElementType::float64: return numbers(Scalar::float64);
        default: return pair_named(to_string(type)).value_or(numbers(Scalar::float32));
    }
}

bool can_store(const Type& result, ElementType element) {
    if (result == numbers(Scalar::boolean)) return element == ElementType::uint8;
    if (result == numbers(Scalar::f64)) return element == ElementType::float64;
    return result == value_type_of(element);
}

std::string to_string(const Type& type) {
    if (type.kind == Type::Kind::nothing) return "void";
    if (type.structure) return type.structure->name;
    if (type.element) {
        std::string brackets;
        const Type* inner = &type;
        for (; inner->is_array(); inner = inner->element.get())
            append(brackets, '[', inner->length == 0 || inner->is_open ? "" : concat(inner->length), ']');
        for (std::size_t axis = 0; !type.is_array() && axis < type.length; ++axis) brackets += "[]";
        return to_string(type.is_array() ? *inner : *type.element) + brackets;
    }
    const Family& family = *std::ranges::find(families, type.scalar, &Family::scalar);
    if (type.is_scalar()) return std::string(family.name);
    if (type.is_vector()) return concat(family.prefix, "vec", type.rows);
    return concat(family.prefix, "mat", type.columns,
                  type.rows == type.columns ? "" : concat('x', type.rows));
}

std::string with_article(const Type& type) {
    if (type.kind == Type::Kind::nothing) return "void";
    const std::string name = to_string(type);
    return concat(name.find_first_of("aeioAEIO") == 0 || name.starts_with("f64") ? "an " : "a ", name);
}

ir::Type ir_type(Scalar scalar) {
    switch (scalar) {
        case Scalar::boolean: return ir::Type::boolean;
        case Scalar::int32: return ir::Type::i32;
        case Scalar::uint32: return ir::Type::u32;
        case Scalar::float32: return ir::Type::f32;
        default: return ir::Type::f64;
    }
}

std::vector<ir::Type> ir_types(const Type& type) {
    std::vector<ir::Type> types;
    add_ir_types(type, types);
    return types;
}

bool is_keyword(std::string_view word) {
    static constexpr std::array<std::string_view, 27> words = {
        "break",     "case",   "const",   "continue", "default", "discard", "do",      "else",    "extent_of",
        "false",     "for",    "highp",   "if",       "in",      "inout",   "lowp",    "mediump", "out",
        "precision", "return", "size_of", "struct",   "switch",  "true",    "uniform", "void",    "while"};
    return std::binary_search(words.begin(), words.end(), word) || (type_named(word) && !pair_named(word));
}

}  // namespace fragpu::compiler
