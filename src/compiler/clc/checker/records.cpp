// Structs, unions and enums.
#include <algorithm>

#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/ir/evaluate.hpp"
#include "support/rounding.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

/// The narrowest type from `first` on that holds all the values.
ir::Type type_that_holds(const std::vector<std::uint64_t>& values, ir::Type first) {
    for (const ir::Type type :
         {ir::Type::i8, ir::Type::u8, ir::Type::i16, ir::Type::u16, ir::Type::i32, ir::Type::u32}) {
        const auto fits = [type](std::uint64_t bits) { return ir::wrapped(type, bits) == bits; };
        if (type >= first && std::ranges::all_of(values, fits)) return type;
    }
    return ir::Type::i64;
}

void check_member(const Context& context, const Declarator& member) {
    if (member.is_function) context.fail_at(member.offset, "a member cannot be a function");
    if (!is_complete(member.type()))
        context.fail_at(member.offset, "a member cannot be ", in_quotes(member.type()),
                        ", whose size is not known");
    if (member.type().space != Space::private_memory)
        context.fail_at(member.offset, "a member is where its struct is, so it cannot be ",
                        to_string(member.type().space));
}

}  // namespace

/// Reads up to a definition's `{`, if there is one, and finds or declares the tag. `untagged` serves where
/// there is none.
Tag& Parser::tag_after(const Token& word, Attributes& stated, Tag& untagged) {
    attributes(stated);
    const Token* const name = cursor_.peek() == "{" ? nullptr : &identifier("a name or '{'");
    const bool defines = cursor_.peek() == "{";
    Tag* tag = nullptr;
    if (name != nullptr)
        tag =
            defines || cursor_.peek() == ";" ? tags_.find_in_this_scope(name->text) : tags_.find(name->text);
    const std::string_view text = name != nullptr ? std::string_view(name->text) : "{...}";
    if (tag == nullptr) {
        tag = name != nullptr ? &tags_.add(text, {}) : &untagged;
        *tag = {.keyword = word.text, .spelling = concat(word.text, ' ', text), .type = int_type()};
        if (word != "enum") {
            context_.count_node(word.offset);
            tag->record = &context_.unit().records.emplace_back(
                Record{.name = tag->spelling, .is_union = word == "union"});
            tag->type = {.kind = Type::Kind::record, .record = tag->record};
        }
    }
    if (word != tag->keyword)
        context_.fail_at(word.offset, "'", text, "' was declared as '", tag->spelling, "'");
    if (defines && tag->is_defined) context_.fail_at(word.offset, "'", tag->spelling, "' is already defined");
    tag->is_defined = tag->is_defined || defines;
    return *tag;
}

NamedType Parser::record_type(Specifiers& result) {
    const Level level = deeper();
    const Token& word = cursor_.take();
    Attributes stated;
    Tag untagged;
    const Tag& tag = tag_after(word, stated, untagged);
    if (cursor_.accept("{")) {
        std::vector<Declarator> members;
        while (!cursor_.accept("}")) member_declaration(members);
        if (members.empty()) context_.fail_at(word.offset, "a ", word.text, " needs at least one member");
        attributes(stated);
        lay_out(*tag.record, members, stated);
    }
    result.untagged = untagged.record;
    return {.type = tag.type, .spelling = tag.spelling};
}

void Parser::member_declaration(std::vector<Declarator>& members) {
    if (cursor_.accept(";")) return;
    const std::size_t offset = here();
    const Specifiers given = specifiers();
    if (given.storage != Keyword::none) context_.fail_at(offset, "a member has no storage class");
    if (cursor_.accept(";")) {
        if (given.untagged == nullptr) return;
        members.push_back({.offset = offset, .named = given.named, .attributes = given.attributes});
        return check_member(context_, members.back());
    }
    do {
        members.push_back(declarator(given));
        if (cursor_.peek() == ":") context_.fail_at(here(), "OpenCL C has no bit-fields");
        if (members.back().name == nullptr) cursor_.refuse("the name of a member");
        check_member(context_, members.back());
    } while (cursor_.accept(","));
    if (cursor_.peek() != "}") cursor_.expect(";");
}

void Parser::lay_out(Record& record, const std::vector<Declarator>& members, const Attributes& stated) {
    RecordFacts& facts = context_.facts(record);
    const auto enter = [&](const std::string& name, std::size_t offset) {
        if (!facts.members.emplace(name, record.members.size()).second)
            context_.fail_at(offset, "'", record.name, "' already has a member '", name, "'");
        context_.count_node(offset);
    };
    std::uint64_t end = 0;
    record.alignment = std::max<std::size_t>(stated.alignment, 1);
    for (const Declarator& member : members) {
        const bool is_packed = stated.is_packed || member.attributes.is_packed;
        const std::size_t alignment =
            std::max(is_packed ? 1 : alignment_of(member.type()), member.attributes.alignment);
        const std::uint64_t start = record.is_union ? 0 : round_up(end, alignment);
        end = std::max<std::uint64_t>(end, start + size_of(member.type()));
        record.alignment = std::max(record.alignment, alignment);
        record.depth = std::max(record.depth, depth_of(member.type()));
        context_.check_limit(member.offset, round_up(end, record.alignment), limits::buffer_bytes,
                             "bytes in one type");
        facts.is_device_only = facts.is_device_only || is_device_only(context_, member.type());

        if (member.name != nullptr) {
            enter(member.name->text, member.offset);
        } else {
            for (const auto& inner : context_.facts(*member.type().record).members)
                enter(inner.first, member.offset);
        }
        Type type = aligned_at_most(member.type(), alignment);
        if (alignment > alignment_of(type)) type.stated_alignment = alignment;
        record.members.push_back(
            {member.name != nullptr ? member.name->text : "", type, static_cast<std::size_t>(start)});
    }
    record.size = static_cast<std::size_t>(round_up(end, record.alignment));
    record.is_complete = true;
}

NamedType Parser::enum_type() {
    const Level level = deeper();
    Attributes stated;
    Tag untagged;
    Tag& tag = tag_after(cursor_.take(), stated, untagged);
    if (cursor_.accept("{")) {
        std::vector<std::uint64_t> values;
        do {
            const Token& name = identifier("the name of a constant");
            Attributes ignored;
            attributes(ignored);
            const std::uint64_t next = values.empty() ? 0 : values.back() + 1;
            values.push_back(cursor_.accept("=") ? integer_constant("the value of an enum")->number : next);
            declare(name, Enumerator{type_that_holds({values.back()}, ir::Type::i32), values.back()});
        } while (list_goes_on());
        attributes(stated);
        tag.type = numbers(type_that_holds(values, stated.is_packed ? ir::Type::i8 : ir::Type::i32));
    }
    return {.type = tag.type, .spelling = tag.spelling};
}

}  // namespace fragpu::compiler::clc::checker
