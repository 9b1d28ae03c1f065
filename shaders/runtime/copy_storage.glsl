// Copies words to a storage buffer from any byte of one, which may be the same.
// fragpu_draw.x is the first work-group of the dispatch.

uniform ivec3 fragpu_draw;
uniform uvec2 run;  // The first word to write, and how many.
uniform uvec3
    source;  // The first word to read, how many of its bits to skip, and a mask that makes it repeat.

layout(std430, binding = 0) readonly buffer From { uint from[]; };
layout(std430, binding = 1) writeonly buffer To { uint to[]; };

uint word_for(uint at) {
    if (at >= run.y) return 0u;
    uint first = source.x + (at & source.z);
    return source.y == 0u ? from[first] : from[first] >> source.y | from[first + 1u] << (32u - source.y);
}

// An invocation has four loads under way at once, and neighbours take neighbouring words.
void main() {
    uint group = uint(fragpu_draw.x) + gl_WorkGroupID.x;
    uvec4 at = (4u * group + uvec4(0, 1, 2, 3)) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    uvec4 words = uvec4(word_for(at.x), word_for(at.y), word_for(at.z), word_for(at.w));
    if (at.x < run.y) to[run.x + at.x] = words.x;
    if (at.y < run.y) to[run.x + at.y] = words.y;
    if (at.z < run.y) to[run.x + at.z] = words.z;
    if (at.w < run.y) to[run.x + at.w] = words.w;
}
