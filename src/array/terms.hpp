// Short spellings for the expressions that fragpu builds for itself. Operands have one type.
#pragma once

#include <cstdint>
#include <utility>

#include "array/node.hpp"

namespace fragpu::detail {

inline ElementType type_of(const Term& term) { return term.node().type; }

inline Term integer(std::int64_t value) {
    return {static_cast<double>(static_cast<std::int32_t>(value)), ElementType::int32};
}
inline Term integer(std::size_t value) { return integer(static_cast<std::int64_t>(value)); }
inline Term integer(int value) { return integer(std::int64_t{value}); }

inline Term cast_to(ElementType type, const Term& x) {
    return type_of(x) == type ? x : Term(Operation::cast, type, {x});
}

/// A small type as the one that it computes in.
inline Term widened(const Term& x) {
    const ElementType type = type_of(x);
    return type == ElementType::uint8 || !is_small(type)
               ? x
               : cast_to(type == ElementType::float16 ? ElementType::float32 : ElementType::int32, x);
}

/// Of each part of a complex number.
inline ElementType part_type(ElementType complex) {
    return complex == ElementType::complex64 ? ElementType::float32 : ElementType::float64;
}

inline Term operator+(const Term& a, const Term& b) { return {Operation::add, type_of(a), {a, b}}; }
inline Term operator-(const Term& a, const Term& b) { return {Operation::subtract, type_of(a), {a, b}}; }
inline Term operator*(const Term& a, const Term& b) { return {Operation::multiply, type_of(a), {a, b}}; }
inline Term operator/(const Term& a, const Term& b) { return {Operation::divide, type_of(a), {a, b}}; }
inline Term operator%(const Term& a, const Term& b) { return {Operation::remainder, type_of(a), {a, b}}; }

inline Term mask_by(Operation operation, std::initializer_list<Term> operands) {
    return {operation, ElementType::uint8, operands};
}
inline Term is_less(const Term& a, const Term& b) { return mask_by(Operation::less, {a, b}); }
inline Term is_equal(const Term& a, const Term& b) { return mask_by(Operation::equal, {a, b}); }
inline Term both(const Term& a, const Term& b) { return mask_by(Operation::logical_and, {a, b}); }
inline Term either(const Term& a, const Term& b) { return mask_by(Operation::logical_or, {a, b}); }

/// Whether 0 <= index < extent.
inline Term is_inside(const Term& index, std::size_t extent) {
    return is_less(cast_to(ElementType::uint32, index),
                   Term(static_cast<double>(extent), ElementType::uint32));
}

inline Term chosen(const Term& mask, const Term& yes, const Term& no) {
    return {Operation::where, type_of(yes), {mask, yes, no}};
}

/// A term of uint32 that is 1 where the mask is true, and 0 elsewhere.
inline Term ones_where(const Term& mask) {
    return chosen(mask, {1, ElementType::uint32}, {0, ElementType::uint32});
}

}  // namespace fragpu::detail
