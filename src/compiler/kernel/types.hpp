#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/element.hpp>

#include "compiler/ir/ir.hpp"
#include "support/value_type.hpp"

namespace fragpu::compiler {

struct Structure;

/// A type of the kernel language.
struct Type {
    enum class Kind {
        nothing,  ///< `void`
        numbers,  ///< A scalar, a vector or a matrix.
        structure,
        array,
        input,  ///< An array parameter, which is read as `a(i)`. Its length is its rank.
    };

    Kind kind = Kind::nothing;
    Scalar scalar = Scalar::float32;
    std::size_t rows = 1;
    std::size_t columns = 1;
    std::shared_ptr<const Structure> structure{};
    std::shared_ptr<const Type> element{};
    std::size_t length = 0;  ///< 0 in `float a[]`, until an initialiser gives it.
    bool is_open = false;    ///< The length waits for a const parameter, so it matches any.

    std::size_t size = 0;    ///< Its scalars.
    std::size_t leaves = 0;  ///< Its scalars, if every array in it had one element.
    std::size_t values = 0;  ///< Its scalars, vectors and matrices.
    std::size_t depth = 0;   ///< Of the structs and arrays in it.

    bool is_numbers() const { return kind == Kind::numbers; }
    bool is_scalar() const { return is_numbers() && size == 1; }
    bool is_vector() const { return is_numbers() && rows > 1 && columns == 1; }
    bool is_matrix() const { return is_numbers() && columns > 1; }
    bool is_array() const { return kind == Kind::array; }
    bool holds(Scalar wanted) const { return is_numbers() && scalar == wanted; }
    bool holds_integers() const { return holds(Scalar::int32) || holds(Scalar::uint32); }
    bool holds_doubles() const { return holds(Scalar::float64) || holds(Scalar::f64); }
    bool holds_reals() const { return holds(Scalar::float32) || holds_doubles(); }

    // The numbers of two scalars; see pairs.hpp. `scalar` is the type of each.
    bool is_pair() const;
    bool is_integer_pair() const { return is_pair() && scalar == Scalar::uint32; }
    bool is_complex() const { return is_pair() && scalar != Scalar::uint32; }

    /// The same shape, of other numbers.
    Type of(Scalar other) const;

    /// What a subscript gives, and how many there are. Other types have none.
    Type part() const;
    std::size_t parts() const;

    bool operator==(const Type& other) const;
};

struct Structure {
    struct Member {
        std::string name;
        Type type;
    };

    std::string name;
    std::vector<Member> members;
    bool is_built_in = false;
};

Type numbers(Scalar scalar, std::size_t rows = 1, std::size_t columns = 1);
Type structure_of(Structure structure);
Type array_of(const Type& element, std::size_t length, bool is_open = false);
Type input_of(const Type& element, std::size_t rank);

/// "vec3", "dmat2x4", "f64", "complex" and the like.
std::optional<Type> type_named(std::string_view word);

/// "uint8", "rgba8", "f64" and the like.
std::optional<ElementType> element_type_named(std::string_view word);

/// What a read of such an element gives.
Type value_type_of(ElementType type);

/// Whether an array of `element` can take a result.
bool can_store(const Type& result, ElementType element);

/// As a kernel spells it.
std::string to_string(const Type& type);

/// "a float", "an int", "void".
std::string with_article(const Type& type);

ir::Type ir_type(Scalar scalar);

/// The type of each of its scalars.
std::vector<ir::Type> ir_types(const Type& type);

/// Whether nothing of a user's can have this name.
bool is_keyword(std::string_view word);

}  // namespace fragpu::compiler
