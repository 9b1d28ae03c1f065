// Names that could trouble a driver or the generated code. Kept apart from the library's own lists, so that a
// word missing there shows.
#pragma once

#include <string_view>

namespace fragpu {

/// These may be refused, with an error that points at them.
inline constexpr std::string_view taken_names =
    "break case const continue default discard do else false for highp if in inout lowp mediump out "
    "precision "
    "return struct switch true uniform void while bool int uint float double vec2 vec3 vec4 ivec2 ivec3 "
    "ivec4 "
    "uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 dvec2 dvec3 dvec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 "
    "mat3x4 mat4x2 mat4x3 mat4x4 dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 "
    "dmat4x3 dmat4x4 gpu size_of extent_of defined gl_FragCoord gl_Position gl_MaxDrawBuffers gl_mine GL_ES "
    "GL_core_profile GL_FRAGMENT_PRECISION_HIGH __VERSION__ __LINE__ __FILE__ __ __a fragpu_ fragpu_at "
    "fragpu_array0 fragpu_user_main";

/// These must work in every role: the other keywords and reserved words of GLSL ES 3.00 and GLSL 4.60, their
/// built-in functions, words of the runtime and of parameter lists, swizzles, and underscores.
inline constexpr std::string_view free_names =
    "attribute varying buffer shared coherent volatile restrict readonly writeonly atomic_uint layout "
    "centroid "
    "flat smooth noperspective patch sample invariant precise subroutine common partition active asm class "
    "union enum typedef template this resource goto inline noinline public static extern external interface "
    "long short half fixed unsigned superp input output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 filter sizeof "
    "cast "
    "namespace using sampler3DRect packed row_major column_major std140 std430 location binding demote "
    "sampler samplerShadow samplerExternalOES subpassInput texture2DArray int64_t float16_t "
    "sampler1DShadow sampler2DShadow samplerCubeShadow sampler1DArrayShadow sampler2DArrayShadow "
    "sampler2DRectShadow samplerCubeArrayShadow "
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt "
    "inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step smoothstep "
    "isnan isinf floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat fma frexp ldexp packUnorm2x16 "
    "packSnorm2x16 packUnorm4x8 packSnorm4x8 unpackUnorm2x16 unpackSnorm2x16 unpackUnorm4x8 unpackSnorm4x8 "
    "packHalf2x16 unpackHalf2x16 packDouble2x32 unpackDouble2x32 length distance dot cross normalize "
    "ftransform faceforward reflect refract matrixCompMult outerProduct transpose determinant inverse "
    "lessThan "
    "lessThanEqual greaterThan greaterThanEqual equal notEqual any all not uaddCarry usubBorrow umulExtended "
    "imulExtended bitfieldExtract bitfieldInsert bitfieldReverse bitCount findLSB findMSB textureSize "
    "textureQueryLod textureQueryLevels textureSamples texture textureProj textureLod textureOffset "
    "texelFetch "
    "texelFetchOffset textureProjOffset textureLodOffset textureProjLod textureProjLodOffset textureGrad "
    "textureGradOffset textureProjGrad textureProjGradOffset textureGather textureGatherOffset "
    "textureGatherOffsets texture1D texture2D texture2DProj texture2DLod texture3D textureCube shadow1D "
    "shadow2D atomicCounter atomicCounterIncrement atomicCounterDecrement atomicCounterAdd "
    "atomicCounterSubtract atomicCounterMin atomicCounterMax atomicCounterAnd atomicCounterOr "
    "atomicCounterXor "
    "atomicCounterExchange atomicCounterCompSwap atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor "
    "atomicExchange atomicCompSwap imageSize imageSamples imageLoad imageStore imageAtomicAdd imageAtomicMin "
    "imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicExchange imageAtomicCompSwap "
    "EmitStreamVertex EndStreamPrimitive EmitVertex EndPrimitive dFdx dFdy dFdxFine dFdyFine dFdxCoarse "
    "dFdyCoarse fwidth fwidthFine fwidthCoarse interpolateAtCentroid interpolateAtSample interpolateAtOffset "
    "noise1 noise2 noise3 noise4 barrier memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer "
    "memoryBarrierShared memoryBarrierImage groupMemoryBarrier anyInvocation allInvocations "
    "allInvocationsEqual "
    "idiv irem imod random_bits random_uniform random_normal main wrap uint8 rgba8 define line version es "
    "core "
    "array at axis colour corner extent extents guessed halves i i0 i1 index inside lane origin pixel place "
    "rank rest t texel value a aSize a_size dFdt image fragpu fragpuAt x y z w xy zw xyzw r g b rgba s p q "
    "stpq _ _a a_ a__b a0_b a0__b a__ _webgl_a webgl_a e1 u f lf";

/// Each of these is a free name after "sampler" or "image", with or without an i or a u before that.
inline constexpr std::string_view opaque_kinds =
    "1D 2D 3D Cube 2DRect 1DArray 2DArray CubeArray Buffer 2DMS 2DMSArray";

}  // namespace fragpu
