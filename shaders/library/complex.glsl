// complex and dcomplex. The front end calls `pair_add` for `+`, and so on.

// Kernels call this `real`, which here is a generic word.
real real_part(realC z) { return z.re; }

real imag(realC z) { return z.im; }

realC conj(realC z) { return realC(z.re, -z.im); }

real abs(realC z) { return hypot(z.re, z.im); }

real arg(realC z) { return atan(z.im, z.re); }

bool isnan(realC z) { return isnan(z.re) || isnan(z.im); }

bool isinf(realC z) { return isinf(z.re) || isinf(z.im); }

static realC pair_add(realC a, realC b) { return realC(a.re + b.re, a.im + b.im); }

static realC pair_subtract(realC a, realC b) { return realC(a.re - b.re, a.im - b.im); }

static realC pair_negate(realC z) { return realC(-z.re, -z.im); }

static realC pair_multiply(realC a, realC b) {
    return realC(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

static realC pair_multiply(realC z, real x) { return realC(z.re * x, z.im * x); }

static realC pair_multiply(real x, realC z) { return z * x; }

static realC pair_divide(realC z, real x) { return realC(z.re / x, z.im / x); }

// Smith's method, which squares nothing, so that only a quotient that is out of range overflows.
static realC pair_divide(realC a, realC b) {
    bool is_wide = abs(b.re) >= abs(b.im);
    real large = is_wide ? b.re : b.im, small = is_wide ? b.im : b.re;
    real ratio = large == 0.0 ? large : small / large;
    realC scaled = is_wide ? realC(a.re + a.im * ratio, a.im - a.re * ratio)
                           : realC(a.re * ratio + a.im, a.im * ratio - a.re);
    return scaled / (large + small * ratio);
}

realC exp(realC z) {
    real size = exp(z.re);
    return realC(size * cos(z.im), z.im == 0.0 ? z.im : size * sin(z.im));
}

realC log(realC z) { return realC(log(abs(z)), arg(z)); }

realC sqrt(realC z) {
    real large = sqrt(0.5 * abs(z.re) + 0.5 * abs(z));
    real small = large == 0.0 ? large : abs(z.im) / (2.0 * large);
    return z.re < 0.0 ? realC(small, copysign(large, z.im)) : realC(large, copysign(small, z.im));
}

realC pow(realC z, realC power) {
    if (power == 0.0) return realC(1.0);
    return z == 0.0 && power.re > 0.0 ? z : exp(power * log(z));
}

realC sin(realC z) { return realC(sin(z.re) * cosh(z.im), cos(z.re) * sinh(z.im)); }

realC cos(realC z) { return realC(cos(z.re) * cosh(z.im), -sin(z.re) * sinh(z.im)); }
