// Each line is a word of a command line. What is accepted means the same when it is spelt out again, and
// gives a parameter list that the library reads as intended.
#include <cmath>

#include "cli/parameter.hpp"
#include "compiler/kernel/parameters.hpp"
#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

void judge(const Error& error) {
    require_code(error,
                 {Errc::bad_argument, Errc::type_mismatch, Errc::shape_mismatch, Errc::limit_exceeded});
    const std::string_view message = error.what();
    require(message.starts_with("argument '") || message.starts_with("--shape '"), "the error names the word",
            message);
}

void check_shape(std::string_view word) {
    const auto extents = attempt([&] { return cli::parse_shape(word); }, judge);
    if (extents)
        require(cli::parse_shape(cli::as_tuple(*extents)) == *extents, "a shape reads back the same");
}

void check_spelling(const cli::Argument& argument) {
    std::string word = argument.qualifier.empty() ? "" : argument.qualifier + ':';
    if (argument.type) append(word, to_string(*argument.type), ':');
    append(word, argument.name, argument.brackets, '=',
           argument.is_array() ? argument.value : join(argument.numbers, ","));
    const cli::Argument again = cli::parse_arguments({word})[0];
    const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    require(again.name == argument.name && again.brackets == argument.brackets &&
                again.type == argument.type && again.qualifier == argument.qualifier &&
                again.is_array() == argument.is_array() &&
                std::ranges::equal(again.numbers, argument.numbers, same),
            "an argument reads back the same", word);
}

void check_parameter(const cli::Argument& argument) {
    const auto derive = [&] {
        return argument.is_array() ? cli::array_parameter(argument, {{3, 4}, std::vector<float>(12)})
                                   : cli::number_parameter(argument, Scalar::float32);
    };
    const auto parameter = attempt(derive, judge);
    if (!parameter || !argument.brackets.empty()) return;  // The library judges what brackets hold.
    const std::string list = cli::parameter_list({*parameter});
    const compiler::Source source("parameters", list, Errc::bad_parameters, list.size());
    const auto blames_the_name = [&](const Error& error) {
        const std::string place = concat("parameters:1:", list.rfind(' ') + 2, ':');
        require(std::string_view(error.what()).starts_with(place), "only the name can be wrong",
                error.what());
    };
    if (const auto parsed = attempt([&] { return compiler::parse_parameters(source); }, blames_the_name)) {
        require(parsed->size() == 1 && to_string(parsed->front()) == list, "the library agrees", list);
    }
}

}  // namespace

void check(std::string_view input) {
    input = input.substr(0, input.find('\0'));  // No word of a command line holds one.
    std::vector<std::string> words;
    for (; !input.empty(); input.remove_prefix(std::min(words.back().size() + 1, input.size()))) {
        check_shape(words.emplace_back(input.substr(0, input.find('\n'))));
    }
    const auto arguments = attempt([&] { return cli::parse_arguments(words); }, judge);
    if (!arguments) return;
    require(arguments->size() == words.size(), "each word is an argument");
    for (const cli::Argument& argument : *arguments) {
        check_spelling(argument);
        check_parameter(argument);
    }
}

}  // namespace fragpu::fuzz
