// The operations of expressions, each defined for every operand. A mask is a uint.

#define op_add(a, b) ((a) + (b))
#define op_subtract(a, b) ((a) - (b))
#define op_multiply(a, b) ((a) * (b))
#define op_negate(a) (-(a))
#define op_bit_and(a, b) ((a) & (b))
#define op_bit_or(a, b) ((a) | (b))
#define op_bit_xor(a, b) ((a) ^ (b))
#define op_bit_not(a) (~(a))
#define op_where(mask, a, b) ((mask) != 0u ? (a) : (b))
#define op_logical_and(a, b) uint((a) != 0u && (b) != 0u)
#define op_logical_or(a, b) uint((a) != 0u || (b) != 0u)
#define op_logical_not(a) uint((a) == 0u)

// Compilers assume that no float is a NaN, so that is tested apart.
bool is_nan(float a) { return fragpu_lib_isnan(a); }
bool is_nan(int a) { return false; }
bool is_nan(uint a) { return false; }
#define op_isnan(a) uint(is_nan(a))
#define op_isinf(a) uint(fragpu_lib_isinf(a))
#define are_ordered(a, b) (!is_nan(a) && !is_nan(b))
#define op_equal(a, b) uint(are_ordered(a, b) && (a) == (b))
#define op_not_equal(a, b) (1u - op_equal(a, b))
#define op_less(a, b) uint(are_ordered(a, b) && (a) < (b))
#define op_less_equal(a, b) uint(are_ordered(a, b) && (a) <= (b))
#define op_greater(a, b) op_less(b, a)
#define op_greater_equal(a, b) op_less_equal(b, a)
#define op_min(a, b) (is_nan(a) ? (a) : is_nan(b) ? (b) : min(a, b))
#define op_max(a, b) (is_nan(a) ? (a) : is_nan(b) ? (b) : max(a, b))

// The high word of the 64-bit product.
uint op_multiply_high(uint a, uint b) { return fragpu_wide_product(a, b).x; }
int op_multiply_high(int a, int b) {
    return int(op_multiply_high(uint(a), uint(b))) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
}

float op_divide(float a, float b) { return a / b; }
int op_divide(int a, int b) { return fragpu_lib_idiv(a, b); }
uint op_divide(uint a, uint b) { return b == 0u ? 0u : a / max(b, 1u); }
int op_remainder(int a, int b) { return fragpu_lib_irem(a, b); }
uint op_remainder(uint a, uint b) { return a - op_divide(a, b) * b; }

int op_shift_left(int a, int b) { return uint(b) < 32u ? a << (b & 31) : 0; }
uint op_shift_left(uint a, uint b) { return b < 32u ? a << (b & 31u) : 0u; }
int op_shift_right(int a, int b) { return a >> min(uint(b), 31u); }
uint op_shift_right(uint a, uint b) { return b < 32u ? a >> (b & 31u) : 0u; }

float op_abs(float a) { return abs(a); }
int op_abs(int a) { return int(fragpu_negate_like(uint(a), a)); }
uint op_abs(uint a) { return a; }

#define op_round(a) (abs((a)-trunc(a)) >= 0.5 ? trunc(a) + sign(a) : trunc(a))

float op_to_float(int a) { return float(a); }
// Both halves are exact, so this rounds once. SwiftShader's own conversion rounds twice.
float op_to_float(uint a) { return float(a & 0xFFFF0000u) + float(a & 0xFFFFu); }
#define op_to_double(a) double(a)

#define real_conversions(Real)                                                                        \
    int op_to_int(Real a) {                                                                           \
        bool fits = abs(a) < 2147483648.0;                                                            \
        return is_nan(a) ? 0 : fits ? int(a) : int(a < 0.0 ? 0x80000000u : 0x7FFFFFFFu);              \
    }                                                                                                 \
    uint op_to_uint(Real a) { return is_nan(a) || a <= 0.0 ? 0u : a < 4294967296.0 ? uint(a) : ~0u; } \
    uint op_to_uint8(Real a) { return min(op_to_uint(a), 255u); }

real_conversions(float)

    int op_to_int(uint a) {
    return int(a);
}
uint op_to_uint(int a) { return uint(a); }
uint op_to_uint(uint a) { return a; }
uint op_to_uint8(int a) { return uint(a) & 255u; }
uint op_to_uint8(uint a) { return a & 255u; }

#if has_doubles
bool is_nan(double a) { return fragpu_lib_isnan(a); }
double op_divide(double a, double b) { return a / b; }
float op_to_float(double a) { return float(a); }
double op_abs(double a) { return abs(a); }
real_conversions(double)
#endif
