// Parameters: rgba8 bytes[]
// Four bytes as the little-endian word that has them in memory.
uint gpu(int i) {
    uvec4 four = uvec4(bytes(i) * 255.0 + 0.5);
    return four.x | four.y << 8 | four.z << 16 | four.w << 24;
}
