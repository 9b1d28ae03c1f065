#include "compiler/clc/builtins/print_format.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/clc/builtins/call.hpp"
#include "compiler/kernel/format.hpp"
#include "support/text.hpp"

namespace fragpu::compiler::clc {
namespace {

/// A `%` and what follows it.
struct Directive {
    std::string flags{}, width{};
    std::optional<std::string> precision{};
    std::size_t lanes = 1;
    std::size_t bytes = 0;  ///< Of a lane, if a length modifier says.
    char letter = 0;        ///< 0 if it is malformed.

    bool is_one_of(std::string_view letters) const { return letters.find(letter) != std::string_view::npos; }

    /// As C's printf takes it, with no length.
    std::string for_one_lane() const {
        return concat('%', flags, width, precision ? "." + *precision : "", letter);
    }
};

std::size_t value_of_digits(const std::string& digits) { return digits.empty() ? 0 : std::stoul(digits); }

/// Takes what follows a `%` off `rest`.
Directive take_directive(std::string_view& rest) {
    constexpr std::string_view digits = "0123456789";
    const auto take = [&rest](std::string_view characters, std::size_t most) {
        const std::string_view run = rest.substr(0, std::min(rest.find_first_not_of(characters), most));
        rest.remove_prefix(run.size());
        return std::string(run);
    };
    Directive found{.flags = take("-+ #0", 8), .width = take(digits, 3)};
    if (!take(".", 1).empty()) found.precision = take(digits, 3);
    if (!take("v", 1).empty()) found.lanes = value_of_digits(take(digits, 2));
    const std::string length = take("hlzt", 2);
    found.bytes = length == "hh" ? 1 : length == "h" ? 2 : length == "hl" ? 4 : length.empty() ? 0 : 8;
    const bool has_length = length.size() < 2 || found.bytes < 8 || length == "ll";
    const std::string letter = take("diuoxXfFeEgGaAcsp", 1);
    if (has_length && !letter.empty()) found.letter = letter[0];
    return found;
}

class PrintCall {
public:
    explicit PrintCall(const Call& call) : call_(call), numbers_(call.numbers) {}

    void add() {
        const std::string format = up_to_zero(call_.item.literal(0));
        for (std::string_view rest = format; !rest.empty();) {
            const std::string_view start = rest;
            rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
            if (start[0] != '%' || start.starts_with("%%")) {
                text_ += start[0];
                continue;
            }
            const Directive directive = take_directive(rest);
            written_ = start.substr(0, start.size() - rest.size() + (directive.letter == 0 ? 1 : 0));
            add_argument(directive);
        }
        format_.pieces.push_back({std::move(text_)});
        call_.item.print(std::move(format_), words_);
    }

private:
    static std::string up_to_zero(const std::string& text) { return text.substr(0, text.find('\0')); }

    void refuse(std::string_view problem) const {
        call_.item.refuse(concat("'", written_, "' in this format ", problem));
    }

    void require(bool holds, std::string_view wanted) const {
        if (!holds)
            refuse(concat("takes ", wanted, ", but argument ", argument_ + 1, " is of type ",
                          to_string(call_.builtin.parameters[argument_])));
    }

    void add_argument(const Directive& directive) {
        if (directive.letter == 0 || (directive.lanes != 1 && directive.is_one_of("csp")))
            refuse("is not a conversion such as %d, %8.3f, %s or %v4hlx, with at most 3 digits in a number");
        if (++argument_ == call_.arguments.size()) refuse("has no argument");
        if (!directive.is_one_of("sp")) return add_numbers(directive);
        require(call_.builtin.parameters[argument_].is_pointer(),
                directive.letter == 's' ? "a string literal" : "a pointer");
        if (directive.letter == 's') return add_string(directive);
        add_piece(concat("%#", directive.flags, directive.width, 'x'),
                  {{ir::Type::u32, call_.item.address(call_.arguments[argument_])}});
    }

    void add_string(const Directive& directive) {
        std::string text = up_to_zero(call_.item.literal(argument_));
        if (directive.precision) text = text.substr(0, value_of_digits(*directive.precision));
        const std::string spaces(std::max(value_of_digits(directive.width), text.size()) - text.size(), ' ');
        text_ += directive.flags.find('-') == std::string::npos ? spaces + text : text + spaces;
    }

    /// One integer is cut or extended to its length, so that `%lu` suits a size_t here as it does elsewhere.
    void add_numbers(const Directive& directive) {
        const Type& given = call_.builtin.parameters[argument_];
        const bool takes_reals = directive.is_one_of("fFeEgGaA");
        const bool is_vector = directive.lanes != 1;
        const std::size_t bytes = directive.bytes != 0              ? directive.bytes
                                  : is_vector && given.is_numbers() ? size_of(given.scalar)
                                                                    : 4;
        require(given.is_numbers() && is_real(given.scalar) == takes_reals &&
                    given.length == directive.lanes && (!is_vector || size_of(given.scalar) == bytes),
                is_vector     ? concat(directive.lanes, takes_reals ? " reals" : " integers",
                                   directive.bytes == 0 ? "" : concat(" of ", 8 * bytes, " bits"))
                    : takes_reals ? "a float or a double"
                              : "an integer");
        Parts lanes = call_.arguments[argument_];
        for (Number& lane : lanes) {
            if (takes_reals) continue;
            lane = numbers_.convert(integer_type(bytes, directive.is_one_of("di")), lane);
            lane = numbers_.convert(bytes == 8 ? ir::Type::u64 : ir::Type::u32, lane);
        }
        add_piece(directive.for_one_lane(), lanes);
    }

    void add_piece(std::string conversion, const Parts& lanes) {
        format_.pieces.push_back(
            {std::exchange(text_, {}), std::move(conversion), numbers(lanes[0].type, lanes.size())});
        for (const Number& lane : lanes) {
            for (const ir::Value word : numbers_.words_of(lane)) words_.push_back(word);
        }
    }

    const Call& call_;
    const Numbers& numbers_;
    PrintFormat format_;
    ir::Values words_;
    std::string text_;     // Since the last piece.
    std::string written_;  // The directive at hand.
    std::size_t argument_ = 0;
};

}  // namespace

Parts code::print(const Call& call) {
    PrintCall(call).add();
    return {call.numbers.constant(ir::Type::i32, 0)};
}

std::string printed(const PrintFormat& format, std::span<const std::uint32_t> words) {
    Format plain;
    for (const PrintFormat::Piece& piece : format.pieces) {
        plain.end += piece.text;
        for (std::size_t lane = 0; !piece.conversion.empty() && lane < piece.type.length; ++lane)
            plain.fields.push_back(
                {lane == 0 ? std::exchange(plain.end, {}) : ",", piece.conversion, piece.type.scalar});
    }
    return formatted(plain, words);
}

}  // namespace fragpu::compiler::clc
