// The main function of a step that runs for each texel of its outputs, on either engine.

void run(int texel);

// The quad that a texel of numbers belongs to.
int quad_at(int texel) { return texel >> (2 - pass_lane_bits); }

#if is_compute
void fragpu_main() {
    int texel = fragpu_texel_index();
    if (fragpu_in_texture() && texel <= fragpu_layout.y) {
        run(texel);
#if has_canary
        if (fragpu_loops_were_cut()) imageStore(canary_output, fragpu_position(), uvec4(1));
#endif
    }
}
#else
void main() {
    int texel = fragpu_texel_index();
#if has_phases
    if (fragpu_in_phase()) run(texel);
#else
    run(texel);
#endif
#if has_canary
    canary_output = uvec4(fragpu_loops_were_cut());
#endif
#if has_phases
    if (!fragpu_in_phase()) discard;
#endif
}
#endif
