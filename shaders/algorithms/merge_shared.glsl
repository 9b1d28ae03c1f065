// Merges within a group's shared memory. A tile has 512 quads, and each member holds eight items.

const int tile_quads = 2 * group_size;
// Ranges that start and end inside quads take two more, and a merge looks a little past the end.
const int slots = (4 * tile_quads + 32) * 33 / 32;

shared uint shared_low[slots];
shared uint shared_high[is_wide != 0 ? slots : 1];
shared uint shared_value[has_values != 0 ? slots : 1];
uvec3 held[8];

// A gap after every 32 keeps members, whose items are eight apart, on different banks.
int slot_of(int at) { return at + (at >> 5); }

void share(int at, uvec3 item) {
    shared_low[slot_of(at)] = item.x;
    if (is_wide != 0) shared_high[slot_of(at)] = item.y;
    if (has_values != 0) shared_value[slot_of(at)] = item.z;
}

uvec3 shared_key(int at) {
    return uvec3(shared_low[slot_of(at)], is_wide != 0 ? shared_high[slot_of(at)] : 0u, 0u);
}

uint shared_value_at(int at) { return has_values != 0 ? shared_value[slot_of(at)] : 0u; }

uvec3 shared_item(int at) { return uvec3(shared_key(at).xy, shared_value_at(at)); }

// Holds the eight items that follow the first `done` of the merge of two ranges.
void merge_into_held(int a, int a_end, int b, int b_end, int done) {
    int least = max(done - (b_end - b), 0), most = min(done, a_end - a);
    while (least < most) {
        int middle = (least + most) >> 1;
        bool is_given = is_in_order(shared_key(a + middle), shared_key(b + done - 1 - middle));
        least = is_given ? middle + 1 : least;
        most = is_given ? most : middle;
    }
    a += least;
    b += done - least;

    uvec3 of_a = shared_key(a), of_b = shared_key(b);
    for (int place = 0; place < 8; ++place) {
        bool takes_a = b >= b_end || (a < a_end && is_in_order(of_a, of_b));
        int from = takes_a ? a++ : b++;
        held[place] = uvec3(takes_a ? of_a.xy : of_b.xy, shared_value_at(from));
        uvec3 next = shared_key(from + 1);
        of_a = takes_a ? next : of_a;
        of_b = takes_a ? of_b : next;
    }
}

void share_held(int member) {
    barrier();
    for (int place = 0; place < 8; ++place) share(8 * member + place, held[place]);
    barrier();
}

// Neighbouring members store neighbouring quads, which is faster than each storing what it held.
void store_shared(int group, int member) {
    for (int turn = 0; turn < 2; ++turn) {
        int quad = member + turn * group_size;
        store_items(group * tile_quads + quad, shared_item(4 * quad), shared_item(4 * quad + 1),
                    shared_item(4 * quad + 2), shared_item(4 * quad + 3));
    }
}
