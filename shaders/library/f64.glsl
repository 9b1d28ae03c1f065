// The operators and conversions of f64 by name. An f64 is a double that is emulated on every driver.

f64 f64_add(f64 a, f64 b) { return a + b; }
f64 f64_sub(f64 a, f64 b) { return a - b; }
f64 f64_mul(f64 a, f64 b) { return a * b; }
f64 f64_div(f64 a, f64 b) { return a / b; }
f64 f64_sqrt(f64 a) { return sqrt(a); }
f64 f64_neg(f64 a) { return -a; }
f64 f64_abs(f64 a) { return abs(a); }

bool f64_eq(f64 a, f64 b) { return a == b; }
bool f64_ne(f64 a, f64 b) { return a != b; }
bool f64_lt(f64 a, f64 b) { return a < b; }
bool f64_le(f64 a, f64 b) { return a <= b; }
bool f64_gt(f64 a, f64 b) { return a > b; }
bool f64_ge(f64 a, f64 b) { return a >= b; }
bool f64_isnan(f64 a) { return isnan(a); }
bool f64_isinf(f64 a) { return isinf(a); }

f64 f64_select(bool first, f64 a, f64 b) { return first ? a : b; }

f64 to_f64(int x) { return double(x); }
f64 to_f64(uint x) { return double(x); }
f64 to_f64(float x) { return double(x); }
f64 to_f64(double x) { return x; }

float f64_to_float(f64 a) { return float(a); }
int f64_to_int(f64 a) { return to_int(a); }
uint f64_to_uint(f64 a) { return to_uint(a); }
