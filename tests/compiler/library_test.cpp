// The functions of shaders/library, which are only compiled when a kernel calls them.
#include <gtest/gtest.h>

#include <algorithm>

#include "compile.hpp"
#include "compiler/ir/validate.hpp"
#include "compiler/kernel/library_text.hpp"

namespace fragpu::compiler {
namespace {

TEST(Library, EveryFunctionCompilesToValidCode) {
    ASSERT_GT(Library::names().size(), 200U);
    for (const Target& target : {gl43, es30}) {
        Library& library = libraries_for(target).choose(false);
        for (const std::string& name : Library::names()) {
            for (const Overload* overload : library.overloads(name, true)) {
                const auto compile = [&] {
                    if (const ir::Function* function = library.compiled(*overload)) ir::validate(*function);
                };
                EXPECT_NO_THROW(compile()) << name;
            }
        }
    }
}

TEST(Library, EveryBuiltInOfConstantsIsAConstant) {
    for (const Target& target : {gl43, es30}) {
        Library& library = libraries_for(target).choose(false);
        for (const std::string& name : Library::names()) {
            for (const Overload* overload : library.overloads(name, false)) {
                const ir::Function* function = library.compiled(*overload);
                if (function == nullptr) continue;
                ir::Builder builder;
                ir::Values arguments;
                for (const ir::Type type : function->parameters)
                    arguments.push_back(is_real(type) ? builder.real(type, 0.75) : builder.integer(type, 1));
                for (const ir::Value result : call_routine(builder, *function, arguments))
                    EXPECT_TRUE(result->is_constant()) << name;
            }
        }
    }
}

bool is_an_operator(const Overload& overload) {
    return library_text().source.report(overload.offset, "").starts_with("operators.glsl:");
}

TEST(Library, OperatorsAreExpandedInPlace) {
    Library& library = libraries_for(gl43).choose(false);
    std::size_t operators = 0;
    for (const std::string& name : Library::names()) {
        for (const Overload* overload : library.overloads(name, true)) {
            if (!is_an_operator(*overload)) continue;
            ++operators;
            const ir::Function& function = *library.compiled(*overload);
            ir::Builder builder;
            ir::Values arguments;
            for (const ir::Type type : function.parameters)
                arguments.push_back(
                    builder.add({.op = ir::Op::argument, .type = type, .number = arguments.size()}));
            EXPECT_FALSE(
                contains(builder.capture([&] { call_routine(builder, function, arguments); }), ir::Op::apply))
                << name;
        }
    }
    EXPECT_GE(operators, 10U);
}

bool mentions(std::string_view value, std::string_view text, const Setting& setting = {}) {
    const Compiled kernel("float u, double d", concat("vec4 gpu(int i) { return vec4(", value, "); }"),
                          setting);
    return kernel.glsl().find(text) != std::string::npos;
}

TEST(Library, OnlyWhatIsCalledIsIncluded) {
    EXPECT_TRUE(mentions("tgamma(u)", "_tgamma("));
    EXPECT_FALSE(mentions("sin(u)", "_tgamma("));
    EXPECT_FALSE(mentions("sin(2.5)", "_sin("));
}

TEST(Library, FastMathIsTheDrivers) {
    EXPECT_FALSE(mentions("sin(u)", " sin("));
    EXPECT_TRUE(mentions("sin(u)", " sin(", {.options = {.math = Math::fast}}));
}

TEST(Library, DoublesAreSoftWhereTheDriverHasNoneOrTheKernelSaysF64) {
    EXPECT_FALSE(mentions("d * d", "soft_multiply"));
    EXPECT_TRUE(mentions("d * d", "soft_multiply", {es30}));
    EXPECT_TRUE(mentions("f64(d) * d", "soft_multiply"));
}

TEST(Library, SoftArithmeticHasNoLoopForADriverToCut) {
    EXPECT_EQ(Compiled("f64 u", "f64 gpu(int i) { return sqrt(u * u + i) / u - int(u); }").plan.loops, 0U);
}

}  // namespace
}  // namespace fragpu::compiler
