// The main function of a step whose compute groups each work on a tile, through shared memory.
// fragpu_draw.x is the first group of the dispatch.
//
// A GPU stores a texture in small rectangles. On an H100, members that read along one row get half the
// rate of those that read 4 x 8 texels for each 32 of them, so tiles take in several rows where they can.
//
// barrier() orders shared memory by itself, and a memoryBarrierShared() beside it costs NVIDIA time.

const int group_size = 256;
layout(local_size_x = 256) in;

void run(int group, int member);

void fragpu_main() {
    run(fragpu_draw.x + int(gl_WorkGroupID.x), int(gl_LocalInvocationIndex));
#if has_canary
    if (fragpu_loops_were_cut()) imageStore(canary_output, fragpu_position(), uvec4(1));
#endif
}
