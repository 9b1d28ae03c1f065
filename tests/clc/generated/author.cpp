#include "clc/generated/author.hpp"

#include <algorithm>

namespace fragpu::clc::generated {
namespace {

Type type_for(Author& author, char letter, const Type& type) {
    switch (letter) {
        case 'S': return type.with_kind(Kind::signed_integer);
        case 'U': return type.with_kind(Kind::unsigned_integer);
        case 'R': return type.with_kind(Kind::floating);
        case 'O': return author.some_integer().with_lanes(type.lanes);
        case 'F':
            return {Kind::floating, author.has_doubles && author.random.one_in(2) ? 8U : 4U, type.lanes};
        case 'C': return {Kind::signed_integer, 1, type.lanes};
        case 'E': return type.with_lanes(1);
        case 'H': return type.with_lanes(type.lanes / 2);
        case 'N': return type.with_bytes(type.bytes / 2);
        case 'M': return {Kind::unsigned_integer, type.bytes / 2, type.lanes};
        case 'I': return uint_type;
        default: return type;
    }
}

std::string_view one_of(Random& random, std::string_view choices) {
    const auto commas = static_cast<std::size_t>(std::count(choices.begin(), choices.end(), ','));
    for (std::size_t left = random.below(commas + 1); left > 0; --left)
        choices.remove_prefix(choices.find(',') + 1);
    return choices.substr(0, choices.find(','));
}

}  // namespace

Type Author::some_integer() {
    return {random.pick({Kind::signed_integer, Kind::unsigned_integer}), random.pick({1U, 2U, 4U, 4U, 8U}),
            random.pick({1U, 1U, 1U, 1U, 2U, 4U})};
}

Type Author::some_element() {
    const Type type = random.one_in(3) ? random.pick({uint_type, Type{Kind::floating}}) : some_type();
    return type.lanes == 3 || type.lanes > 4 ? type.with_lanes(1) : type;
}

std::string Author::declare(const std::string& name, const std::string& text) {
    declarations.emplace_back(name, text);
    return text;
}

std::string Author::write(std::string_view pattern, const Type& type, int depth,
                          std::initializer_list<std::string> parts) {
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char mark = pattern[at];
        if (mark == '#') {
            text += parts.begin()[pattern[++at] - '0'];
        } else if (mark == '@') {
            text += type_for(*this, pattern[++at], type).name();
        } else if (mark == '$') {
            const char letter = pattern[++at];
            text += letter == 'B' ? random_condition(*this, depth)
                                  : random_term(*this, type_for(*this, letter, type), depth);
        } else if (mark == '`') {
            const std::size_t end = pattern.find('`', at + 1);
            text += one_of(random, pattern.substr(at + 1, end - at - 1));
            at = end;
        } else {
            text += mark;
        }
    }
    return text;
}

}  // namespace fragpu::clc::generated
