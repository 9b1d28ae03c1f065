// Finds elements in textures. All sides are powers of two, so this is shifts and masks.
//
// A layout is (elements, last texel, log2 of the width, w). For layers w is log2 of the height, and
// otherwise the bits of the float 1 / height.
// Extents are padded to four axes with ones.
// fragpu_layout and fragpu_extents are the result's.

int fragpu_texel = 0;        // This fragment's texel,
int fragpu_first = 0;        // the flat index of its first element,
ivec4 fragpu_at = ivec4(0);  // and the indices of the element being computed.
// An index that reads are likely to be near, and log2 of a number that divides it.
int fragpu_origin = 0;
int fragpu_origin_bits = 0;

void fragpu_begin(int lane_bits) {
    ivec2 pixel = fragpu_position();
    fragpu_texel = fragpu_draw.x + (pixel.y << fragpu_layout.z) + pixel.x;
    fragpu_first = fragpu_texel << lane_bits;
    fragpu_origin = fragpu_first;
    fragpu_origin_bits = lane_bits;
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

// For an axis that wraps. A uint that no int holds stays outside the array, and keeps its remainder.
int fragpu_index(int index, int extent) { return index; }
int fragpu_index(uint index, int extent) {
    return index < 0x80000000u ? int(index) : int(index % uint(extent)) - extent;
}

bool fragpu_inside(int index, int extent) { return uint(index) < uint(extent); }

// Whether an element of this texel is the result's, and not padding.
bool fragpu_exists(int index) {
    return fragpu_in_texture() && fragpu_inside(index, fragpu_size(fragpu_layout));
}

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

// An element's texel and lane. Counting from the origin changes nothing, but lets the compiler see
// which reads share a texel.
ivec2 fragpu_place(int index, int lane_bits) {
    int origin = fragpu_origin_bits >= lane_bits ? fragpu_origin : 0;
    int distance = index - origin;
    return ivec2((origin >> lane_bits) + (distance >> lane_bits), distance & ((1 << lane_bits) - 1));
}
