// Variables, arrays, structs, unions, pointers and functions.
#include <algorithm>

#include "clc/generated/author.hpp"

namespace fragpu::clc::generated {
namespace {

/// It may leave out the last elements, which are then zeros.
std::string array_initializer(Author& author, const Type& type, std::size_t count) {
    std::vector<std::string> terms(author.from_to(1, count));
    for (std::string& term : terms) term = random_term(author, type, 0);
    return concat('{', join(terms), '}');
}

std::string record_initializer(Author& author, const Record& record) {
    std::vector<std::string> parts;
    for (const Member& member : record.members) {
        parts.push_back(member.record      ? record_initializer(author, *member.record)
                        : member.count > 0 ? array_initializer(author, member.type, member.count)
                                           : random_term(author, member.type, 0));
        if (record.is_union) break;
    }
    return concat('{', join(parts), '}');
}

std::string new_variable(Author& author, const std::string& name) {
    const Type type = author.some_type();
    std::string text = author.write("@T #0 = $T;\n", type, 2, {name});
    author.scope.places.push_back({name, type, true});
    if (type.lanes != 3 && author.random.one_in(5))
        author.scope.regions.push_back({"private", concat("(&", name, ')'), type, 1, true});
    return text;
}

std::string new_array(Author& author, const std::string& name) {
    const Type type = author.some_integer();
    const std::size_t count = author.from_to(2, type.lanes > 1 ? 3 : 7);
    std::string text =
        concat(type.name(), ' ', name, '[', count, "] = ", array_initializer(author, type, count), ";\n");
    author.scope.regions.push_back({"private", name, type, count, true});
    return text;
}

/// From an initializer or from memory, or a pointer to that memory.
std::string new_record(Author& author, const std::string& name) {
    if (author.records.empty()) return new_variable(author, name);
    const Record& record = *author.random.pick(author.records);
    const std::optional<Region> from = random_region(author, false, 0);
    if (!from || from->alignment < record.alignment() || from->bytes() < record.size()) {
        std::string text = concat(record.name, ' ', name, " = ", record_initializer(author, record), ";\n");
        add_members(author, record, name + '.', "private", true);
        return text;
    }
    const std::string type = concat(from->space, " const ", record.name, '*');
    const std::string pointer = concat('(', type, ')', from->pointer(), " + ",
                                       random_index(author, from->bytes() / record.size(), 1));
    if (author.random.one_in(2)) {
        add_members(author, record, name + "->", from->space, false);
        return concat(type, ' ', name, " = ", pointer, ";\n");
    }
    add_members(author, record, name + '.', "private", true);
    return concat(record.name, ' ', name, " = *(", pointer, ");\n");
}

/// On its own, or as one of two in an array.
std::string new_pointer(Author& author, const std::string& name) {
    const std::optional<Region> region = random_region(author, author.random.one_in(2), 1);
    if (!region) return new_array(author, name);
    Region named = *region;
    named.base = name;
    named.first.clear();
    const char* pattern = "#0 #1 = #2;\n";
    if (region->count > 1 && author.random.one_in(4)) {
        pattern = "#0 #1[2] = {#2, #2 + 1};\n";
        named.base += "[h & 1]";
        named.alignment = 0;
        --named.count;
    } else if (author.random.one_in(3)) {
        author.scope.places.push_back(
            {author.write("((uint)(#0 + #1 `-,>,==` #2))", uint_type, 0,
                          {name, concat(author.random.below(region->count + 1)), name}),
             uint_type});
    }
    author.scope.regions.push_back(named);
    return author.write(pattern, uint_type, 0, {region->pointer_type(), name, region->pointer()});
}

}  // namespace

std::shared_ptr<const Record> random_record(Author& author) {
    Record record{author.new_name(author.prefix + "_record"), author.random.one_in(3)};
    const std::size_t union_bytes = author.random.pick({4U, 8U, 8U});
    for (std::size_t left = author.from_to(2, 4); left > 0; --left) {
        Member member{author.new_name("m"), author.some_integer()};
        if (record.is_union) {
            if (member.type.size() > union_bytes) member.type = uint_type;
            if (member.type.size() < union_bytes) member.count = union_bytes / member.type.size();
        } else if (!author.records.empty() && author.random.one_in(4)) {
            member.record = author.records.front();
        } else if (member.type.lanes == 1 && author.random.one_in(3)) {
            member.count = author.from_to(1, 3);
        }
        record.members.push_back(member);
    }
    author.preamble += author.declare(record.name, record.definition());
    return std::make_shared<const Record>(record);
}

std::string random_declaration(Author& author) {
    const std::string name = author.new_name("v");
    const auto make = author.random.pick({new_variable, new_variable, new_array, new_record, new_pointer});
    return author.declare(name, make(author, name));
}

std::string random_call(Author& author, const Type& type, bool can_write) {
    --author.functions_left;
    const std::string name = author.new_name(author.prefix + "_function");
    const Place value{author.new_name("v"), author.some_type(), true};
    std::string parameters = concat("uint h, ", value.type.name(), ' ', value.text);
    std::string arguments = author.write("$I, $T", value.type, 0);
    Scope inside{.places = {{"h", uint_type}, value}, .loops = author.scope.loops};

    if (std::optional<Region> region = random_region(author, can_write, 0)) {
        const std::string pointer = author.new_name("v");
        region->is_writable = can_write;
        append(parameters, ", ", region->pointer_type(), ' ', pointer);
        append(arguments, ", ", region->pointer());
        inside.regions.push_back({region->space, pointer, region->element, region->count, can_write});
    }

    const Nested nested(author);
    author.scope = inside;
    if (!author.records.empty() && author.random.one_in(3)) {
        const Record& record = *author.random.pick(author.records);
        const std::string copy = author.new_name("v");
        append(parameters, ", ", record.name, ' ', copy);
        author.scope = {};
        append(arguments, ", (", record.name, ')', record_initializer(author, record));
        author.scope = inside;
        add_members(author, record, copy + '.', "private", true);
    }
    author.scope.jumps = {author.write("return $T;", type, 0)};
    const std::string body = random_statements(author, author.from_to(1, 2), 1);
    const std::string result = converted(author, {"(h ^ h >> 13)", uint_type}, type);
    const std::string text = author.write("`,static ,static inline `@T #0(#1) {\n#2return $B ? $T : #3;\n}\n",
                                          type, 1, {name, parameters, body, result});
    author.preamble += author.declare(name, text);
    return concat(name, '(', arguments, ')');
}

}  // namespace fragpu::clc::generated
