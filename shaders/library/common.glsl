// Choosing between numbers and blending them.

// A NaN in either operand is the result. With a constant b, one comparison and one choice are left.
real min(real a, real b) { return b < a || isnan(b) ? b : a; }

real max(real a, real b) { return a < b || isnan(b) ? b : a; }

number clamp(number x, number lowest, number highest) { return min(max(x, lowest), highest); }

// C's: a NaN is the result only if both operands are.
real fmin(real a, real b) { return b < a || isnan(a) ? b : a; }

real fmax(real a, real b) { return a < b || isnan(a) ? b : a; }

real fdim(real a, real b) { return a > b || isunordered(a, b) ? a - b : real(0); }

// The least int has no opposite, and stays as it is.
int abs(int x) { return max(x, -x); }

uint abs(uint x) { return x; }

// On the bits, because softpipe's own leaves -0 as it is.
double abs(double x) { return copysign(x, 1.0lf); }

real fabs(real x) { return abs(x); }

int sign(int x) { return clamp(x, -1, 1); }

real sign(real x) { return x == 0.0 || isnan(x) ? x : copysign(real(1), x); }

real mix(real a, real b, real t) { return a * (1.0 - t) + b * t; }

number mix(number a, number b, bool second) { return second ? b : a; }

bool mix(bool a, bool b, bool second) { return second ? b : a; }

real step(real edge, real x) { return isnan(x) ? x : isnan(edge) ? edge : real(x >= edge); }

real smoothstep(real start, real end, real x) {
    real t = clamp((x - start) / (end - start), real(0), real(1));
    return t * t * (3.0 - 2.0 * t);
}

real radians(real degrees) { return degrees * 0.017453292519943295; }

real degrees(real radians) { return radians * 57.29577951308232; }
