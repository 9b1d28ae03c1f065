#include "compiler/clc/builtins/spelling.hpp"

#include <array>
#include <optional>

#include "compiler/clc/types.hpp"
#include "support/text.hpp"

namespace fragpu::compiler::clc {
namespace {

struct Stem {
    std::string_view stem;
    bool has_scalar_form, may_round;
};

constexpr std::array<Stem, 8> stems = {{{"convert_T", true, true},
                                        {"as_T", true, false},
                                        {"vloadN", false, false},
                                        {"vstoreN", false, false},
                                        {"vload_halfN", true, false},
                                        {"vloada_halfN", true, false},
                                        {"vstore_halfN", true, true},
                                        {"vstorea_halfN", true, true}}};

bool take_prefix(std::string_view& rest, std::string_view prefix) {
    const bool is_there = rest.starts_with(prefix);
    if (is_there) rest.remove_prefix(prefix.size());
    return is_there;
}

ir::Type take_scalar(std::string_view& rest) {
    using enum ir::Type;
    if (take_prefix(rest, "size_t") || take_prefix(rest, "uintptr_t")) return u32;
    if (take_prefix(rest, "ptrdiff_t") || take_prefix(rest, "intptr_t")) return i32;
    for (const ir::Type scalar : {i8, u8, i16, u16, i32, u32, i64, u64, f32, f64}) {
        if (take_prefix(rest, to_string(numbers(scalar)))) return scalar;
    }
    return none;
}

std::size_t take_lanes(std::string_view& rest) {
    for (const std::size_t lanes : {2U, 3U, 4U, 8U, 16U}) {
        if (take_prefix(rest, concat(lanes))) return lanes;
    }
    return 1;
}

Rounding take_rounding(std::string_view& rest) {
    if (take_prefix(rest, "_rte")) return Rounding::nearest;
    if (take_prefix(rest, "_rtz")) return Rounding::to_zero;
    if (take_prefix(rest, "_rtp")) return Rounding::up;
    return take_prefix(rest, "_rtn") ? Rounding::down : Rounding::unstated;
}

std::optional<Spelling> spelt_from(const Stem& stem, std::string_view rest) {
    Spelling found{stem.stem};
    if (!take_prefix(rest, stem.stem.substr(0, stem.stem.size() - 1))) return std::nullopt;
    if (stem.stem.ends_with('T')) {
        found.scalar = take_scalar(rest);
        if (found.scalar == ir::Type::none) return std::nullopt;
    }
    found.lanes = take_lanes(rest);
    if (stem.may_round) {
        found.saturates = is_integer(found.scalar) && take_prefix(rest, "_sat");
        found.rounding = take_rounding(rest);
    }
    return rest.empty() && (found.lanes > 1 || stem.has_scalar_form) ? std::optional(found) : std::nullopt;
}

}  // namespace

Spelling spelling_of(std::string_view name) {
    for (const Stem& stem : stems) {
        if (name == stem.stem) return {};  // The letter only stands for something.
        if (const std::optional<Spelling> found = spelt_from(stem, name)) return *found;
    }
    return {name};
}

}  // namespace fragpu::compiler::clc
