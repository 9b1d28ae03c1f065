// OpenCL C's functions of angles that are counted in half turns, as sinpi(x) is sin(pi x).

static float negated_if(bool negate, float x) {
    return uintBitsToFloat(floatBitsToUint(x) ^ (negate ? sign_bit : 0u));
}

// The floats and doubles nearest to pi / 2 and pi give exactly 1/2 and 1.
static real in_half_turns(real angle) { return keep(keep(angle) * 0.3183098861837907); }

static real cl_asinpi(real x) { return in_half_turns(asin(x)); }

static real cl_acospi(real x) { return in_half_turns(acos(x)); }

static real cl_atanpi(real x) { return in_half_turns(atan(x)); }

static real cl_atan2pi(real y, real x) {
    real diagonal = copysign(signbit(x) ? real(0.75) : real(0.25), y);
    return isinf(x) && isinf(y) ? diagonal : in_half_turns(atan(y, x));
}

// The r in [-pi / 4, pi / 4] for which pi |x| = r + quadrant * pi / 2, give or take whole turns. Only the
// last product rounds.
static real reduce_half_turns(real x, out uint quadrant) {
    real size = keep(abs(x));
    real part = keep(size - keep(2.0 * floor(size * 0.5)));
    int quarters = (int(part * 4.0) + 1) >> 1;
    quadrant = uint(quarters);
    return keep(keep(part - real(quarters) * 0.5) * 3.141592653589793);
}

// The sine in that quadrant, with every zero positive.
static real sine_of_half_turns(real x, uint quadrants_on) {
    uint quadrant;
    real r = reduce_half_turns(x, quadrant);
    quadrant += quadrants_on;
    bool is_zero = r == 0.0 && (quadrant & 1u) == 0u;
    return unless_nan(!isfinite(x), sine_in_quadrant(r, is_zero ? 0u : quadrant));
}

static real cl_sinpi(real x) { return negated_if(signbit(x), sine_of_half_turns(x, 0u)); }

static real cl_cospi(real x) { return sine_of_half_turns(x, 1u); }

// A zero or an infinity is positive in the first half of a turn. A tiny r is its own tangent.
static real cl_tanpi(real x) {
    uint quadrant;
    real r = reduce_half_turns(x, quadrant);
    real2 both = sine_and_cosine(r);
    bool is_steep = (quadrant & 1u) != 0u;
    real ratio = divide(is_steep ? -both.y : both.x, is_steep ? both.x : both.y);
    real on_axis = negated_if((quadrant & 2u) != 0u, is_steep ? real(INFINITY) : r);
    real value = r == 0.0 ? on_axis : !is_steep && abs(r) < 1e-9 ? r : ratio;
    return isfinite(x) ? negated_if(signbit(x), value) : real(NAN);
}
