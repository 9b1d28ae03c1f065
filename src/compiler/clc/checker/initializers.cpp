// Initial values, with C's designators and its rules for braces that are left out.
#include <algorithm>
#include <utility>

#include "compiler/clc/checker/conversions.hpp"
#include "compiler/clc/checker/operations.hpp"
#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/places.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

bool is_array_of_chars(const Type& type) {
    return type.is_array() && type.element->is_scalar() && is_integer(type.element->scalar) &&
           size_of(*type.element) == 1;
}

/// The text of a string literal that can fill this type, if it is one.
const std::string* string_for(const Operand& value, const Type& type) {
    if (!is_array_of_chars(type) || value->kind != Kind::variable) return nullptr;
    const std::optional<std::string>& text = value->variable->text;
    return text ? &*text : nullptr;
}

/// Whether the value is for all of this type, rather than for its first part.
bool fills(const Operand& value, const Type& type) {
    return type.is_array() ? string_for(value, type) != nullptr
                           : !type.is_record() || are_alike(value->type, type);
}

void settle_length(const Context& context, Type& array, std::size_t length, std::size_t offset) {
    if (array.length != 0) return;
    if (length == 0) context.fail_at(offset, "an array needs at least one element");
    array.length = array_of(context, offset, *array.element, length).length;
}

}  // namespace

/// The part of an aggregate that the next value in its braces is for.
class Parser::Subobjects {
public:
    explicit Subobjects(const Type& aggregate) : path_{{&aggregate, 0, 0}} {}

    /// What the part is an element or a member of.
    const Type& parent() const { return *path_.back().aggregate; }
    const Type& type() const { return parent().is_array() ? *parent().element : member().type; }

    /// In bytes from the start of the whole.
    std::uint64_t position() const {
        const Step& last = path_.back();
        return last.start +
               (parent().is_array() ? std::uint64_t{last.index} * size_of(type()) : member().offset);
    }

    std::size_t outermost_index() const { return path_[0].index; }
    bool is_past_the_end() const { return has_ended(path_.back()); }

    void restart() { path_.resize(1); }
    void select(std::size_t index) { path_.back().index = index; }

    /// Goes to the first part of this part.
    void enter() { path_.push_back({&type(), position(), 0}); }

    void advance() {
        for (;; path_.pop_back()) {
            Step& last = path_.back();
            const bool is_union = parent().is_record() && parent().record->is_union;
            last.index = is_union ? parent().record->members.size() : last.index + 1;
            if (!has_ended(last) || path_.size() == 1) return;
        }
    }

private:
    struct Step {
        const Type* aggregate;
        std::uint64_t start;
        std::size_t index;
    };

    static bool has_ended(const Step& step) {
        const Type& type = *step.aggregate;
        return type.is_array() ? type.length != 0 && step.index >= type.length
                               : step.index >= type.record->members.size();
    }

    const Record::Member& member() const { return parent().record->members[path_.back().index]; }

    std::vector<Step> path_;
};

/// Sets the length of an array that has none.
Operand Parser::initializer(Type& type) {
    const std::size_t offset = here();
    check_supported_value(offset, type);
    if (!cursor_.accept("{")) return initial_value(assignment(), type);
    const Level level = deeper();
    const bool is_string =
        is_array_of_chars(type) && cursor_.peek().text.starts_with('"') && cursor_.peek(1) != "[";
    return is_aggregate(type) && !is_string ? braced_aggregate(type, offset) : braced_value(type, offset);
}

Operand Parser::initial_value(Operand value, Type& type) {
    const std::size_t offset = value->offset;
    if (!type.is_array()) return implicitly(context_, std::move(value), type, "as an initial value");
    const std::string* const text = string_for(value, type);
    if (text == nullptr) context_.fail_at(offset, "the initial value of ", in_quotes(type), " needs braces");
    settle_length(context_, type, text->size() + 1, offset);
    const Type character = unqualified(*type.element);
    Operand result = zero_of(context_, type, offset);
    for (std::size_t at = 0; at < std::min(text->size(), type.length); ++at) {
        const std::uint64_t bits = ir::wrapped(character.scalar, static_cast<unsigned char>((*text)[at]));
        context_.adopt(result, context_.number(character, bits, offset));
        result->positions.push_back(at);
    }
    return result;
}

