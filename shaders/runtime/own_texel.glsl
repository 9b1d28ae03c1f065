// Where the texel that is being computed lies in its array.
//
// A layout is (elements, last texel, log2 of the width, w). For layers w is log2 of the height, and
// otherwise the bits of the float 1 / height. Extents are padded to four axes with ones.
// fragpu_layout and fragpu_extents are the first target's.

int fragpu_texel_index() {
    ivec2 pixel = fragpu_position();
    return fragpu_draw.x + (pixel.y << fragpu_layout.z) + pixel.x;
}

// Whether an element of this texel is the result's, and not padding.
bool fragpu_exists(int index) { return fragpu_in_texture() && uint(index) < uint(fragpu_layout.x); }
