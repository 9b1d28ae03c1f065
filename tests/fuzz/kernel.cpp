// A kernel either gives an error that points into it, or a shader. Once it has been parsed nothing may fail,
// and the printer validates what the passes make.
#include "compiler/compiler.hpp"
#include "compiler/ir/validate.hpp"
#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

using namespace compiler;

constexpr std::string_view parameters =
    "float a[n], wrap int b[][], clamp rgba8 c[][][], uint8 in[], double d[], vec2 p, float step, const int "
    "k";

/// The bits of the input's length choose among the ways to compile it.
class Choices {
public:
    explicit Choices(std::string_view input) : bits_(input.size()) {}
    bool next() { return std::exchange(bits_, bits_ / 2) % 2 == 1; }

private:
    std::size_t bits_;
};

Libraries& libraries_for(bool es) {
    static Libraries desktop({.version = 450, .doubles = true, .fuses = true});
    static Libraries browser({.es = true, .version = 300, .flat_choices = true, .float_fences = true});
    return es ? browser : desktop;
}

void require_users_mistake(const Error& error) {
    require_code(error, {Errc::compile_failed, Errc::limit_exceeded});
    require_place(error, "kernel");
}

void write_shader(const Module& module, const Target& target, Choices& choices) {
    ir::validate(module.element);
    for (const ir::Function& function : module.functions) ir::validate(function);
    const Plan plan =
        prepare(module, target, std::vector(module.kernel.parameters.size() + 1, choices.next()));
    ir::validate(plan.element);
    const Method method{
        .compute = choices.next(), .canary = module.has_loops, .tuning = Method::Tuning::eager};
    const std::string text = lower(plan, likely_variant(plan, method, 3), target).main;
    for (const auto& [open, close] : {std::pair('(', ')'), {'[', ']'}, {'{', '}'}})
        require(std::ranges::count(text, open) == std::ranges::count(text, close), "brackets balance", text);
}

}  // namespace

void check(std::string_view input) {
    Choices choices(input);
    Libraries& libraries = libraries_for(choices.next());
    ProgramOptions options{.math = choices.next() ? Math::fast : Math::accurate};
    if (choices.next()) options.checks = {.nan = true, .bounds = true};

    const auto kernel = attempt([&] { return read_kernel(parameters, input, options, libraries.target()); },
                                require_users_mistake);
    if (!kernel || !attempt([&] { return parse(*kernel, libraries); }, require_users_mistake)) return;

    const Constants constants(kernel->parameters.size(), {3});
    const auto module = attempt([&] { return parse(*kernel, libraries, constants); }, require_users_mistake);
    if (module) write_shader(**module, libraries.target(), choices);
}

}  // namespace fragpu::fuzz
