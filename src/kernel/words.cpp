#include "kernel/words.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace fragpu::kernel {
namespace {

/// `list` has a space between words.
bool is_listed(std::string_view word, std::string_view list) {
    for (std::size_t at = 0; !word.empty() && (at = list.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
    }
    return false;
}

/// "sampler2D", "uimageCubeArray" and the like.
bool is_opaque_type(std::string_view word) {
    if (word.starts_with('u') || word.starts_with("is") || word.starts_with("ii")) word.remove_prefix(1);
    if (!word.starts_with("sampler") && !word.starts_with("image")) return false;
    word.remove_prefix(word.starts_with("image") ? 5 : 7);
    return std::ranges::any_of(std::array{"1D", "2D", "3D", "Cube", "Buffer", "External"},
                               [word](const char* kind) { return word.starts_with(kind); });
}

}  // namespace

std::optional<ValueType> value_type_named(std::string_view word) {
    if (word == "f64") return ValueType{Scalar::f64};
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
    if (word == "f64") return ElementType::float64;
    for (const ElementType type : element_types) {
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
    if (result_type == "bool") return type == ElementType::uint8;
    if (result_type == "f64") return type == ElementType::float64;
    return result_type == glsl_type(type);
}

bool is_type(std::string_view word) {
    constexpr std::string_view oblong =
        "mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3 dmat2x3 dmat2x4 dmat3x2 dmat3x4 dmat4x2 dmat4x3";
    return value_type_named(word) || is_listed(word, oblong);
}

bool is_keyword(std::string_view word) {
    constexpr std::string_view words =
        "break case const continue default discard do else false for if in inout out precision return struct"
        " switch true uniform void while";
    return is_type(word) || is_precision(word) || is_listed(word, words);
}

bool is_reserved(std::string_view word) {
    constexpr std::string_view words =
        "active asm atomic_uint attribute buffer cast centroid class coherent common enum extern external"
        " filter fixed flat fvec2 fvec3 fvec4 goto half hvec2 hvec3 hvec4 inline input interface invariant"
        " layout location long main namespace noinline noperspective output packed partition patch precise "
        "public"
        " readonly resource restrict row_major sample sampler shared short sizeof smooth static subroutine"
        " superp template this typedef union unsigned using varying volatile writeonly";
    return is_listed(word, words) || is_opaque_type(word) || word.find("__") != std::string_view::npos ||
           word.starts_with("GL_") || word.starts_with("webgl_") || word.starts_with("_webgl_");
}

bool is_built_in_function(std::string_view word) {
    constexpr std::string_view words =
        "abs acos acosh all allInvocations allInvocationsEqual any anyInvocation asin asinh atan atanh"
        " barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp cos cosh cross degrees"
        " determinant distance dot EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive equal exp"
        " exp2 faceforward findLSB findMSB floatBitsToInt floatBitsToUint floor fma fract frexp ftransform"
        " greaterThan greaterThanEqual groupMemoryBarrier imageLoad imageSamples imageSize imageStore"
        " imulExtended intBitsToFloat inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual"
        " log log2 matrixCompMult max min mix mod modf noise1 noise2 noise3 noise4 normalize not notEqual"
        " outerProduct packDouble2x32 packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8"
        " pow radians reflect refract round roundEven sign sin sinh smoothstep sqrt step tan tanh transpose"
        " trunc uaddCarry uintBitsToFloat umulExtended unpackDouble2x32 unpackHalf2x16 unpackSnorm2x16"
        " unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8 usubBorrow";
    static constexpr std::array families = {"atomic",   "imageAtomic", "interpolateAt", "memoryBarrier",
                                            "shadow1D", "shadow2D",    "texelFetch",    "texture"};
    return is_listed(word, words) || is_derivative(word) ||
           std::ranges::any_of(families, [word](const char* start) { return word.starts_with(start); });
}

bool is_derivative(std::string_view word) {
    constexpr std::string_view words =
        "dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine fwidth fwidthCoarse fwidthFine";
    return is_listed(word, words);
}

bool is_precision(std::string_view word) { return word == "highp" || word == "mediump" || word == "lowp"; }

}  // namespace fragpu::kernel
