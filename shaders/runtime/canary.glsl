// A driver with a loop budget ends every loop after one turn once the budget is spent. So a last loop
// of two turns, a count that the compiler cannot know, shows whether any loop was cut short.
bool fragpu_loops_were_cut() {
    int turns = 2 + (fragpu_draw.x >> 31);
    int trail = 1;
    for (int turn = 0; turn < turns; ++turn) trail *= 3;
    return trail != 9;
}

// The budget is shared by a block of 4 x 4 fragments. Of its four quads, which run their loops in step,
// one takes part in each phase.
bool fragpu_in_phase() {
    ivec2 quad = (fragpu_position() >> 1) & 1;
    return quad.x + 2 * quad.y == fragpu_draw.y >> 2;
}
