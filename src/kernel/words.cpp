#include "kernel/words.hpp"

#include <array>
#include <utility>

#include "support/text.hpp"

namespace fragpu::kernel {
namespace {

/// `list` has a space before and after every word.
bool is_listed(std::string_view word, std::string_view list) {
    return list.find(concat(' ', word, ' ')) != std::string_view::npos;
}

}  // namespace

std::optional<ValueType> value_type_named(std::string_view word) {
    struct Family {
        Scalar scalar;
        std::string_view name, prefix;
    };
    static constexpr std::array<Family, 5> families = {{{Scalar::float32, "float", ""},
                                                        {Scalar::float64, "double", "d"},
                                                        {Scalar::int32, "int", "i"},
                                                        {Scalar::uint32, "uint", "u"},
                                                        {Scalar::boolean, "bool", "b"}}};
    for (const auto& [scalar, name, prefix] : families) {
        if (word == name) return ValueType{scalar};
        if (word.size() < prefix.size() + 4 || !word.starts_with(prefix)) continue;
        const std::string_view kind = word.substr(prefix.size(), 3);
        const std::string_view size = word.substr(prefix.size() + 3);
        if (size[0] < '2' || size[0] > '4') continue;
        const auto rows = static_cast<std::size_t>(size[0] - '0');
        const bool real = scalar == Scalar::float32 || scalar == Scalar::float64;
        if (kind == "vec" && size.size() == 1) return ValueType{scalar, rows};
        if (kind == "mat" && real && (size.size() == 1 || size == concat(rows, 'x', rows))) {
            return ValueType{scalar, rows, rows};
        }
    }
    return std::nullopt;
}

std::optional<ElementType> element_type_named(std::string_view word) {
    using enum ElementType;
    for (const ElementType type : {float32, vec2, vec4, int32, uint32, uint8, rgba8, float64}) {
        if (to_string(type) == word) return type;
    }
    return std::nullopt;
}

std::string_view glsl_type(ElementType type) {
    if (type == ElementType::uint8) return "uint";
    if (type == ElementType::rgba8) return "vec4";
    return to_string(type);
}

bool can_store(std::string_view result_type, ElementType type) {
    return result_type == glsl_type(type) || (result_type == "bool" && type == ElementType::uint8);
}

bool is_keyword(std::string_view word) {
    return value_type_named(word) || is_precision(word) ||
           is_listed(word,
                     " break case const continue default discard do else false for if in inout out precision"
                     " return struct switch true uniform void while defined gpu size_of extent_of ");
}

bool is_reserved(std::string_view word) {
    constexpr std::string_view words =
        " active asm atomic_uint attribute buffer cast centroid class coherent common enum extern external"
        " filter fixed flat goto half inline input interface invariant layout long main namespace noinline"
        " noperspective output packed partition patch precise public readonly resource restrict row_major"
        " sample sampler shared short sizeof smooth static subroutine superp template this typedef union"
        " unsigned using varying volatile writeonly ";
    constexpr std::string_view functions =
        " abs acos acosh all any asin asinh atan atanh barrier bitCount ceil clamp cos cosh cross degrees"
        " determinant distance dot equal exp exp2 faceforward findLSB findMSB floor fma fract frexp fwidth"
        " greaterThan inverse inversesqrt isinf isnan ldexp length lessThan log log2 max min mix mod modf"
        " noise1 noise2 noise3 noise4 normalize not notEqual outerProduct pow radians reflect refract round"
        " roundEven sign sin sinh smoothstep sqrt step tan tanh texelFetch texture textureSize transpose"
        " trunc packHalf2x16 packSnorm2x16 packUnorm2x16 unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16 ";
    return is_listed(word, words) || is_listed(word, functions);
}

bool is_precision(std::string_view word) { return word == "highp" || word == "mediump" || word == "lowp"; }

}  // namespace fragpu::kernel
