// The kernel language's types and values, as the generated kernels' host evaluation sees them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace fragpu::generated {

/// Each but `boolean` converts implicitly to those after it.
enum class Scalar { boolean, int32, uint32, float32, float64 };

inline bool is_integer(Scalar scalar) { return scalar == Scalar::int32 || scalar == Scalar::uint32; }
inline bool is_real(Scalar scalar) { return scalar >= Scalar::float32; }

/// One scalar of a value. A double holds any of them exactly.
struct Cell {
    Scalar scalar = Scalar::boolean;
    double number = 0;
    /// It comes from a product that was rounded, which a driver may leave unrounded inside a sum.
    bool is_rounded_product = false;
};

/// The scalars of a value of any type, in the order of its parts.
using Value = std::vector<Cell>;

enum class Kind { scalar, vector, matrix, array, structure };

struct Type {
    Kind kind = Kind::structure;
    Scalar scalar = Scalar::boolean;  ///< Of a scalar, vector or matrix.
    std::string name = "void";        ///< Such as "int[2][3]".
    std::vector<Type> parts{};        ///< The components, columns, elements or members.

    /// How many scalars it has.
    std::size_t size() const;
    bool is_scalar_or_vector() const { return kind <= Kind::vector; }
    bool is_aggregate() const { return kind >= Kind::array; }
    bool operator==(const Type& other) const { return name == other.name; }
};

/// A vector, or with a size of 1 a scalar.
Type type_of(Scalar scalar, std::size_t size = 1);
Type matrix_of(std::size_t columns, std::size_t rows);
Type array_of(const Type& element, std::size_t length);

Value zero_of(const Type& type);

/// As C declares it: "int name[2][3]".
std::string declarator(const Type& type, const std::string& name);

/// Of a struct, whose members are m0, m1 and so on.
std::string definition_of(const Type& structure);

}  // namespace fragpu::generated
