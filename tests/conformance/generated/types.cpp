#include "conformance/generated/types.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "support/text.hpp"

namespace fragpu::generated {
namespace {

/// `type`'s name, with `insert` before its first bracket or at its end.
std::string with_before_brackets(const Type& type, std::string_view insert) {
    return std::string(type.name).insert(std::min(type.name.find('['), type.name.size()), insert);
}

}  // namespace

std::size_t Type::size() const {
    std::size_t count = kind == Kind::scalar ? 1 : 0;
    for (const Type& part : parts) count += part.size();
    return count;
}

Type type_of(Scalar scalar, std::size_t size) {
    constexpr std::array names = {"bool", "int", "uint", "float", "double"};
    constexpr std::array prefixes = {"b", "i", "u", "", "d"};
    const auto at = static_cast<std::size_t>(scalar);
    if (size == 1) return {Kind::scalar, scalar, names[at]};
    return {Kind::vector, scalar, concat(prefixes[at], "vec", size), std::vector(size, type_of(scalar))};
}

Type matrix_of(std::size_t columns, std::size_t rows) {
    const std::string name = columns == rows ? concat("mat", rows) : concat("mat", columns, 'x', rows);
    return {Kind::matrix, Scalar::float32, name, std::vector(columns, type_of(Scalar::float32, rows))};
}

Type array_of(const Type& element, std::size_t length) {
    return {Kind::array, element.scalar, with_before_brackets(element, concat('[', length, ']')),
            std::vector(length, element)};
}

Value zero_of(const Type& type) {
    if (type.kind == Kind::scalar) return {Cell{type.scalar}};
    Value value;
    for (const Type& part : type.parts) {
        for (const Cell& cell : zero_of(part)) value.push_back(cell);
    }
    return value;
}

std::string declarator(const Type& type, const std::string& name) {
    return with_before_brackets(type, ' ' + name);
}

std::string definition_of(const Type& structure) {
    std::string text = concat("struct ", structure.name, " { ");
    for (std::size_t at = 0; at < structure.parts.size(); ++at)
        append(text, declarator(structure.parts[at], concat('m', at)), "; ");
    return text + "};";
}

}  // namespace fragpu::generated
