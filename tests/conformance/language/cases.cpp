#include "conformance/language/cases.hpp"

#include <cmath>

namespace fragpu::language {
namespace {

constexpr std::string_view hiding_functions = R"(
int hidden(int x) { return x ^ zero; }
uint hidden(uint x) { return x ^ uint(zero); }
bool hidden(bool x) { return x != (zero != 0); }
float hidden(float x) { return intBitsToFloat(floatBitsToInt(x) ^ zero); }
double hidden(double x) { return packDouble2x32(unpackDouble2x32(x) ^ uint(zero)); }
)";

std::string source_of(std::string_view type, const std::vector<Case>& cases, std::string_view definitions) {
    std::string functions;
    std::string choices;
    for (std::size_t at = 0; at < 2 * cases.size(); ++at) {
        if (at == 0) functions += "#define H(x) (x)\n";
        if (at == cases.size()) functions += "#undef H\n#define H(x) hidden(x)\n";
        const std::string& code = cases[at % cases.size()].code;
        if (at >= cases.size() && code.find("H(") == std::string::npos) continue;
        const bool is_body = code.find("return") != std::string::npos;
        append(functions, type, " case_", at, "() { ",
               is_body ? code : concat("return ", type, '(', code, ");"), " }\n");
        append(choices, "case ", at, ": return case_", at, "();\n");
    }
    return concat(hiding_functions, definitions, '\n', functions, type, " gpu(int i) { switch (i) {\n",
                  choices, "} }");
}

template <class T>
bool is_right(T found, const Case& each) {
    if (std::isnan(each.expected)) return std::isnan(static_cast<double>(found));
    if (found == static_cast<T>(each.expected)) return true;
    if (each.ulps == 0 || each.expected == 0 || std::isinf(each.expected)) return false;
    const double ulp =
        std::ldexp(static_cast<double>(std::numeric_limits<T>::epsilon()), std::ilogb(each.expected));
    return std::abs(static_cast<double>(found) - each.expected) <= each.ulps * ulp;
}

template <class T>
void expect_cases_as(std::string_view type, const std::vector<Case>& cases, std::string_view definitions,
                     const ProgramOptions& options) {
    const GPUProgram program = gpu().program("int zero", source_of(type, cases, definitions), options);
    const std::vector<T> found = program.exec<T>(2 * cases.size(), {{"zero", 0}}).read();
    for (std::size_t at = 0; at < found.size(); ++at) {
        const Case& each = cases[at % cases.size()];
        if (at >= cases.size() && each.code.find("H(") == std::string::npos) continue;
        EXPECT_TRUE(is_right(found[at], each)) << concat(each.code, at < cases.size() ? "" : " with H hiding",
                                                         " gives ", found[at], ", not ", each.expected);
    }
}

}  // namespace

void expect_cases(As type, const std::vector<Case>& cases, std::string_view definitions,
                  const ProgramOptions& options) {
    switch (type) {
        case As::integer: return expect_cases_as<std::int32_t>("int", cases, definitions, options);
        case As::unsigned_integer: return expect_cases_as<std::uint32_t>("uint", cases, definitions, options);
        case As::single: return expect_cases_as<float>("float", cases, definitions, options);
        case As::wide: return expect_cases_as<double>("double", cases, definitions, options);
    }
}

testing::AssertionResult is_refused(std::string_view parameters, std::string_view source,
                                    std::initializer_list<std::string_view> texts,
                                    const ProgramOptions& options) {
    for (const std::string_view text : texts) {
        testing::AssertionResult result = fails_with(
            Errc::compile_failed, text, [&] { return gpu().program(parameters, source, options); });
        if (!result) return result << "\nwhere \"" << text << "\" was expected of\n" << source;
    }
    return testing::AssertionSuccess();
}

std::string repeated(std::size_t count, std::string_view pattern) {
    std::string text;
    for (std::size_t number = 0; number < count; ++number) {
        for (const char c : pattern) text += c == '#' ? concat(number) : std::string(1, c);
    }
    return text;
}

}  // namespace fragpu::language
