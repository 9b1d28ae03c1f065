// Complex floats, alone and as the two that a texel holds.

vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

vec4 times(vec4 a, vec4 b) { return vec4(times(a.xy, b.xy), times(a.zw, b.zw)); }

// The inverse transform is the transform between two conjugations, for which the uniform `direction` is -1.
vec4 conjugated(vec4 pair) { return pair * vec4(1.0, direction, 1.0, direction); }

// The transform of four points, in place.
#define transform_of(Point, turned)                                              \
    void transform(inout Point a, inout Point b, inout Point c, inout Point d) { \
        Point sum = a + c, difference = a - c, odd_sum = b + d, odd = b - d;     \
        a = sum + odd_sum;                                                       \
        b = difference + turned;                                                 \
        c = sum - odd_sum;                                                       \
        d = difference - turned;                                                 \
    }
// clang-format off
transform_of(vec2, vec2(odd.y, -odd.x))
transform_of(vec4, vec4(odd.y, -odd.x, odd.w, -odd.z))
    // clang-format on
