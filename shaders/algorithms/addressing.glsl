// The result's indices for a flat index, if it has so many `axes`. Its extents are padded to four axes with
// ones.
ivec4 indices_of(int index, int axes) {
    uvec4 extents = uvec4(fragpu_extents);
    uint z = choose(axes > 3, uint(index) / extents.w, uint(index));
    uint y = choose(axes > 2, z / extents.z, z);
    uint x = y / extents.y;
    return ivec4(uvec4(x, y - x * extents.y, z - y * extents.z, uint(index) - z * extents.w));
}
