// Where the work-items of the direct plan report their faults. src/clc/direct/fault.cpp reads it.
layout(std430, binding = fragpu_record_binding) coherent buffer fragpu_record {
    uint fragpu_has_failed;  // It has 1 after a fault, and 2 after a cut loop.

    // The fault of the item that came first.
    uint fragpu_any_site, fragpu_any_offset, fragpu_any_item[3];

    // That of the lowest item, if it is among the first 2^24. An atomic has only one word, so each of these
    // has one byte of the site or the offset, below a rank that is greatest for that item.
    uint fragpu_site_bytes[4], fragpu_offset_bytes[4];
};

void fragpu_keep_byte(uint rank, uint at, uint site, uint offset) {
    atomicMax(fragpu_site_bytes[at], rank << 8 | (site >> (8u * at) & 255u));
    atomicMax(fragpu_offset_bytes[at], rank << 8 | (offset >> (8u * at) & 255u));
}

// It has no loop, which a driver with a loop budget could cut.
void fragpu_report(uint site, bool has_failed, uint offset) {
    if (!has_failed) return;
    uvec3 item = fragpu_item();
    if (fragpu_has_failed == 0u && atomicOr(fragpu_has_failed, 1u) == 0u) {
        fragpu_any_site = site;
        fragpu_any_offset = offset;
        fragpu_any_item[0] = item.x;
        fragpu_any_item[1] = item.y;
        fragpu_any_item[2] = item.z;
    }
    float roughly =
        (float(item.z) * float(fragpu_items.y) + float(item.y)) * float(fragpu_items.x) + float(item.x);
    uint rank = 0xFFFFFFu - ((item.z * fragpu_items.y + item.y) * fragpu_items.x + item.x);
    if (roughly > 16777000.0 || rank < fragpu_site_bytes[0] >> 8) return;
    fragpu_keep_byte(rank, 0u, site, offset);
    fragpu_keep_byte(rank, 1u, site, offset);
    fragpu_keep_byte(rank, 2u, site, offset);
    fragpu_keep_byte(rank, 3u, site, offset);
}
