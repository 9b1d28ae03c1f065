#include "compiler/clc/types.hpp"

#include <array>
#include <string_view>

#include "support/text.hpp"

namespace fragpu::compiler::clc {
namespace {

bool have_same_qualifiers(const Type& a, const Type& b) {
    return a.space == b.space && a.is_const == b.is_const && a.is_volatile == b.is_volatile;
}

std::string qualifiers_of(const Type& type) {
    return concat(type.space == Space::private_memory ? "" : to_string(type.space) + ' ',
                  type.is_const ? "const " : "", type.is_volatile ? "volatile " : "");
}

std::string name_of_numbers(const Type& type) {
    static constexpr std::array<std::string_view, 12> names = {"void",  "bool",   "char",  "uchar",
                                                               "short", "ushort", "int",   "uint",
                                                               "long",  "ulong",  "float", "double"};
    const std::string_view name = names.at(static_cast<std::size_t>(type.scalar));
    return type.is_vector() ? concat(name, type.length) : std::string(name);
}

/// C spells a type from the inside out. `declarator` is what has been spelt of the types around this one.
std::string spelt_around(const Type& type, const std::string& declarator) {
    switch (type.kind) {
        case Type::Kind::nothing: return concat(qualifiers_of(type), "void", declarator);
        case Type::Kind::numbers: return concat(qualifiers_of(type), name_of_numbers(type), declarator);
        case Type::Kind::half: return concat(qualifiers_of(type), "half", declarator);
        case Type::Kind::event: return concat(qualifiers_of(type), "event_t", declarator);
        case Type::Kind::record: return concat(qualifiers_of(type), type.record->name, declarator);
        case Type::Kind::array:
            return spelt_around(*type.element,
                                concat(declarator, '[', type.length == 0 ? "" : concat(type.length), ']'));
        case Type::Kind::pointer: break;
    }
    std::string star = "* " + qualifiers_of(type);
    star.pop_back();
    star += declarator;
    return spelt_around(*type.element, type.element->is_array() ? concat(" (", star, ')') : star);
}

}  // namespace

std::size_t size_of(ir::Type scalar) {
    if (is_integer(scalar)) return static_cast<std::size_t>(bits_of(scalar)) / 8;
    if (is_real(scalar)) return scalar == ir::Type::f64 ? 8 : 4;
    return 1;
}

std::size_t size_of(const Type& type) {
    switch (type.kind) {
        case Type::Kind::nothing: return 1;  // So that a `void*` counts bytes.
        case Type::Kind::numbers: return size_of(type.scalar) * (type.length == 3 ? 4 : type.length);
        case Type::Kind::half: return 2;
        case Type::Kind::array: return type.length * size_of(*type.element);
        case Type::Kind::record: return type.record->size;
        case Type::Kind::pointer:
        case Type::Kind::event: break;
    }
    return 4;
}

std::size_t alignment_of(const Type& type) {
    if (type.stated_alignment != 0) return type.stated_alignment;
    if (type.is_array()) return alignment_of(*type.element);
    return type.is_record() ? type.record->alignment : size_of(type);
}

bool are_alike(const Type& a, const Type& b) {
    if (a.kind != b.kind || a.scalar != b.scalar || a.length != b.length || a.record != b.record)
        return false;
    if (a.is_pointer() && !have_same_qualifiers(*a.element, *b.element)) return false;
    return !a.element || are_alike(*a.element, *b.element);
}

std::string to_string(const Type& type) { return spelt_around(type, ""); }

std::string to_string(Space space) {
    static constexpr std::array<std::string_view, 4> names = {"__private", "__global", "__constant",
                                                              "__local"};
    return std::string(names.at(static_cast<std::size_t>(space)));
}

}  // namespace fragpu::compiler::clc
