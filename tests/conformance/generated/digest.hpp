// A kernel's result is one uint, the digest, into which it stirs the values that it computes.
#pragma once

#include "conformance/generated/statements.hpp"

namespace fragpu::generated {

/// The functions that `stirring` calls. Every NaN has the same bits there, and so have both zeros.
inline constexpr std::string_view digest_functions = R"(
uint bits(float x) { return isnan(x) ? 1u : x == 0.0 ? 0u : floatBitsToUint(x); }
uint bits(double x) {
    uvec2 words = unpackDouble2x32(x);
    return isnan(x) ? 1u : x == 0.0 ? 0u : words.x * 3u + words.y;
}
)";

/// Makes `digest` depend on every bit of a scalar.
Statement stirring(const Variable& digest, const Term& scalar);

}  // namespace fragpu::generated
