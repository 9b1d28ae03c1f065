// Finds elements in textures. All sides are powers of two, so this is shifts and masks.
//
// A layout is (elements, last texel, log2 of the width, log2 of a layer's height).
// Extents are padded to four axes with ones.

uniform ivec4 fragpu_layout, fragpu_extents;  // The result's.
uniform int fragpu_first_texel;               // Of the layer that is drawn.
uniform int fragpu_lane;

int fragpu_texel = 0;        // This fragment's texel,
int fragpu_first = 0;        // the flat index of its first element,
ivec4 fragpu_at = ivec4(0);  // and the indices of the element being computed.
int fragpu_lane_bits = 0;    // log2 of the elements in the texel.

void fragpu_begin(int lane_bits) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    fragpu_texel = fragpu_first_texel + (pixel.y << fragpu_layout.z) + pixel.x;
    fragpu_first = fragpu_texel << lane_bits;
    fragpu_lane_bits = lane_bits;
}

int fragpu_size(ivec4 array) { return array.x; }

int fragpu_extent(ivec4 extents, int axis) {
    return axis == 0 ? extents.x : axis == 1 ? extents.y : axis == 2 ? extents.z : axis == 3 ? extents.w : 1;
}

int fragpu_stride(int axis) {
    return (axis < 1 ? fragpu_extents.y : 1) * (axis < 2 ? fragpu_extents.z : 1) * fragpu_extents.w;
}

int fragpu_index(int index) { return index; }
int fragpu_index(uint index) { return int(min(index, 0x7FFFFFFFu)); }

bool fragpu_inside(int index, int extent) { return uint(index) < uint(extent); }

int fragpu_clamp(int index, int extent) { return clamp(index, 0, extent - 1); }

// GLSL leaves % undefined for negative operands, so those are mirrored first.
int fragpu_wrap(int index, int extent) {
    int rest = int(uint(index < 0 ? ~index : index) % uint(extent));
    return index < 0 ? extent - 1 - rest : rest;
}

// The result's indices for a flat index.
ivec4 fragpu_unflatten(int index, int rank) {
    uvec4 extents = uvec4(fragpu_extents);
    uint z = rank > 3 ? uint(index) / extents.w : uint(index);
    uint y = rank > 2 ? z / extents.z : z;
    uint x = y / extents.y;
    return ivec4(uvec4(x, y - x * extents.y, z - y * extents.z, uint(index) - z * extents.w));
}

// The indices of the result's next element.
ivec4 fragpu_next(ivec4 at, int rank) {
    bool carry_w = rank < 4 || at.w + 1 == fragpu_extents.w;
    bool carry_z = carry_w && (rank < 3 || at.z + 1 == fragpu_extents.z);
    bool carry_y = carry_z && at.y + 1 == fragpu_extents.y;
    return ivec4(at.x + int(carry_y), carry_y ? 0 : at.y + int(carry_z), carry_z ? 0 : at.z + int(carry_w),
                 carry_w ? 0 : at.w + 1);
}

// An element's texel and lane. Counting from the fragment's own first element changes nothing, but
// lets the compiler see that the reads of an unrolled loop share texels.
ivec2 fragpu_place(int index, int lane_bits) {
    int origin = fragpu_lane_bits >= lane_bits ? fragpu_first : 0;
    int distance = index - origin;
    return ivec2((origin >> lane_bits) + (distance >> lane_bits), distance & ((1 << lane_bits) - 1));
}

// A texel's column, row and layer. It is kept inside the array, as a fetch outside is undefined.
ivec3 fragpu_locate(ivec4 array, int texel) {
    texel = int(min(uint(texel), uint(array.y)));
    int row = texel >> array.z;
    return ivec3(texel & ((1 << array.z) - 1), row & ((1 << array.w) - 1), row >> array.w);
}

ivec2 fragpu_locate_flat(ivec4 array, int texel) {
    texel = int(min(uint(texel), uint(array.y)));
    return ivec2(texel & ((1 << array.z) - 1), texel >> array.z);
}

// clang-format off
vec4 fragpu_fetch(highp sampler2D t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_flat(array, texel), 0); }
ivec4 fragpu_fetch(highp isampler2D t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_flat(array, texel), 0); }
uvec4 fragpu_fetch(highp usampler2D t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate_flat(array, texel), 0); }
vec4 fragpu_fetch(highp sampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate(array, texel), 0); }
ivec4 fragpu_fetch(highp isampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate(array, texel), 0); }
uvec4 fragpu_fetch(highp usampler2DArray t, ivec4 array, int texel) { return texelFetch(t, fragpu_locate(array, texel), 0); }
// clang-format on

// The fragment's own texel, in a texture laid out like the result's.
vec4 fragpu_fetch_own(highp sampler2D t) { return texelFetch(t, ivec2(gl_FragCoord.xy), 0); }
ivec4 fragpu_fetch_own(highp isampler2D t) { return texelFetch(t, ivec2(gl_FragCoord.xy), 0); }
uvec4 fragpu_fetch_own(highp usampler2D t) { return texelFetch(t, ivec2(gl_FragCoord.xy), 0); }