/// After the `{` around what needs none: a scalar, a pointer, a string or the parts of a vector.
Operand Parser::braced_value(Type& type, std::size_t offset) {
    if (cursor_.accept("}")) return zero_of(context_, type, offset);
    std::vector<Operand> parts;
    do {
        parts.push_back(type.is_vector() ? value_of(context_, assignment()) : initializer(type));
    } while (list_goes_on());
    if (!type.is_vector()) return std::move(parts[0]);
    // Compilers differ on whether it would go in the first component or in all, unless it is 0.
    if (parts.size() == 1 && parts[0]->type.is_scalar() && !(parts[0].is_number() && parts[0]->number == 0))
        context_.fail_at(offset, in_quotes(type), " has ", type.length, " components, but is given 1");
    return vector_literal(context_, type, std::move(parts), offset);
}

/// After the `{`. Values past the aggregate's end are dropped, as other compilers drop them.
Operand Parser::braced_aggregate(Type& type, std::size_t offset) {
    Operand result = zero_of(context_, type, offset);
    Subobjects place(type);
    std::size_t length = 0;
    for (bool goes_on = !cursor_.accept("}"); goes_on; goes_on = list_goes_on()) {
        designation(place);
        const bool is_braced = cursor_.peek() == "{";
        if (place.is_past_the_end()) {
            is_braced ? skip_brackets() : static_cast<void>(assignment());
            continue;
        }
        Type part = place.type();
        Operand value = is_braced ? initializer(part) : assignment();
        if (!is_braced) {
            for (; !fills(value, place.type()); place.enter()) check_supported(value->offset, place.type());
            part = place.type();
            value = initial_value(std::move(value), part);
        }
        context_.check_limit(value->offset, place.position() + size_of(part), limits::constant_bytes,
                             "bytes in an initial value");
        context_.adopt(result, std::move(value));
        result->positions.push_back(static_cast<std::size_t>(place.position()));
        length = std::max(length, place.outermost_index() + 1);
        place.advance();
    }
    if (type.is_array()) settle_length(context_, type, length, offset);
    result->type = unqualified(type);
    return result;
}

/// Reads any designators, such as `.corner[1].x =`, and goes to the part that they name.
void Parser::designation(Subobjects& place) {
    const auto designates = [this] { return cursor_.peek() == "." || cursor_.peek() == "["; };
    if (!designates()) return;
    place.restart();
    for (;; place.enter()) {
        const Token& mark = cursor_.take();
        if (mark == "[" && place.parent().is_array()) {
            const std::uint64_t index = count_constant("an index");
            cursor_.expect("]");
            if (index >= (place.parent().length != 0 ? place.parent().length : limits::buffer_bytes))
                context_.fail_at(mark.offset, "the index ", index, " is outside ", in_quotes(place.parent()));
            place.select(static_cast<std::size_t>(index));
        } else if (mark == "." && place.parent().is_record()) {
            const Token& name = identifier("the name of a member");
            for (;; place.enter()) {
                const Record& record = *place.parent().record;
                const std::size_t index = member_index(context_, record, name);
                place.select(index);
                if (!record.members[index].name.empty()) break;
            }
        } else {
            context_.fail_at(mark.offset, "'", mark.text, "' names no part of ", in_quotes(place.parent()));
        }
        if (!designates()) break;
    }
    cursor_.expect("=");
}

/// Reads what follows an item of a list in braces, which may end in a comma.
bool Parser::list_goes_on() {
    if (cursor_.accept(",")) return !cursor_.accept("}");
    cursor_.expect("}");
    return false;
}

}  // namespace fragpu::compiler::clc::checker
