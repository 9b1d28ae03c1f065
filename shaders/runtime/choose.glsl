// What `a ? b : c` becomes under the flat_choices workaround. Between plain values it needs no branch.

// clang-format off
#define fragpu_choice(type) type fragpu_choose(bool first, type a, type b) { return first ? a : b; }
fragpu_choice(bool) fragpu_choice(bvec2) fragpu_choice(bvec3) fragpu_choice(bvec4)
fragpu_choice(int) fragpu_choice(ivec2) fragpu_choice(ivec3) fragpu_choice(ivec4)
fragpu_choice(uint) fragpu_choice(uvec2) fragpu_choice(uvec3) fragpu_choice(uvec4)
fragpu_choice(float) fragpu_choice(vec2) fragpu_choice(vec3) fragpu_choice(vec4)
    // clang-format on
