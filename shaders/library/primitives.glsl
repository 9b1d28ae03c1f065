// The compiler's own operations. src/compiler/kernel/library.cpp knows them by name.

int floatBitsToInt(float x);
uint floatBitsToUint(float x);
float intBitsToFloat(int bits);
float uintBitsToFloat(uint bits);
static uint low_word(double x);
static uint high_word(double x);
static double of_words(uint low, uint high);

real floor(real x);
float trunc(float x);
float abs(float x);
integer min(integer a, integer b);
integer max(integer a, integer b);

// A zero result may lose its sign, as it does on llvmpipe.
static double rough_trunc(double x);

// It may be a few units in the last place off.
static real rough_sqrt(real x);

// x, hidden from the driver's algebra.
static real keep(real x);

static uint high_product(uint a, uint b);

// The divisor is not 0.
static uint unguarded_quotient(uint a, uint b);
static uint unguarded_remainder(uint a, uint b);

// It rounds once only if the constant driver_fuses is true.
static real driver_fma(real a, real b, real c);

// GLSL's functions, with whatever errors and domains the driver gives them.
static float driver_sin(float x);
static float driver_cos(float x);
static float driver_tan(float x);
static float driver_asin(float x);
static float driver_acos(float x);
static float driver_atan(float x);
static float driver_atan(float y, float x);
static float driver_sinh(float x);
static float driver_cosh(float x);
static float driver_tanh(float x);
static float driver_asinh(float x);
static float driver_acosh(float x);
static float driver_atanh(float x);
static float driver_exp(float x);
static float driver_exp2(float x);
static float driver_log(float x);
static float driver_log2(float x);
static float driver_pow(float x, float y);
static float driver_inversesqrt(float x);
static float driver_min(float a, float b);
static float driver_max(float a, float b);
