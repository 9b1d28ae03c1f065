// Indices, pointers and the places that they name.
#include <algorithm>
#include <numeric>

#include "clc/generated/author.hpp"

namespace fragpu::clc::generated {
namespace {

std::size_t alignment_of(const Region& region) { return std::max(region.alignment, region.element.size()); }

/// The same bytes as other integers. Floats stay floats, so it cannot write over those.
Region cast(Author& author, const Region& region) {
    const Type element = author.some_integer();
    if (element.size() > std::min(alignment_of(region), region.bytes())) return region;
    Region view{region.space, "", element, region.bytes() / element.size(),
                region.is_writable && !region.element.is_floating()};
    view.base = concat("((", view.pointer_type(), ')', region.pointer(), ')');
    view.alignment = alignment_of(region);
    return view;
}

Region narrowed(Author& author, Region region, int depth) {
    const std::size_t spare = author.random.below(region.count);
    region.base = region.pointer();
    region.first = random_index(author, spare + 1, depth);
    region.count -= spare;
    region.alignment = 0;
    return region;
}

/// Either region, as a condition decides, if one pointer can point to both.
Region either(Author& author, const Region& one, const Region& other, int depth) {
    const bool have_floats = one.element.is_floating() || other.element.is_floating();
    if (one.base == other.base || one.space != other.space || (have_floats && one.element != other.element) ||
        one.element.size() > std::min(alignment_of(other), other.bytes()))
        return one;
    Region both{one.space, "", one.element, std::min(one.bytes(), other.bytes()) / one.element.size(),
                one.is_writable && other.is_writable};
    both.base = author.write("($B ? (#0)#1 : (#0)#2)", uint_type, depth,
                             {both.pointer_type(), one.pointer(), other.pointer()});
    return both;
}

template <class Things>
Things usable(Things things, bool must_be_writable) {
    std::erase_if(things, [&](const auto& thing) { return must_be_writable && !thing.is_writable; });
    return things;
}

}  // namespace

std::string random_index(Author& author, std::size_t count, int depth) {
    std::vector<Counter> counters = author.scope.counters;
    std::erase_if(counters, [count](const Counter& counter) { return counter.bound > count; });
    if (!counters.empty() && !author.random.one_in(3)) {
        const Counter counter = author.random.one_in(2) ? counters.back() : author.random.pick(counters);
        const std::size_t spare = author.random.below(count - counter.bound + 1);
        return author.write(author.random.pick({"#0", "#0", "(#0 + #1)", "(#2 - #0)"}), uint_type, 0,
                            {counter.text, concat(spare), concat(counter.bound - 1 + spare)});
    }
    if (count == 1 || depth < 0 || author.random.one_in(3)) return concat(author.random.below(count));
    return author.write(author.random.pick({"($I % #0)", "($I % #0)", "($I & #1)", "min($I, #1u)",
                                            "(long)($I % #0)", "clamp((int)$C, 0, #1)"}),
                        uint_type, depth - 1, {concat(count), concat(count - 1)});
}

Place random_element(Author& author, const Region& region, int depth) {
    const std::string index = random_index(author, region.count, depth);
    const std::string sum = region.first.empty() ? index
                            : index == "0"       ? region.first
                                                 : concat(region.first, " + ", index);
    const char* pattern = author.random.pick(
        {"#0[#1]", "#0[#1]", "#0[#1]", "#0[#1]", "(*(#2 + #3))", "#2[#3]", "(#2 + #4)[(int)#3 - #4]"});
    return {author.write(pattern, uint_type, 0,
                         {region.base, sum, region.pointer(), index, concat(region.count)}),
            region.element, region.is_writable};
}

std::optional<Region> random_region(Author& author, bool must_be_writable, int depth) {
    const std::vector<Region> regions = usable(author.scope.regions, must_be_writable);
    if (regions.empty()) return std::nullopt;
    const Region whole = author.random.pick(regions);
    Region region = whole;
    if (depth >= 0 && author.random.one_in(3))
        region = either(author, region, author.random.pick(regions), depth - 1);
    if (author.random.one_in(8)) region = narrowed(author, region, depth - 1);
    if (author.random.one_in(4)) region = cast(author, region);
    return must_be_writable && !region.is_writable ? whole : region;
}

std::optional<Place> random_place(Author& author, bool must_be_writable, int depth) {
    const std::vector<Place> places = usable(author.scope.places, must_be_writable);
    if (places.empty() || author.random.one_in(depth < 0 ? 6 : 2)) {
        if (const std::optional<Region> region = random_region(author, must_be_writable, depth))
            return random_element(author, *region, depth);
    }
    if (places.empty()) return std::nullopt;
    const std::size_t one = author.random.below(places.size());
    return places[std::max(one, author.random.below(places.size()))];  // Later ones are more local.
}

std::string random_swizzle(Author& author, std::size_t lanes, std::size_t wanted, bool can_repeat) {
    if (2 * wanted == lanes && author.random.one_in(2)) return author.write(".`lo,hi,even,odd`");
    const bool by_letter = lanes <= 4 && wanted <= 4 && author.random.one_in(2);
    std::string left = std::string(by_letter ? "xyzw" : "0123456789aBcDeF").substr(0, lanes);
    std::string text = by_letter ? "." : ".s";
    for (std::size_t lane = 0; lane < wanted; ++lane) {
        const std::size_t at = author.random.below(left.size());
        text += left[at];
        if (!can_repeat) left.erase(at, 1);
    }
    return text;
}

void add_members(Author& author, const Record& record, const std::string& whole, const std::string& space,
                 bool is_writable) {
    for (const Member& member : record.members) {
        const std::string text = whole + member.name;
        if (member.record) {
            add_members(author, *member.record, text + '.', space, is_writable);
        } else if (member.count > 0) {
            author.scope.regions.push_back({space, text, member.type, member.count, is_writable});
        } else {
            author.scope.places.push_back({text, member.type, is_writable});
        }
    }
}

}  // namespace fragpu::clc::generated
