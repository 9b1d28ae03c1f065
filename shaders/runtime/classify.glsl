// isnan and isinf. They test bits, because compilers assume that a float equals itself.

#define fragpu_test_overloads(f, two, three, four)             \
    bvec2 f(two a) { return bvec2(f(a.x), f(a.y)); }           \
    bvec3 f(three a) { return bvec3(f(a.x), f(a.y), f(a.z)); } \
    bvec4 f(four a) { return bvec4(f(a.x), f(a.y), f(a.z), f(a.w)); }

bool fragpu_lib_isnan(float x) { return fragpu_magnitude(x) > fragpu_infinity_bits; }
fragpu_test_overloads(fragpu_lib_isnan, vec2, vec3, vec4)

bool fragpu_lib_isinf(float x) { return fragpu_magnitude(x) == fragpu_infinity_bits; }
fragpu_test_overloads(fragpu_lib_isinf, vec2, vec3, vec4)
