// The table of the built-in functions.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/clc/builtins/call.hpp"

namespace fragpu::compiler::clc {

/// What a parameter or a result is, given the type T of a call.
enum class Form : std::uint8_t {
    same,           ///< T
    lane,           ///< T's scalar.
    ints,           ///< As many ints as T has lanes.
    without_sign,   ///< Unsigned integers of T's size and lanes.
    doubled,        ///< Integers of twice T's size.
    reals,          ///< Reals of T's size.
    truth,          ///< What a comparison of two T gives.
    mask,           ///< Any integers of T's size and lanes, or with a scalar T any one integer.
    order,          ///< A vector of any length, of integers of T's size.
    reordered,      ///< T's scalar, with the lanes of the `order`.
    named,          ///< The type in the function's name.
    reinterpreted,  ///< T, which has the size of the `named`.
    plain_int,
    plain_uint,
    count,  ///< Any one integer.
    event,
    nothing,

    // Pointers.
    to_same,
    to_ints,
    to_lane,
    to_half,
    to_shared,  ///< To a T in global or local memory.
    to_event,
    format,  ///< To chars. Any arguments may follow it.
};

/// Built-in functions that take the same types, and whose code is made alike.
struct Family {
    using Code = Parts (*)(const Call& call);

    struct Types {
        std::string_view scalars;  ///< What T can have, as a message says it.
        ir::Type first, last;
        std::size_t most_lanes = 16, least_lanes = 1;
    };

    std::string_view names;  ///< Stems, with spaces between.
    Code code;
    Types types;
    Form result;
    std::vector<Form> parameters;

    /// What it gives depends on T's size and sign, so T must be the first argument's type.
    bool follows_first = false;
    bool only_reads = false;  ///< Its pointer may be to constant memory.
};

/// Null if there is none.
const Family* family_of(std::string_view stem);

}  // namespace fragpu::compiler::clc
