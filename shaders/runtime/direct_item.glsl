// What a work-item of OpenCL C's direct plan is written in.
// fragpu_draw is the first group of this part of the grid, and fragpu_items the global size.

uvec3 fragpu_group() { return gl_WorkGroupID + uvec3(fragpu_draw); }

// The global id, without the launch's offset.
uvec3 fragpu_item() { return fragpu_group() * gl_WorkGroupSize + gl_LocalInvocationID; }

// For canary.glsl, whose phases are of no use here.
ivec2 fragpu_position() { return ivec2(0); }

// A memory is an array of `type`. A load's index is always inside it, and any other is if `holds`.
#define fragpu_load(type, memory, at, holds) uint(memory[at])
#define fragpu_store(type, memory, at, holds, word) \
    if (holds) memory[at] = type(word)
#define fragpu_atomic(function, type, memory, at, holds, word) \
    ((holds) ? uint(function(memory[at], type(word))) : 0u)
#define fragpu_compare_exchange(type, memory, at, holds, expected, word) \
    ((holds) ? uint(atomicCompSwap(memory[at], type(expected), type(word))) : 0u)

// These are for an array of uvec4.
#define fragpu_load_lane(lane, memory, at, holds) memory[at].lane
#define fragpu_store_lane(lane, memory, at, holds, word) \
    if (holds) memory[at].lane = word

// And this is for an image of words, in which an index counts for `width` of them.
#define fragpu_load_image(width, lane, memory, at, holds) imageLoad(memory, int(at) * width + lane).x
