// A pass of the FFT in compute groups. A group takes a *tile* of `width` butterflies, and each is a small FFT
// of its own, in stages. The members hold all its points, and pass them on through shared memory between
// stages.
//
// At the start of each stage, and after the last, a member holds points of a butterfly that are `spacing`
// apart.

const int radix = 1 << radix_bits, spacing = radix / held_count, width = 2 * group_size / spacing;

// The first stage takes the bits that are left over.
const int later_stages = (radix_bits - 1) / held_bits, first_bits = radix_bits - later_stages * held_bits;

vec4 held[held_count];

// Where held[0] is in the tile.
struct Place {
    int point;
    int butterfly;
};

// A texel has neighbouring points of a long row, and otherwise points of neighbouring butterflies. The host
// puts the bits of a member's number in an `order` that suits the texture.
Place place_of(int member, uint order, bool is_row) {
    int at = 0;
    for (int bit = 0; (1 << bit) < group_size; ++bit)
        at |= ((member >> bit) & 1) << ((order >> (4 * bit)) & 15u);
    at *= 2;
    if (is_row) return Place(at & (spacing - 1), at / spacing);
    return Place(at / width, at & (width - 1));
}

// Its number in the pass. The host has two runs of bits change places, so that a tile takes in several rows.
int butterfly_at(int group, Place place) {
    int number = group * width + place.butterfly;
    int differences = ((number >> swap.x) ^ (number >> swap.y)) & int(swap.z);
    return number ^ (differences << swap.x) ^ (differences << swap.y);
}

// Makes the stage that follows those of `done_bits`.
void split_and_twiddle(int butterfly, Place place, int bits, int done_bits) {
    split(held, bits);
    if (is_last_pass != 0 && done_bits + bits == radix_bits) return;
    uvec2 phases = phases_of(is_last_pass != 0 ? 0 : steps_in(place_in_step(butterfly, across), stride));
    if (done_bits > 0) phases.y = phases.x;
    uint own_phase = uint(place.point >> done_bits) << (32 - radix_bits + done_bits);
    Powers powers = powers_of((phases << done_bits) + own_phase);
    for_each_held(held[at] = twiddled(held[at], at & ((1 << bits) - 1), powers));
}

#if radix_bits > held_bits
// One point of each texel, in the 32 KiB that Step::has_groups promises.
shared vec2 points[group_size * held_count];

// Neighbours in any one digit of 4 bits lie in different banks. Slots combine by XOR as places do.
int slot_of(int point, int butterfly) {
    int at = (starts_rows != 0 ? butterfly * radix + point : point * width + butterfly) >> 1;
    return at ^ ((at >> 4) & 15) ^ (at >> 8);
}

// Passes on the results of a stage of so many `bits`, which followed those of `done_bits`.
void exchange(Place from, Place to, int bits, int done_bits) {
    int result = from.point & ((1 << done_bits) - 1);
    int source = slot_of(((from.point - result) << bits) + result, from.butterfly);
    int target = slot_of(to.point, to.butterfly);
    int second = reads_rows != 0 ? slot_of(1 << bits, 0) : slot_of(0, 1);  // Of the points that were zipped.
    bool is_zipped = starts_rows != 0 && done_bits == 0;
    for (int turn = 0; turn < (is_narrow != 0 ? not_unrolled(2) : 2); ++turn) {
        if (is_narrow != 0 || turn > 0 || done_bits > 0) barrier();
        for (int at = 0; at < held_count; ++at) {
            int q = at & ((1 << bits) - 1), slot = slot_of((at - q) * spacing + (q << done_bits), 0);
            points[source ^ slot ^ choose(is_zipped && (at & 1) != 0, second, 0)] = held[at].xy;
        }
        barrier();
        for (int at = 0; at < held_count; ++at)
            held[at] = vec4(held[at].zw, points[target ^ slot_of(at * spacing, 0)]);
    }
}

void later_stage(int stage, int butterfly, Place from, Place to) {
    int done_bits = first_bits + stage * held_bits;
    if (stage > 0) from = to;
    exchange(from, to, choose(stage == 0, first_bits, held_bits), max(done_bits - held_bits, 0));
    split_and_twiddle(butterfly, to, held_bits, done_bits);
}
#endif

vec4 fetched(int texel) { return as_fetched(uintBitsToFloat(x_texel(texel))); }

// A member holds the whole of two short rows, side by side.
const bool has_short_rows = starts_rows != 0 && later_stages == 0;

void run(int group, int member) {
    Place from = place_of(member, read_order.x, reads_rows != 0);
    int butterfly = butterfly_at(group, from), apart = int(across.x);
    int first = (first_point_of(butterfly, across) + from.point * apart) >> 1;
    for (int at = 0; at < held_count; ++at) {
        if (has_short_rows) {
            held[at] = zipped(fetched(first + at / 2), fetched(first + (radix + at) / 2), at);
        } else {
            held[at] = fetched(first + at * (spacing * apart >> 1));
        }
    }
    split_and_twiddle(butterfly, from, first_bits, 0);
    if (starts_rows != 0) zip(held);

    Place to = place_of(member, write_order.x, starts_rows != 0);
    butterfly = butterfly_at(group, to);
#if radix_bits > held_bits && is_narrow
    for (int stage = 0; stage < not_unrolled(later_stages); ++stage) later_stage(stage, butterfly, from, to);
#elif radix_bits > held_bits
    later_stage(0, butterfly, from, to);
    if (later_stages > 1) later_stage(1, butterfly, from, to);
    if (later_stages > 2) later_stage(2, butterfly, from, to);
#endif

    if (butterfly >= x_size() >> radix_bits) return;
    apart = int(stride.x);
    first = (first_point_of(butterfly, stride) + to.point * apart) >> 1;
    for (int at = 0; at < held_count; ++at) {
        int offset = choose(has_short_rows, ((at & 1) * radix + at) / 2, at * (spacing * apart >> 1));
        result_store(first + offset, as_stored(held[at]));
    }
}
