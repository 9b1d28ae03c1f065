// A double is stored as its two halves. These have our prefix so that no name of a user's hides them.

double fragpu_to_double(uvec2 halves) { return packDouble2x32(halves); }
uvec2 fragpu_from_double(double value) { return unpackDouble2x32(value); }
