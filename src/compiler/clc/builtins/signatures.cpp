// A call's type T is worked out from its arguments, and every parameter follows from that. Where Clang would
// find two overloads equally good, as for `min(size, 4)` or `sqrt(2)`, C's conversions choose between them.
#include "compiler/clc/builtins/signatures.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/clc/builtins/families.hpp"

namespace fragpu::compiler::clc {
namespace {

bool is_whole_number(const Type& type) { return type.is_scalar() && !is_real(type.scalar); }

/// Whether an argument in that place has a lane for each of T's.
bool is_lanewise(Form form) {
    return form == Form::same || form == Form::ints || form == Form::without_sign || form == Form::mask ||
           form == Form::reinterpreted;
}

class Resolver {
public:
    Resolver(const Family& family, const Spelling& name, std::span<const Type> arguments)
        : family_(family), name_(name), arguments_(arguments) {}

    std::optional<Builtin> resolve() {
        const std::vector<Form>& forms = family_.parameters;
        const bool takes_more = !forms.empty() && forms.back() == Form::format;
        if (takes_more ? arguments_.size() < forms.size() : arguments_.size() != forms.size())
            return std::nullopt;
        generic_ = numbers(generic_scalar(), generic_lanes());
        if (!allows(generic_.scalar) || generic_.length < family_.types.least_lanes ||
            generic_.length > family_.types.most_lanes || !copies_between_spaces())
            return std::nullopt;

        Builtin found{.result = type_of(family_.result)};
        for (std::size_t at = 0; at < arguments_.size(); ++at) {
            std::optional<Type> type =
                at < forms.size() ? parameter(forms[at], arguments_[at]) : promoted(arguments_[at]);
            if (!type) return std::nullopt;
            found.parameters.push_back(std::move(*type));
        }
        if (family_.code == code::atomic && size_of(generic_) == 8)
            found.refusal = "64-bit atomics are not supported";
        return found;
    }

private:
    bool allows(ir::Type scalar) const {
        return scalar >= family_.types.first && scalar <= family_.types.last;
    }

    /// What a pointer argument says that T, or its scalar, is.
    const Type* pointed_at() const {
        for (std::size_t at = 0; at < family_.parameters.size(); ++at) {
            const Form form = family_.parameters[at];
            const bool tells = form == Form::to_same || form == Form::to_lane || form == Form::to_shared;
            if (tells && arguments_[at].is_pointer() && arguments_[at].element->is_numbers())
                return arguments_[at].element.get();
        }
        return nullptr;
    }

    std::size_t generic_lanes() const {
        if (name_.lanes != 0 && family_.parameters[0] != Form::reinterpreted) return name_.lanes;
        if (const Type* target = pointed_at()) return target->length;
        for (std::size_t at = 0; at < family_.parameters.size(); ++at) {
            if (is_lanewise(family_.parameters[at]) && arguments_[at].is_vector())
                return arguments_[at].length;
        }
        return 1;
    }

    ir::Type generic_scalar() const {
        if (const Type* target = pointed_at()) return target->scalar;
        std::vector<ir::Type> given;
        for (std::size_t at = 0; at < family_.parameters.size(); ++at) {
            const Form form = family_.parameters[at];
            if ((form != Form::same && form != Form::reinterpreted) || !arguments_[at].is_numbers()) continue;
            if (arguments_[at].is_vector()) return arguments_[at].scalar;
            given.push_back(arguments_[at].scalar);
        }
        if (given.empty()) return family_.types.first;
        const ir::Type common = common_scalar(given);
        return family_.follows_first && common != given[0] ? ir::Type::none : common;
    }

    /// The types are in the order of C's conversions, which pass through int unless all are the same.
    ir::Type common_scalar(const std::vector<ir::Type>& given) const {
        const ir::Type widest = std::ranges::max(given);
        const bool are_same = std::ranges::all_of(given, [widest](ir::Type each) { return each == widest; });
        if (are_same && allows(widest)) return widest;
        const ir::Type common = std::max(widest, ir::Type::i32);
        if (allows(common)) return common;
        if (is_real(family_.types.first)) return ir::Type::f32;
        const auto allowed = std::ranges::find_if(given, [this](ir::Type each) { return allows(each); });
        return allowed == given.end() || is_real(common) ? ir::Type::none : *allowed;
    }

    bool copies_between_spaces() const {
        return family_.code != code::copy_in_group || !arguments_[0].is_pointer() ||
               !arguments_[1].is_pointer() || arguments_[0].element->space != arguments_[1].element->space;
    }

    /// Of a form that T alone settles.
    Type type_of(Form form) const {
        const std::size_t lanes = generic_.length;
        const std::size_t bytes = size_of(generic_.scalar);
        switch (form) {
            case Form::lane:
            case Form::to_lane: return numbers(generic_.scalar);
            case Form::ints:
            case Form::to_ints: return numbers(ir::Type::i32, lanes);
            case Form::without_sign: return numbers(integer_type(bytes, false), lanes);
            case Form::doubled: return numbers(integer_type(2 * bytes, is_signed(generic_.scalar)), lanes);
            case Form::reals: return numbers(bytes == 4 ? ir::Type::f32 : ir::Type::f64, lanes);
            case Form::truth: return numbers(lanes == 1 ? ir::Type::i32 : integer_type(bytes, true), lanes);
            case Form::reordered: return numbers(generic_.scalar, arguments_.back().length);
            case Form::named: return numbers(name_.scalar, name_.lanes);
            case Form::plain_int: return numbers(ir::Type::i32);
            case Form::plain_uint: return numbers(ir::Type::u32);
            case Form::event:
            case Form::to_event: return {.kind = Type::Kind::event};
            case Form::nothing: return {};
            default: return generic_;
        }
    }

