// The main function of a step whose compute groups each work on a tile, through shared memory.
// fragpu_draw.x is the first group of the dispatch.

const int group_size = 256;
layout(local_size_x = 256) in;

void run(int group, int member);

void main() { run(fragpu_draw.x + int(gl_WorkGroupID.x), int(gl_LocalInvocationIndex)); }

#define wait_for_group()   \
    memoryBarrierShared(); \
    barrier()
