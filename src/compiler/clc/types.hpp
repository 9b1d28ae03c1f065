// The types of OpenCL C, laid out as in C with pointers of 32 bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc {

enum class Space : std::uint8_t { private_memory, global, constant, local };

struct Record;

struct Type {
    enum class Kind : std::uint8_t {
        nothing,  ///< `void`
        numbers,  ///< A scalar or a vector. An enum is an int, and size_t a uint.
        half,     ///< Only stored, never computed with.
        pointer,
        array,
        record,
        event,  ///< `event_t`, which is stored as a uint.
    };

    Kind kind = Kind::nothing;
    ir::Type scalar = ir::Type::none;       ///< Of numbers: from `boolean` to `f64`.
    std::size_t length = 1;                 ///< A vector's lanes, or an array's elements: 0 in `int a[]`.
    std::shared_ptr<const Type> element{};  ///< Of an array, or what a pointer points to.
    const Record* record = nullptr;         ///< The Unit owns it.

    // Of a place that has this type. An array's are also its elements'.
    Space space = Space::private_memory;
    bool is_const = false, is_volatile = false, is_restrict = false;
    std::size_t stated_alignment = 0;  ///< From an attribute, or 1 inside a packed record. 0 if it has none.

    bool is_numbers() const { return kind == Kind::numbers; }
    bool is_scalar() const { return is_numbers() && length == 1; }
    bool is_vector() const { return is_numbers() && length > 1; }
    bool is_pointer() const { return kind == Kind::pointer; }
    bool is_array() const { return kind == Kind::array; }
    bool is_record() const { return kind == Kind::record; }
};

/// A struct or a union.
struct Record {
    struct Member {
        std::string name;  ///< Empty for an anonymous struct or union.
        Type type;
        std::size_t offset = 0;
    };

    std::string name{};  ///< As a kernel spells it, such as "struct Cell".
    bool is_union = false, is_complete = false;
    bool is_left_out = false;  ///< It stands for `image2d_t`, `half4` or the like, in refused functions.
    std::size_t depth = 0;     ///< Of the types that lie one inside another in its members.
    std::vector<Member> members{};
    std::size_t size = 0, alignment = 1;
};

inline Type numbers(ir::Type scalar, std::size_t lanes = 1) {
    return {.kind = Type::Kind::numbers, .scalar = scalar, .length = lanes};
}

inline Type pointer_to(Type target) {
    return {.kind = Type::Kind::pointer, .element = std::make_shared<const Type>(std::move(target))};
}

/// In bytes. A vector of three takes the room of four, and a bool one byte.
std::size_t size_of(ir::Type scalar);
std::size_t size_of(const Type& type);
std::size_t alignment_of(const Type& type);

/// Whether they are the same but for their outermost qualifiers and space.
bool are_alike(const Type& a, const Type& b);

/// As a kernel spells it, such as "__global const float4*".
std::string to_string(const Type& type);
std::string to_string(Space space);

}  // namespace fragpu::compiler::clc