    std::optional<Type> parameter(Form form, const Type& given) const {
        const auto provided = [](bool holds, Type type) {
            return holds ? std::optional(std::move(type)) : std::nullopt;
        };
        if (form >= Form::to_same)
            return provided(given.is_pointer() && can_point_at(form, *given.element), given);
        if (form == Form::event && given.kind == Type::Kind::event) return type_of(form);
        if (!given.is_numbers()) return std::nullopt;
        const Type own = numbers(given.scalar, given.length);
        const bool is_like = is_integer(own.scalar) && size_of(own.scalar) == size_of(generic_.scalar);
        switch (form) {
            case Form::event: return provided(is_whole_number(own), own);
            case Form::count:
                return provided(own.is_scalar(), is_integer(own.scalar) ? own : numbers(ir::Type::u32));
            case Form::mask:
                return provided(
                    generic_.is_scalar() ? is_whole_number(own) : is_like && own.length == generic_.length,
                    own);
            case Form::order:
                return provided(is_like && own.is_vector() && own.length != 3 && generic_.length != 3, own);
            case Form::reinterpreted:
                return provided(size_of(own) == size_of(type_of(Form::named)) && are_alike(own, generic_),
                                own);
            default: return provided(own.is_scalar() || are_alike(own, type_of(form)), type_of(form));
        }
    }

    /// As in Clang, a pointer may lose its `const`, and one to shorts serves for halves.
    bool can_point_at(Form form, const Type& target) const {
        if (target.space == Space::constant && !family_.only_reads) return false;
        if (form == Form::to_shared && target.space == Space::private_memory) return false;
        if (form == Form::format) return is_whole_number(target) && size_of(target) == 1;
        if (form == Form::to_half)
            return target.kind == Type::Kind::half || (target.is_scalar() && size_of(target) == 2);
        return are_alike(target, type_of(form));
    }

    /// Of what follows a format. A float stays one, as it prints the same as the double would.
    static std::optional<Type> promoted(const Type& given) {
        if (given.is_pointer()) return given;
        if (!given.is_numbers()) return std::nullopt;
        return numbers(given.is_scalar() ? std::max(given.scalar, ir::Type::i32) : given.scalar,
                       given.length);
    }

    const Family& family_;
    const Spelling& name_;
    std::span<const Type> arguments_;
    Type generic_;
};

std::string described(Form form, const Spelling& name) {
    switch (form) {
        case Form::ints: return "as many ints";
        case Form::without_sign: return "unsigned T";
        case Form::mask: return "as many integers of the same size";
        case Form::order: return "2, 4, 8 or 16 integers of the same size";
        case Form::reinterpreted:
            return concat("T of ", count_of(size_of(numbers(name.scalar, name.lanes)), "byte", "bytes"));
        case Form::plain_int: return "int";
        case Form::plain_uint: return "uint";
        case Form::count: return "size_t";
        case Form::event: return "event_t";
        case Form::to_same: return "T*";
        case Form::to_ints: return "a pointer to as many ints";
        case Form::to_lane: return "a pointer to T's scalar";
        case Form::to_half: return "half*";
        case Form::to_shared: return "__global or __local T*";
        case Form::to_event: return "event_t*";
        case Form::format: return "a string, numbers or pointers...";
        default: return "T";
    }
}

/// What a message says that the family takes.
std::string described(const Family& family, const Spelling& name) {
    std::vector<std::string> forms;
    for (const Form form : family.parameters) forms.push_back(described(form, name));
    std::string text = concat('(', join(forms), ')');
    if (family.types.scalars.empty()) return text;
    append(text, ", with ", family.types.scalars, " as T");
    if (name.lanes != 0 && family.parameters[0] != Form::reinterpreted)
        append(text, ", in ", count_of(name.lanes, "lane", "lanes"));
    if (family.code == code::copy_in_group) text += ", and one pointer to each space";
    if (family.follows_first) text += ", all of one type";
    return text;
}

}  // namespace

Builtin resolve_builtin(const Source& source, std::size_t offset, std::string_view name,
                        std::span<const Type> arguments) {
    const Spelling spelling = spelling_of(name);
    const Family* family = family_of(spelling.stem);
    if (family == nullptr) source.fail_at(offset, "'", name, "' is not a built-in function");
    if (std::optional<Builtin> found = Resolver(*family, spelling, arguments).resolve()) {
        found->name = name;
        if (!found->refusal.empty()) append(found->refusal, ", and this '", name, "' is one");
        return std::move(*found);
    }
    std::vector<std::string> given;
    for (const Type& argument : arguments)
        given.push_back(
            to_string(argument.is_numbers() ? numbers(argument.scalar, argument.length) : argument));
    const bool wants_fabs = name == "abs" && arguments.size() == 1 && is_real(arguments[0].scalar);
    source.fail_at(offset, "'", name, "' cannot take (", join(given), "); it takes ",
                   described(*family, spelling), wants_fabs ? "; use 'fabs'" : "");
}

}  // namespace fragpu::compiler::clc
