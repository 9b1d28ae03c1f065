// Which texel, and which of its lanes, a compute invocation computes.
// fragpu_draw is (the first texel of the layer, unused, the first row).
// fragpu_sharers invocations, side by side, share a texel.

ivec2 fragpu_position() {
    return ivec2(gl_GlobalInvocationID.x / uint(fragpu_sharers),
                 int(gl_GlobalInvocationID.y) + fragpu_draw.z);
}

int fragpu_lane() { return int(gl_LocalInvocationIndex % uint(fragpu_sharers)); }
int fragpu_slot() { return int(gl_LocalInvocationIndex); }

// Groups reach past the edge of a small texture.
bool fragpu_in_texture() { return fragpu_position().x >> fragpu_layout.z == 0; }

// The group's invocations copy an array's texels to shared memory between them.
#define fragpu_stage(copy, t, array)                                                                         \
    for (int texel = fragpu_slot(); texel <= array.y; texel += int(gl_WorkGroupSize.x * gl_WorkGroupSize.y)) \
    copy[texel] = fragpu_fetch(t, array, texel)

#define fragpu_pixel (vec2(fragpu_position()) + 0.5)
