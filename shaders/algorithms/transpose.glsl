// Reverses `rank` axes. The result's extents are those of `x`, backwards.

uvec4 element(int index) {
    ivec4 at = indices_of(index, rank);
    ivec4 extents = fragpu_extents;
    int from = at.y;
    if (rank > 2) from += extents.y * (rank > 3 ? at.z + extents.z * at.w : at.z);
    return x_bits(at.x + extents.x * from);
}
