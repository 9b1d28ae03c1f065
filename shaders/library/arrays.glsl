// What reads and results need: the edge modes, and bytes as colours. An extent here is at least 1.

static int clamped_index(int index, int extent) { return min(max(index, 0), extent - 1); }

static int clamped_index(uint index, int extent) { return int(min(index, uint(extent - 1))); }

// A negative index is mirrored first, so that one division of uints serves.
static int wrapped_index(int index, int extent) {
    int rest = int(unguarded_remainder(uint(index < 0 ? ~index : index), uint(extent)));
    return index < 0 ? extent - 1 - rest : rest;
}

static int wrapped_index(uint index, int extent) { return int(unguarded_remainder(index, uint(extent))); }

static float from_byte(uint byte) { return float(int(byte)) / 255.0; }

// A NaN gives 0.
static uint to_byte(float colour) {
    return isnan(colour) ? 0u : uint(driver_min(driver_max(colour, 0.0), 1.0) * 255.0 + 0.5);
}
