// Rounding to whole numbers. An argument that is subtracted from is fenced first: if it is a product, a
// driver could otherwise subtract from the product as it was before it was rounded.

real ceil(real x) { return -floor(-x); }

double trunc(double x) { return copysign(rough_trunc(x), x); }

// Halves go away from zero.
real round(real x) {
    real size = keep(abs(x));
    real whole = floor(size);
    return copysign(size - whole >= 0.5 ? whole + 1.0 : whole, x);
}

// The power of two from which numbers of the argument's type have no fraction.
static float end_of_fractions(float x) { return 8388608.0; }

static double end_of_fractions(double x) { return 4503599627370496.0lf; }

// The addition does the rounding.
real roundEven(real x) {
    real size = keep(abs(x));
    real end = end_of_fractions(x);
    return size < end ? copysign(keep(size + end) - end, x) : x;
}

real rint(real x) { return roundEven(x); }

real nearbyint(real x) { return roundEven(x); }

// As a kernel's int(x): a number out of range gives the nearest end, and a NaN gives 0.
static int saturated_int(real whole) {
    int end = signbit(whole) ? int(sign_bit) : 0x7FFFFFFF;
    return isnan(whole) ? 0 : abs(whole) < 2147483648.0 ? int(whole) : end;
}

int lround(real x) { return saturated_int(round(x)); }

int lrint(real x) { return saturated_int(roundEven(x)); }

real fract(real x) { return keep(x) - floor(x); }

real modf(real x, out real whole) {
    whole = trunc(x);
    return copysign(isinf(x) ? real(0) : keep(x) - whole, x);
}
