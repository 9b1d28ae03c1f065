// Expressions without side effects.
#include <array>

#include "clc/generated/author.hpp"

namespace fragpu::clc::generated {
namespace {

/// What a rule can demand of its type.
enum Trait : unsigned {
    integer = 1U << 0U,
    is_signed = 1U << 1U,
    is_unsigned = 1U << 2U,
    floating = 1U << 3U,
    scalar = 1U << 4U,
    vector = 1U << 5U,
    even = 1U << 6U,  ///< In its number of lanes.
    unpromoted = 1U << 7U,
    above_byte = 1U << 8U,
    word = 1U << 9U,
    has_real = 1U << 10U,  ///< The kernel uses a floating type of its size.
};

unsigned traits_of(const Author& author, const Type& type) {
    const auto given = [](bool holds, unsigned traits) { return holds ? traits : 0; };
    return given(type.kind == Kind::signed_integer, integer | is_signed) |
           given(type.kind == Kind::unsigned_integer, integer | is_unsigned) |
           given(type.is_floating(), floating) | (type.lanes == 1 ? scalar : vector) |
           given(type.lanes % 2 == 0, even) | given(!type.is_promoted(), unpromoted) |
           given(type.bytes > 1, above_byte) | given(type.bytes == 4, word | has_real) |
           given(type.bytes == 8 && author.has_doubles, has_real);
}

struct TermRule {
    unsigned needs;
    const char* pattern;
    std::size_t weight = 1;
};

constexpr std::array<TermRule, 53> term_rules = {{
    {0, "($B ? $T : $T)", 2},
    {0, "select($T, $T, $S)"},
    {vector, "($S ? $T : $T)"},
    {vector, "((@T)($E))"},
    {even, "((@T)($H, $H))", 2},

    {integer, "($T `&,|,^,^` $T)", 4},
    {integer, "(~$T)"},
    {integer, "($T >> `1,3,7,13,33`)"},
    {integer, "($T >> $T)"},
    {integer, "($T `/,%` (@E)`3,7,8,100`)"},
    {integer, "`min,max,add_sat,sub_sat,hadd,rhadd,mul_hi,rotate`($T, $T)", 4},
    {integer, "`clz,popcount`($T)"},
    {integer, "`bitselect,mad_sat`($T, $T, $T)"},
    {integer, "clamp($T, (@E)`0,3`, (@E)`9,100`)"},
    {integer, "convert_@T`,_sat`($O)", 3},
    {integer, "convert_@T_sat`,_rte,_rtp,_rtn,_rtz`($F)"},
    {integer | scalar, "((@T)$O)", 2},
    {integer | scalar, "((@T)$B)"},
    {integer | scalar, "((@T)($O `&,|,^,<,>=` $O))"},
    {integer | scalar, "((@T)($B ? $O : $O))"},
    {integer | above_byte, "upsample($N, $M)"},
    {integer | word, "mul24($T >> 9, $T >> 24)"},
    {integer | word, "mad24($T >> 20, $T >> 16, $T >> 2)"},
    {integer | has_real, "as_@T($R)"},
    {integer | has_real, "as_@T(convert_@R`,_rte,_rtp,_rtn,_rtz`($O))"},

    {is_unsigned, "($T `+,-` $T)", 6},
    {is_unsigned, "(-$T)"},
    {is_unsigned, "($T `/,%` ($T | (@E)1))"},
    {is_unsigned, "as_@T($S)"},
    {is_unsigned, "abs($S)"},
    {is_unsigned, "abs_diff($S, $S)"},
    {is_unsigned, "mad_hi($T, $T, $T)"},
    {is_unsigned | unpromoted, "($T * $T)", 3},
    {is_unsigned | unpromoted, "($T << $T)"},
    {is_unsigned | unpromoted, "($T << `1,4,9,31,40`)"},

    {is_signed, "as_@T($U)", 4},
    {is_signed, "(($T >> 1) `+,-` ($T >> 1))", 2},
    {is_signed, "(($T % (@E)11) * ($T % (@E)-11))"},
    {is_signed, "(($T >> 1) `/,%` ($T | (@E)1))"},
    {is_signed | above_byte, "convert_@T`,_rte,_rtp,_rtn`($F)"},
    {is_signed | vector, "($T `<,<=,==,!=,&&,||` $T)"},
    {is_signed | vector, "($U `>,>=` $U)"},
    {is_signed | vector, "(!$T)"},
    {is_signed | vector | has_real, "($R `<,>=,==` $R)"},

    {floating, "(-$T)"},
    {floating, "`fabs,floor,ceil,trunc,rint,round`($T)", 2},
    {floating, "(`fmin,fmax`($T, $T) + (@E)0)"},  // Which of two zeros they give is open.
    {floating, "(convert_@T($C) * (@E)0.25f)", 2},
    {floating, "convert_@T($F)"},
    {floating, "(floor($T `+,-` $T) * (@E)0.5f)", 3},
    {floating, "trunc($T * $T * (@E)0x1p-8f)", 2},
    {floating, "(rint(`mad,fma`($T, $T, $T) * (@E)0x1p-9f) + (@E)0)"},
    {floating, "step($T, $T)"},
}};

std::string by_rule(Author& author, const Type& type, int depth) {
    std::vector<const char*> patterns;
    for (const TermRule& rule : term_rules) {
        if ((rule.needs & ~traits_of(author, type)) == 0)
            patterns.insert(patterns.end(), rule.weight, rule.pattern);
    }
    const std::string text = author.write(author.random.pick(patterns), type, depth);
    return type.is_promoted() && text.front() == '(' ? concat("((", type.name(), ')', text, ')') : text;
}

/// Lanes of a vector, or the bits of integers of another size.
std::string rearranged(Author& author, const Type& type, int depth) {
    const std::size_t bytes = author.random.pick({1U, 2U, 4U, 8U});
    if (!type.is_floating() && type.lanes != 3 && bytes <= type.size() && type.size() <= 8 * bytes)
        return author.write("as_#0($T)", {type.kind, bytes, type.size() / bytes}, depth, {type.name()});
    const Type whole = type.with_lanes(author.random.pick({2U, 4U}));
    if (type.lanes % 2 == 0 && author.random.one_in(2))
        return author.write("shuffle(#0, $U)", type, depth, {random_term(author, whole, depth)});
    return author.write("($T)#0", whole, depth, {random_swizzle(author, whole.lanes, type.lanes, true)});
}

std::string random_leaf(Author& author, const Type& type, int depth) {
    std::optional<Place> place = random_place(author, false, depth);
    for (int tries = 0; tries < 2 && place && place->type != type; ++tries)
        place = random_place(author, false, depth);
    return place && !author.random.one_in(8) ? converted(author, *place, type) : random_literal(author, type);
}

std::string literal_number(Author& author, const Type& type) {
    Random& random = author.random;
    if (type.is_floating()) return concat(with_decimals(random.between(-1024, 1024) / 4.0, 2), 'f');
    const std::uint64_t top = std::uint64_t{1} << (8 * type.bytes - 1);
    const std::uint64_t high = random.bits();
    const std::uint64_t bits = random.pick<std::uint64_t>(
        {random.below(10), random.below(300), top, top - 1, ~std::uint64_t{0}, high << 32U | random.bits()});
    return concat(bits & (2 * top - 1), type.bytes == 8 ? "ul" : "u");
}

}  // namespace

std::string random_literal(Author& author, const Type& type) {
    std::vector<std::string> lanes(type.lanes);
    for (std::string& lane : lanes)
        lane = concat('(', type.with_lanes(1).name(), ')', literal_number(author, type));
    return type.lanes == 1 ? concat('(', lanes[0], ')') : concat("((", type.name(), ")(", join(lanes), "))");
}

std::string converted(Author& author, const Place& place, const Type& type) {
    std::string text = place.text;
    Type from = place.type;
    if (from.lanes > 1 && from.lanes != type.lanes) {
        text += random_swizzle(author, from.lanes, type.lanes, true);
        from.lanes = type.lanes;
    }
    const Type to = type.with_lanes(from.lanes);
    if (from != to) {
        const char* pattern = from.is_floating() && !to.is_floating()   ? "convert_@T_sat(#0)"
                              : to.is_floating() && !from.is_floating() ? "convert_@T(convert_@C(#0))"
                              : to.lanes == 1                           ? "((@T)#0)"
                                                                        : "convert_@T(#0)";
        text = author.write(pattern, to, 0, {text});
    }
    return to == type ? text : concat("((", type.name(), ")(", text, "))");
}

std::string random_term(Author& author, const Type& type, int depth) {
    return author.piece(concat("((", type.name(), ")1)"), [&] {
        if (depth <= 0 || author.random.one_in(5)) return random_leaf(author, type, depth);
        if (author.functions_left > 0 && author.random.one_in(12)) return random_call(author, type, false);
        return author.random.one_in(12) ? rearranged(author, type, depth - 1)
                                        : by_rule(author, type, depth - 1);
    });
}

std::string random_condition(Author& author, int depth) {
    return author.piece("(h != 1)", [&] {
        const Type type = author.some_type();
        if (depth > 0 && author.random.one_in(3))
            return author.write(author.random.pick({"($B `&&,||` $B)", "(!$B)"}), type, depth - 1);
        if (type.lanes > 1 && author.random.one_in(2))
            return author.write("`any,all`($T `<,>=` $T)", type, depth - 1);
        return author.write(
            author.random.pick({"($E `<,<=,>,>=` $E)", "($I & `1,2,6`)", "($I % 3 `==,!=` 0)"}), type,
            depth - 1);
    });
}

}  // namespace fragpu::clc::generated
