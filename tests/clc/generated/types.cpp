#include "clc/generated/types.hpp"

#include <algorithm>

#include "support/rounding.hpp"
#include "support/text.hpp"

namespace fragpu::clc::generated {
namespace {

std::size_t alignment_of(const Member& member) {
    return member.record ? member.record->alignment() : member.type.size();
}

std::size_t size_of(const Member& member) {
    return member.record ? member.record->size()
                         : member.type.size() * std::max<std::size_t>(member.count, 1);
}

}  // namespace

std::string Type::name() const {
    const char* whole = bytes == 1 ? "char" : bytes == 2 ? "short" : bytes == 4 ? "int" : "long";
    const char* real = bytes == 4 ? "float" : "double";
    return concat(kind == Kind::unsigned_integer ? "u" : "", is_floating() ? real : whole,
                  lanes > 1 ? concat(lanes) : "");
}

std::string Record::definition() const {
    std::string text = is_union ? "typedef union {" : "typedef struct {";
    for (const Member& member : members) {
        append(text, ' ', member.record ? member.record->name : member.type.name(), ' ', member.name,
               member.count > 0 ? concat('[', member.count, "];") : ";");
    }
    return concat(text, " } ", name, ";\n");
}

std::size_t Record::size() const {
    std::size_t end = 0;
    for (const Member& member : members)
        end = (is_union ? 0 : round_up(end, alignment_of(member))) + size_of(member);
    return round_up(end, alignment());
}

std::size_t Record::alignment() const {
    std::size_t most = 1;
    for (const Member& member : members) most = std::max(most, alignment_of(member));
    return most;
}

}  // namespace fragpu::clc::generated
