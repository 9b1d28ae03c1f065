// What a member knows in a pass of row_pass.glsl, for its `x` to read. `fold` and `slot` are constants
// wherever they are read, so a driver keeps the arrays in registers.

int fold;  // Which is being made.
int slot;  // Which of the member's texels of the row is being computed.

uvec4 row_values[folds];    // What the earlier folds gave for the row.
uvec4 kept[folds * slots];  // The texels that they joined.

#define combine(a, b) combine_for(a, b, uvec4(fold))
