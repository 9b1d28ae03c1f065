// Makes `folds` reductions of each row of `row_length` elements in turn, and then stores that row of
// `result` if there is a reader. A row is shared by `members_a_row` members, each with `slots` of its texels.
// With a reader, those are exactly the row.
//
// Neighbouring members take rows that are `rows_apart`. If their length is a power of two, those lie
// one above the other in a texture, where a GPU fetches and stores them together.
// A group's rows come in fours, whose results fill whole texels.

const int lanes = 1 << x_lane_bits;
const int pairs_at_once = group_size / members_a_row / 2;

shared uvec4 states[group_size];
shared uvec4 totals[folds * rows_a_group];

int row, local_row;  // Among all, and among the group's.
int place;           // Of the member among those of the row.
uvec4 neutral;       // Of the fold that is being made.
uvec4 joined[2 * slots];

int row_of(int pair, int side, int apart) { return pair + (pair & -apart) + side * apart; }

void go_to_row(int group, int pair, int side) {
    row = row_of(group * (rows_a_group / 2) + pair, side, rows_apart);
    local_row = row_of(pair, side, min(rows_apart, rows_a_group / 2));
}

int slot_texel() { return (row * row_length >> x_lane_bits) + place + slot * members_a_row; }

// The slot's texel with `neutral` in the lanes that are outside the row.
uvec4 within_row(uvec4 bits) {
    bool may_leave_row = is_ragged == 1 ? slot == 0 || slot >= slots - 2 : slot == slots - 1;
    if (!may_leave_row) return bits;
    int first = slot_texel() * lanes - row * row_length;
    ivec4 columns = first + is_ragged * (ivec4(0, 1, 2, 3) >> (2 - x_lane_bits));
    uvec4 mask = 0u - uvec4(lessThan(uvec4(columns), uvec4(row_length)));
    return (bits & mask) | (neutral & ~mask);
}

void take_slot(uvec4 bits) {
    kept[fold * slots + slot] = bits;
    joined[slot] = joined_lanes(within_row(bits));
}

// Joins the states of 1, 2 or 4 members of a row, which are `apart` places from each other.
uvec4 joined_states(int first, int count, int apart) {
    if (count == 1) return states[first];
    uvec4 two = combine(states[first], states[first + 2 * apart]);
    if (count == 2) return two;
    return combine(two, combine(states[first + 4 * apart], states[first + 6 * apart]));
}

void join_row(int member) {
    for (int at = 0; at < slots - 1; ++at) joined[slots + at] = combine(joined[2 * at], joined[2 * at + 1]);
    states[member] = joined[2 * slots - 2];
    barrier();
    int left = members_a_row;
    for (; left > 4; left /= 4) {
        if (place < left / 4) states[member] = joined_states(member, 4, left / 4);
        barrier();
    }
    row_values[fold] = finish_for(joined_states(member - 2 * place, left, 1), row_count, uvec4(fold));
    if (place == 0) totals[fold * rows_a_group + local_row] = row_values[fold];
    barrier();
}

uvec4 totals_from(int which) {
    int at = which * rows_a_group + local_row;
#if x_lane_bits == 0
    return totals[at];
#elif x_lane_bits == 1
    return texel_of(totals[at], totals[at + 1]);
#else
    return texel_of(totals[at], totals[at + 1], totals[at + 2], totals[at + 3]);
#endif
}

// Each fold has its own functions and uniforms, which only a macro can be given.
// clang-format off
#define fetch_and_take(at, x_texel) slot = at; take_slot(x_texel(slot_texel()))
#define fetch_and_store(at, x_texel) slot = at; result_store(slot_texel(), x_texel(slot_texel()))
#define make_fold(which, x_texel, its_neutral, store) fold = which; neutral = its_neutral; for_each_slot(fetch_and_take, x_texel); join_row(member)
#define store_totals(which, x_texel, its_neutral, store) store(row >> x_lane_bits, totals_from(which))
// clang-format on

void run(int group, int member) {
    place = (member >> 1) & (members_a_row - 1);
    for (int pair = 0; pair < not_unrolled(rows_a_group / 2); pair += pairs_at_once) {
        go_to_row(group, pair + (member >> 1) / members_a_row, member & 1);
        for_each_fold(make_fold);
#if has_reader
        for_each_slot(fetch_and_store, reader_texel);
#endif
    }
    go_to_row(group, member >> 1, member & 1);
    if (member >= rows_a_group || (row & (lanes - 1)) != 0) return;
    for_each_fold(store_totals);
}
