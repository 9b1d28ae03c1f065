// Assignments and control flow. Every loop ends.
#include <algorithm>
#include <array>

#include "clc/generated/author.hpp"

namespace fragpu::clc::generated {
namespace {

using Statement = std::optional<std::string>;

std::string block(Author& author, int depth) {
    const Nested nested(author);
    return concat("{\n", random_statements(author, author.from_to(1, 2), depth - 1), '}');
}

Statement assignment(Author& author, int /*depth*/) {
    std::optional<Place> place = random_place(author, true, 1);
    if (!place) return std::nullopt;
    Type& type = place->type;
    if (type.lanes > 1 && author.random.one_in(2)) {
        const std::size_t lanes = author.from_to(1, std::min<std::size_t>(type.lanes, 4));
        place->text += random_swizzle(author, type.lanes, lanes, false);
        type.lanes = lanes;
    }
    std::vector patterns = {"#0 = $T;\n", "#0 = $T;\n"};
    if (!type.is_floating()) patterns.push_back("#0 `^,^,|,&,>>`= $T;\n");
    if (!type.is_floating() && type.lanes == 1) patterns.push_back("#0 `=,^=` $O;\n");
    if (type.kind == Kind::unsigned_integer || type.is_promoted())
        patterns.insert(patterns.end(), {"#0 `+,-`= $T;\n", "`++,--`#0;\n"});
    if (type == uint_type) patterns.push_back("if ($B `&&,||` #0`++,--` % 2) h += 77;\n");
    return author.write(author.random.pick(patterns), type, 2, {place->text});
}

Statement digest(Author& author, int /*depth*/) {
    const Place value{author.new_name("v"), author.some_type()};
    return author.write("{\n@T #0 = $T;\n#1}\n", value.type, 3, {value.text, digest_of(author, value)});
}

Statement vector_access(Author& author, int /*depth*/) {
    const bool stores = author.random.one_in(2);
    const std::optional<Region> region = random_region(author, stores, 0);
    const std::size_t lanes = author.random.pick({2U, 3U, 4U, 8U});
    if (!region || region->element.lanes > 1 || region->count < lanes) return std::nullopt;
    const Place value{author.new_name("v"), region->element.with_lanes(lanes)};
    const std::string where = concat(random_index(author, region->count / lanes, 0), ", ", region->pointer());
    if (stores) return author.write("vstore#0($T, #1);\n", value.type, 1, {concat(lanes), where});
    return author.write("{\n@T #2 = vload#0(#1);\n#3}\n", value.type, 0,
                        {concat(lanes), where, value.text, digest_of(author, value)});
}

Statement call(Author& author, int /*depth*/) {
    if (author.functions_left <= 0) return std::nullopt;
    const char* pattern = author.random.pick({"h += #0;\n", "h += #0;\nif ($B) h ^= #0;\n"});
    return author.write(pattern, uint_type, 0, {random_call(author, uint_type, true)});
}

Statement atomic(Author& author, int /*depth*/) { return random_atomic(author); }

Statement jump(Author& author, int /*depth*/) {
    if (author.scope.jumps.empty()) return std::nullopt;
    return author.write("if ($B && $I % 2) #0\n", uint_type, 0, {author.random.pick(author.scope.jumps)});
}

Statement branch(Author& author, int depth) {
    if (depth <= 0) return std::nullopt;
    std::string text = author.write("if ($B) #0", uint_type, 1, {block(author, depth)});
    if (author.random.one_in(2)) append(text, " else ", block(author, depth));
    return text + '\n';
}

Statement selection(Author& author, int depth) {
    if (depth <= 0) return std::nullopt;
    std::string text = author.write("switch ($O % 4) {\n");
    const Nested nested(author);
    author.scope.jumps.emplace_back("break;");
    for (const char* label : {"case 1: case -1:", "default:", "case 0:", "case 3:"}) {
        if (!author.random.one_in(3))
            text += author.write("#0 #1`, break;, break;`\n", uint_type, 0, {label, block(author, 1)});
    }
    return text + "}\n";
}

Statement loop(Author& author, int depth) {
    if (depth <= 0 || author.scope.loops >= 2) return std::nullopt;
    const std::size_t most = author.scope.loops == 0 && author.random.one_in(10) ? 40 : author.from_to(1, 5);
    const std::string counter = author.new_name("k");
    const std::string end = author.random.one_in(2)
                                ? concat(most)
                                : author.write("(int)($I % #0)", uint_type, 0, {concat(most + 1)});
    const Nested nested(author);
    ++author.scope.loops;
    author.scope.counters.push_back({counter, most});
    author.scope.places.push_back({concat("((uint)", counter, ')'), uint_type});
    const bool is_by_goto = author.random.one_in(8);
    if (!is_by_goto) author.scope.jumps.insert(author.scope.jumps.end(), {"break;", "continue;"});
    const char* pattern =
        is_by_goto ? "{\nint #0 = 0;\nagain_#0: #2\nif (++#0 < #1) goto again_#0;\n}\n"
                   : author.random.pick({"for (`int,uint,size_t,long,uchar` #0 = 0; #0 < #1; ++#0) #2\n",
                                         "for (int #0 = 0; #0 < #1; #0 += `1,1,2`) #2\n",
                                         "for (`int,short,long` #0 = #1 - 1; #0 >= 0; #0--) #2\n",
                                         "{\nint #0 = #1;\nwhile (#0-- > 0) #2\n}\n",
                                         "{\nint #0 = 0;\ndo #2 while (++#0 < #1);\n}\n"});
    return author.write(pattern, uint_type, 0, {counter, end, block(author, depth)});
}

/// A loop that steps a pointer through a region.
Statement walk(Author& author, int depth) {
    if (depth <= 0 || author.scope.loops >= 2) return std::nullopt;
    const std::optional<Region> region = random_region(author, author.random.one_in(2), 0);
    if (!region) return std::nullopt;
    const std::string pointer = author.new_name("p");
    const Place element{concat("(*", pointer, ')'), region->element, region->is_writable};
    const Nested nested(author);
    ++author.scope.loops;
    author.scope.places.push_back(element);
    author.scope.jumps.insert(author.scope.jumps.end(), {"break;", "continue;"});
    return author.write(
        "{\n#0 #1 = #2;\nfor (#0 end = #1 + #3; #1 `<,!=` end; ++#1) {\n#4#5\n}\n}\n", uint_type, 0,
        {region->pointer_type(), pointer, region->pointer(), concat(std::min<std::size_t>(region->count, 6)),
         digest_of(author, element), block(author, depth)});
}

/// A block that a goto can leave, from however deep inside.
Statement escape(Author& author, int depth) {
    if (depth <= 0) return std::nullopt;
    const std::string label = author.new_name("past");
    const Nested nested(author);
    author.scope.jumps.insert(author.scope.jumps.end(), 2, concat("goto ", label, ';'));
    return author.write("if ($B && $B) goto #0;\n#1\n#0:;\n", uint_type, 0,
                        {label, block(author, depth + 1)});
}

std::string random_statement(Author& author, int depth) {
    constexpr std::array rules = {
        assignment,    assignment,    assignment, assignment, assignment, assignment, digest, digest, digest,
        vector_access, vector_access, call,       atomic,     atomic,     atomic,     jump,   jump,   branch,
        branch,        selection,     loop,       loop,       loop,       walk,       escape};
    return author.piece("", [&] {
        for (;;) {
            if (const Statement made = author.random.pick(rules)(author, depth)) return *made;
        }
    });
}

}  // namespace

std::string digest_of(Author& author, const Place& place) {
    std::string text;
    for (std::size_t lane = 0; lane < place.type.lanes; ++lane) {
        const std::string number =
            place.type.lanes == 1 ? place.text : concat(place.text, ".s", "0123456789abcdef"[lane]);
        const char* pattern = place.type.bytes == 8
                                  ? "h = h * 31 + (uint)(as_ulong(#0) * 4294967299ul >> 32);\n"
                              : place.type.is_floating() ? "h = rotate(h, 11u) + as_uint(#0);\n"
                                                         : "h = h * 31 + #0;\n";
        text += author.piece("", [&] { return author.write(pattern, uint_type, 0, {number}); });
    }
    return text;
}

std::string digests_since(Author& author, const Scope& before) {
    const Scope now = author.scope;
    std::string text;
    for (std::size_t at = before.places.size(); at < now.places.size(); ++at)
        text += digest_of(author, now.places[at]);
    for (std::size_t at = before.regions.size(); at < now.regions.size(); ++at)
        text += digest_of(author, random_element(author, now.regions[at], -1));
    return text;
}

std::string store_to(Author& author, const Place& place, bool is_update) {
    const std::string mixed = converted(
        author, {concat("((h ^ h >> 15) * ", 2 * author.random.below(1000) + 1, "u >> 3)"), uint_type},
        place.type);
    const char* pattern = place.type.is_floating() ? is_update ? "#0 = floor(#0 + #1) * (@E)0.5f;\n"
                                                               : "#0 = floor(#1 - $T) * (@E)0.5f;\n"
                          : is_update              ? "#0 ^= #1;\n"
                                                   : "#0 = #1 ^ $T;\n";
    return author.write(pattern, place.type, 1, {place.text, mixed});
}

std::string stores_to(Author& author, const Region& region, bool is_update) {
    const auto element = [&](const std::string& index) {
        const std::string sum = region.first.empty() ? index : concat(region.first, " + ", index);
        return Place{
            concat(region.base, '[', index == "0" && !region.first.empty() ? region.first : sum, ']'),
            region.element};
    };
    if (region.count > 4 || (region.count > 1 && author.random.one_in(3))) {
        const std::string store = store_to(author, element("k"), is_update);
        return concat("for (int k = 0; k < ", region.count, "; ++k) {\n", store,
                      author.random.one_in(2) ? "h = 5 * h + 1;\n}\n" : "}\n");
    }
    std::string text;
    for (std::size_t at = 0; at < region.count; ++at)
        text += store_to(author, element(concat(at)), is_update);
    return text;
}

std::string random_statements(Author& author, std::size_t count, int depth) {
    const Scope before = author.scope;
    std::string text;
    for (std::size_t done = 0; done < count; ++done) {
        if (author.random.one_in(depth > 1 ? 2 : 5)) text += random_declaration(author);
        text += random_statement(author, depth);
    }
    return text + digests_since(author, before);
}

}  // namespace fragpu::clc::generated
