#include "core/options.hpp"

#include <charconv>
#include <vector>

#include "support/environment.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

template <class Enum>
void read_choice(const char* variable, Enum& option, std::initializer_list<Enum> choices) {
    const auto text = environment(variable);
    if (!text || option != Enum::automatic) return;
    std::vector<std::string_view> names;
    for (const Enum choice : choices) {
        if (to_string(choice) == *text) {
            option = choice;
            return;
        }
        names.push_back(to_string(choice));
    }
    fail(Errc::bad_argument, variable, " is '", *text, "'; it must be one of ", join(names));
}

void read_number(const char* variable, std::optional<std::size_t>& option) {
    const auto text = environment(variable);
    if (!text || option) return;
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), number);
    if (error != std::errc() || *end != '\0') {
        fail(Errc::bad_argument, variable, " is '", *text, "'; it must be a whole number");
    }
    option = number;
}

}  // namespace

Options resolve(Options options) {
    read_choice("FRAGPU_CONTEXT", options.context,
                {Context::automatic, Context::glfw, Context::egl, Context::wgl, Context::webgl});
    read_choice("FRAGPU_API", options.api, {Api::automatic, Api::gl, Api::gles});
    read_choice("FRAGPU_ENGINE", options.engine, {Engine::automatic, Engine::fragment, Engine::compute});
    read_number("FRAGPU_DEVICE", options.device);
    read_number("FRAGPU_MAX_TEXTURE_SIZE", options.max_texture_size);
    if (options.max_texture_size == 0U) fail(Errc::bad_argument, "max_texture_size must be at least 1");

    return options;
}

ProgramOptions with_environment(ProgramOptions options) {
    const std::string text(environment("FRAGPU_CHECK").value_or(""));
    for (std::size_t start = 0; start < text.size();) {
        const std::string name = text.substr(start, text.find(',', start) - start);
        if (name != "nan" && name != "bounds")
            fail(Errc::bad_argument, "FRAGPU_CHECK is '", text, "'; it must be nan, bounds or nan,bounds");
        (name == "nan" ? options.checks.nan : options.checks.bounds) = true;
        start += name.size() + 1;
    }
    return options;
}

compiler::Method::Tuning tuning_from_environment() {
    using Tuning = compiler::Method::Tuning;
    const std::string text(environment("FRAGPU_TUNING").value_or("on"));
    if (text != "on" && text != "off" && text != "eager")
        fail(Errc::bad_argument, "FRAGPU_TUNING is '", text, "'; it must be one of on, off, eager");
    return text == "on" ? Tuning::on : text == "off" ? Tuning::off : Tuning::eager;
}

}  // namespace fragpu::detail
