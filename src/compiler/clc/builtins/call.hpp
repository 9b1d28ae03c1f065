// The code of each family of built-in functions.
#pragma once

#include <cstddef>
#include <span>

#include "compiler/clc/builtins/builtins.hpp"
#include "compiler/clc/builtins/spelling.hpp"

namespace fragpu::compiler::clc {

struct Call {
    const Numbers& numbers;
    WorkItem& item;
    const Builtin& builtin;
    Spelling name;
    std::span<const Parts> arguments;

    const Number& scalar(std::size_t argument) const { return arguments[argument][0]; }
    Number uint_of(std::size_t value) const { return numbers.constant(ir::Type::u32, value); }

    /// Applies `function` to the arguments' first lanes, then to their second, and so on.
    template <class Function>
    Parts each_lane(Function&& function) const {
        Parts results;
        for (std::size_t lane = 0; lane < arguments[0].size(); ++lane) {
            Parts operands;
            for (const Parts& argument : arguments) operands.push_back(argument[lane]);
            results.push_back(function(operands));
        }
        return results;
    }
};

constexpr ir::Type integer_type(std::size_t bytes, bool has_sign) {
    const int step = bytes == 1 ? 0 : bytes == 2 ? 2 : bytes == 4 ? 4 : 6;
    return static_cast<ir::Type>(static_cast<int>(has_sign ? ir::Type::i8 : ir::Type::u8) + step);
}

namespace code {

// maths.cpp
Parts from_library(const Call& call);
Parts with_second_result(const Call& call);
Parts half_precision(const Call& call);
Parts native(const Call& call);
Parts extreme(const Call& call);
Parts geometric(const Call& call);

// integers.cpp
Parts on_integers(const Call& call);

// choices.cpp
Parts relation(const Call& call);
Parts any_or_all(const Call& call);
Parts select(const Call& call);
Parts bitselect(const Call& call);
Parts shuffle(const Call& call);

// conversions.cpp
Parts convert(const Call& call);
Parts reinterpret(const Call& call);
Number half_of(const Call& call, const Number& real);  ///< Its bits, rounded as the call's name says.

// memory.cpp
Parts load_vector(const Call& call);
Parts store_vector(const Call& call);
Parts atomic(const Call& call);
Parts copy_in_group(const Call& call);
void store_lanes(const Call& call, const Parts& pointer, const Parts& lanes);

// work_items.cpp
Parts query(const Call& call);
Parts barrier(const Call& call);
Parts hint(const Call& call);

// print_format.cpp
Parts print(const Call& call);

}  // namespace code
}  // namespace fragpu::compiler::clc
