// asin, acos and atan of doubles. Each result is a multiple of pi / 4, plus or minus a small angle.

static double plus_eighth_turns(double angle, int count) {
    return double(count) * quarter_pi_head + keep(angle + double(count) * quarter_pi_tail);
}

// asin |x| if |x| < 1/2. Otherwise acos |x|, which is twice the asin of sqrt((1 - |x|) / 2).
static double smaller_arc(double x) {
    bool small = is_below_power(x, -1);
    double z = small ? x * x : keep(0.5 - add_to_exponent(abs(x), -1));
    double sine = small ? abs(x) : square_root(z);
    double arc = sine + sine * keep(z * asin_polynomial(z));
    return small || is_zero(z) ? arc : add_to_exponent(arc, 1);
}

double asin(double x) {
    bool small = is_below_power(x, -1);
    return odd(x, plus_eighth_turns(negated_if(!small, smaller_arc(x)), small ? 0 : 2), is_smaller(1.0lf, x));
}

double acos(double x) {
    bool small = is_below_power(x, -1);
    double arc = negated_if(small != signbit(x), smaller_arc(x));
    return unless_nan(is_smaller(1.0lf, x), plus_eighth_turns(arc, small ? 2 : signbit(x) ? 4 : 0));
}

// The angle in [0, pi] of a point, given the larger and the smaller size of its coordinates. `steep` says
// that y is the larger, and `leftward` that x is negative. `large` is far from the ends of the range.
static double angle_of(double large, double small, bool steep, bool leftward) {
    bool diagonal = is_smaller(add_to_exponent(large, -1), small);
    double tangent = divide(diagonal ? keep(small - large) : small, diagonal ? keep(small + large) : large);
    double z = tangent * tangent;
    double angle = tangent + tangent * keep(z * atan_polynomial(z));
    int eighths = steep ? 2 - int(diagonal) : int(diagonal);
    return plus_eighth_turns(negated_if(steep != leftward, angle), leftward ? 4 - eighths : eighths);
}

double atan(double x) {
    double size = limit(abs(x), 1e20lf);
    bool steep = !is_below_power(x, 0);
    return odd(x, angle_of(steep ? size : 1.0lf, steep ? 1.0lf : size, steep, false), isnan(x));
}

// The coordinates are scaled until the larger is near 1 and the smaller is at least 2^-100. An angle that
// small is its own tangent, so the rest of the scaling can be applied to it afterwards.
double atan(double y, double x) {
    double large = abs(x), small = abs(y);
    put_larger_first(large, small);
    int large_power, small_power;
    double scaled_large = mantissa_of(large, large_power);
    double mantissa = mantissa_of(small, small_power);
    int power = small_power - large_power;
    bool on_axis = is_zero(small) || (isinf(large) && !isinf(small));
    double scaled_small = on_axis ? 0.0lf : add_to_exponent(mantissa, max(power, -100));

    bool steep = is_smaller(x, y);
    double angle = angle_of(scaled_large, scaled_small, steep, signbit(x));
    return unless_nan(isnan(large),
                      copysign(steep || signbit(x) ? angle : ldexp(angle, min(power + 100, 0)), y));
}

double atan2(double y, double x) { return atan(y, x); }
