// A barrier that only some items reach can hang a GPU. So where that might be, the group first votes.
shared uint fragpu_sides;

// Gives all the items 1 if they all say no, 2 if they all say yes, and else 3.
uint fragpu_sides_of(bool says_yes) {
    if (gl_LocalInvocationIndex == 0u) fragpu_sides = 0u;
    barrier();
    atomicOr(fragpu_sides, says_yes ? 2u : 1u);
    barrier();
    uint sides = fragpu_sides;
    barrier();
    return sides;
}

#define fragpu_vote(at, says_yes, word) fragpu_sides_of(says_yes)
#define fragpu_stop() return
