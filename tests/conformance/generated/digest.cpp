#include "conformance/generated/digest.hpp"

#include <bit>
#include <cmath>

#include "conformance/generated/arithmetic.hpp"

namespace fragpu::generated {
namespace {

Cell bits_of_real(Cell real) {
    if (real.number == 0 || std::isnan(real.number)) return wrapped(Scalar::uint32, real.number == 0 ? 0 : 1);
    if (real.scalar == Scalar::float32) return reinterpret(real, Scalar::uint32);
    const auto bits = std::bit_cast<std::int64_t>(real.number);
    return wrapped(Scalar::uint32, (bits & UINT32_MAX) * 3 + (bits >> 32));
}

Term bits_of(const Term& scalar) {
    const Type word = type_of(Scalar::uint32);
    if (!is_real(scalar.type.scalar)) return constructor(word, {scalar});
    return function_of(word, "bits", {scalar}, [](const Values& x) { return Value{bits_of_real(x[0][0])}; });
}

}  // namespace

Statement stirring(const Variable& digest, const Term& scalar) {
    const Term spread = binary(read(digest), "*", literal(Scalar::uint32, 2654435761));
    return evaluation(assign(Place(digest), "", binary(spread, "+", bits_of(scalar))));
}

}  // namespace fragpu::generated
