// Control flow that drivers compile quickly.

// SwiftShader takes twice as long to compile a loop for each ?: in it whose sides are not plain values. So
// code that may run in a loop calls `choose` for any other.
// clang-format off
#define choice_of(type) type choose(bool first, type a, type b) { return first ? a : b; }
choice_of(bool)
choice_of(int) choice_of(ivec4)
choice_of(uint) choice_of(uvec2) choice_of(uvec4)
choice_of(float) choice_of(vec4)
#if has_doubles
choice_of(double) choice_of(dvec4)
#endif
// clang-format on

// A loop's count, hidden from the compiler. An emulated double takes long to compile for each operation in
// the text, so a *narrow* step does in turn what others do side by side.
#define not_unrolled(count) ((count) + (fragpu_draw.x >> 31))
