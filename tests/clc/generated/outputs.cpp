#include "clc/generated/outputs.hpp"

#include <numeric>

namespace fragpu::clc::generated {

Outputs::Outputs(Author& author, Sample& sample, const Points& points, bool is_plain)
    : author_(author), sample_(sample), points_(points), is_plain_(is_plain) {
    add_buffer("a", random_.one_in(5));
    if (random_.one_in(3)) add_buffer("b", false);
    if (!author.records.empty() && random_.one_in(5)) add_records();
    for (Region part : parts_) {
        part.is_writable = !is_plain;
        if (!is_plain || random_.one_in(2)) author.scope.regions.insert(author.scope.regions.end(), 2, part);
    }
    if (!is_plain) author.scope.places.insert(author.scope.places.end(), members_.begin(), members_.end());
}

void Outputs::store() {
    for (const Region& part : parts_) {
        sample_.body += author_.piece("", [&] {
            const std::string stores = stores_to(author_, part, !is_plain_ || random_.one_in(3));
            return random_.one_in(5) ? author_.write("if ($B) {\n#0}\n", uint_type, 0, {stores}) : stores;
        });
    }
    for (const Place& member : members_)
        sample_.body += author_.piece("", [&] { return store_to(author_, member, !is_plain_); });
    if (random_.one_in(12)) store_from_one_point();
}

void Outputs::add_buffer(const std::string& name, bool has_alias) {
    const Layout layout(author_, points_.axes, is_plain_ || sample_.grid.is_large());
    Region part{"global", name, author_.some_element(), layout.width, true, "at_" + name};
    part.alignment = part.element.size() * std::gcd(std::gcd(layout.base, layout.stride), std::size_t{8});
    append(sample_.body, "const ", points_.index_type, ' ', part.first, " = ",
           layout.index(author_, points_.axes), ";\n");
    parts_.push_back(part);

    const char* qualifier = !has_alias && random_.one_in(4) ? " restrict" : "";
    const std::size_t spare = random_.pick({0U, 0U, 1U, 5U, 300U});
    const std::size_t count = layout.elements() + spare;
    const std::size_t shift = has_alias && random_.one_in(3) ? count : 0;
    sample_.add_buffer(part.pointer_type() + qualifier, name, part.element, shift + count);

    // No work-item writes before the base, or in the gaps.
    if (layout.base > 0) author_.scope.regions.push_back({"global", name, part.element, layout.base});
    if (layout.stride > layout.width && spare > 0)
        author_.scope.places.push_back(
            {concat(name, '[', part.first, " + ", layout.width, ']'), part.element});
    if (has_alias) add_alias(part, shift);
    if (points_.stride && random_.one_in(4)) reach_into_another_turn(part, layout);
}

/// A second name for a buffer, to read or write the same elements or those `shift` further on.
void Outputs::add_alias(Region part, std::size_t shift) {
    part.base = "alias";
    part.is_writable = random_.one_in(2);
    if (shift > 0) append(part.first, " + ", shift);
    part.alignment = 0;
    sample_.pointers.push_back({part.pointer_type(), part.base, sample_.buffers.size() - 1});
    (part.is_writable ? parts_ : author_.scope.regions).push_back(part);
    sample_.body += digest_of(author_, random_element(author_, part, -1));
}

/// The turn before this one, or the next, is the same work-item's. So there is no race, but there is an
/// order.
void Outputs::reach_into_another_turn(Region part, const Layout& layout) {
    const GridStride& stride = *points_.stride;
    Axes other = points_.axes;
    Axis& along = other[stride.axis];
    const bool is_earlier = random_.one_in(2);
    const std::string exists = is_earlier
                                   ? concat(along.index, " >= ", stride.items)
                                   : concat(along.index, " + ", stride.items, " < ", along.extent_text);
    along.index = concat('(', along.index, is_earlier ? " - " : " + ", stride.text, ')');
    part.first = layout.index(author_, other);
    sample_.body += author_.piece("", [&] {
        const Place element = random_element(author_, part, -1);
        return concat("if (", exists, ") {\n",
                      random_.one_in(2) ? digest_of(author_, element) : store_to(author_, element, true),
                      "}\n");
    });
}

/// A buffer of structs. Their padding is never stored.
void Outputs::add_records() {
    const Record& record = *author_.records.back();
    sample_.add_buffer(concat("global ", record.name, '*'), "records", uint_type.with_bytes(1),
                       points_.count * record.size());
    const Nested nested(author_);
    author_.scope = {};
    add_members(author_, record, "records[at].", "global", true);
    parts_.insert(parts_.end(), author_.scope.regions.begin(), author_.scope.regions.end());
    members_ = author_.scope.places;
}

/// The index is the same for all, so only the guard makes it one-to-one.
void Outputs::store_from_one_point() {
    const Region summary{"global", "summary", author_.some_element(), author_.from_to(1, 3), true};
    sample_.add_buffer(summary.pointer_type(), summary.base, summary.element, summary.count);
    sample_.body += author_.piece("", [&] {
        return author_.write("if (at == #0) {\n#1}\n", uint_type, 0,
                             {concat(random_.below(points_.count)), stores_to(author_, summary, true)});
    });
}

}  // namespace fragpu::clc::generated
