// The names of built-ins that also say a type, a width or a rounding, such as `convert_uchar4_sat_rte`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc {

enum class Rounding : std::uint8_t { unstated, nearest, to_zero, up, down };

struct Spelling {
    std::string_view stem{};  ///< Such as "convert_T" or "vstore_halfN". Of other names, the whole.
    ir::Type scalar = ir::Type::none;
    std::size_t lanes = 0;  ///< 0 if the name does not settle them.
    bool saturates = false;
    Rounding rounding = Rounding::unstated;
};

/// The stem may be a part of `name`.
Spelling spelling_of(std::string_view name);

}  // namespace fragpu::compiler::clc
