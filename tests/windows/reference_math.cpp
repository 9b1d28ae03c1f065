// The tests take the host's maths for right. These functions of MinGW's are not, so GCC's quadruple
// precision stands in for them.
#include <quadmath.h>
#include <xmmintrin.h>

#include <array>
#include <bit>
#include <cstdint>

using Long = long double;

extern "C" {
Long acosl(Long x) { return static_cast<Long>(acosq(x)); }
Long acoshl(Long x) { return static_cast<Long>(acoshq(x)); }
Long cosl(Long x) { return static_cast<Long>(cosq(x)); }
Long powl(Long x, Long y) { return static_cast<Long>(powq(x, y)); }
Long sinl(Long x) { return static_cast<Long>(sinq(x)); }
Long tanl(Long x) { return static_cast<Long>(tanq(x)); }
Long tgammal(Long x) { return static_cast<Long>(tgammaq(x)); }
double tgamma(double x) { return static_cast<double>(tgammaq(x)); }

/// lgammaq can leave the processor rounding towards zero.
Long lgammal(Long x) {
    const unsigned modes = _mm_getcsr();
    const __float128 result = lgammaq(x);
    _mm_setcsr(modes);
    return static_cast<Long>(result);
}

/// The product is exact, and a sum that is rounded to odd rounds to the right double.
double fma(double a, double b, double c) {
    const __float128 product = static_cast<__float128>(a) * b;
    const __float128 sum = product + c;
    const __float128 lost = fabsq(product) < fabsq(c) ? product - (sum - c) : c - (sum - product);
    const bool is_even = (std::bit_cast<std::array<std::uint64_t, 2>>(sum)[0] & 1U) == 0;
    if (!is_even || lost == 0 || finiteq(sum) == 0) return static_cast<double>(sum);
    return static_cast<double>(nextafterq(sum, copysignq(__builtin_inf(), lost)));
}
}
