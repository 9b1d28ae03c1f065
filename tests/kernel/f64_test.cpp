#include <gtest/gtest.h>

#include "kernel/generate.hpp"
#include "support/fails_with.hpp"
#include "validator.hpp"

namespace fragpu::kernel {
namespace {

Kernel with_f64s(std::string_view statements, std::string_view globals = "") {
    return analyse("f64 u, float x, f64 a[]",
                   concat(globals, "\nint gpu(int i) { ", statements, " return 0; }"), {}, es30);
}

std::string text_of(const Kernel& kernel) {
    return generate(kernel, likely_variant(kernel, {}, 4)).main.text();
}

TEST(F64, EachFunctionIsValidAloneAndHasNoLoop) {
    std::vector<std::string> calls = {"f64_select(i > 0, u, u)", "to_f64(i); to_f64(uint(i)); to_f64(x)"};
    for (const char* name : {"add", "sub", "mul", "div", "eq", "ne", "lt", "le", "gt", "ge"})
        calls.push_back(concat("f64_", name, "(u, u)"));
    for (const char* name : {"sqrt", "neg", "abs", "isnan", "isinf", "to_float", "to_int", "to_uint"})
        calls.push_back(concat("f64_", name, "(u)"));
    for (const std::string& call : calls) {
        const Kernel kernel = with_f64s(call + ';');
        EXPECT_TRUE(is_valid(text_of(kernel)));
        for (const char* loop : {"for (", "while ("})
            EXPECT_EQ(kernel.helper_code.find(loop), std::string::npos);
    }
}

TEST(F64, OnlyWhatIsNamedIsIncluded) {
    EXPECT_EQ(text_of(analyse("", "int gpu(int i) { return i; }", {}, es30)).find("f64"), std::string::npos);
    EXPECT_EQ(with_f64s("f64 y = to_f64(0.1lf);").helper_code.find("fragpu_lib_"), std::string::npos);
    EXPECT_EQ(with_f64s("f64_add(u, u);").helper_code.find("product"), std::string::npos);
}

TEST(F64, ManyOperationsAreCompiledOnceAndLimited) {
    const auto with_operations = [](std::size_t pairs) {
        std::string calls;
        for (std::size_t at = 0; at < pairs; ++at) calls += "twice(u);";
        return with_f64s(calls, "f64 twice(f64 y) { return f64_add(f64_mul(y, y), y); }");
    };
    EXPECT_FALSE(likely_variant(with_operations(2), {}, 4).one_lane);
    EXPECT_TRUE(likely_variant(with_operations(128), {}, 4).one_lane);
    EXPECT_ERROR(limit_exceeded, "256 operations on f64", with_operations(129));
}

TEST(F64, AVariableNamedLikeItsFunctionsIsNoUseOfIt) {
    EXPECT_NO_THROW(analyse("", "float gpu(int i) { float f64_sum[1] = {1.0}; return f64_sum[0]; }", {}, {}));
}

TEST(F64, CannotBeMadeFromBits) {
    EXPECT_ERROR(compile_failed, "use to_f64", with_f64s("f64(1.0);"));
    EXPECT_ERROR(compile_failed, "no lists in braces", with_f64s("f64 t = {{1, 0}};"));
}

TEST(F64, GuardsTakeEveryOtherTypeAndKeepConstants) {
    EXPECT_TRUE(is_valid(text_of(with_f64s(R"(
        const int n = 2, m = 3;
        float v[n == m ? m : n] = float[2](x, x);
        mat2 p; bvec2 q; bool b = p != p == (q == q) || x == v[0] + x;
        i = f64_to_int(a(i == size_of(a) ? extent_of(a, 0) : i));)"))));
}

TEST(F64, NamesThatAreNotAlwaysF64sKeepTheirOperators) {
    for (const auto& [globals, statements] :
         {std::pair("", "float y, u = x; y = -u;"),
          {"f64 f(f64 y, float z) { z += z; return y; }", "float y = x; y *= y;"},
          {"f64 f(f64 y) { return y; } float f(float y) { return y; }", "f(x) + x;"},
          {"f64 max(f64 y) { return y; }", "max(x, x) + x;"},
          {"struct S { f64 y; float u; };", "S s; vec2 v; s.u + v.y;"},
          {"", "struct { float v; } u; 1.0 + u.v;"},
          {"const float y = 1.0;", "x + y; f64 y = u;"},
          {"", "f64 v[2], w = u; 1 + v.length(); i > 0 ? f64_to_int(w) : -f64_to_int(u);"},
          {"float to_f64(float y) { return y; }", "to_f64(1.0) + x;"}}) {
        EXPECT_TRUE(is_valid(text_of(with_f64s(statements, globals))));
    }
}

TEST(F64, OnlyALiteralOfItsOwnEscapesTheLackOfDoubles) {
    EXPECT_ERROR(unsupported, "the type f64", with_f64s("to_f64(1.0lf / 3.0lf);"));
    EXPECT_ERROR(unsupported, "no doubles", with_f64s("f64_add(u, 0.1lf);"));
    EXPECT_ERROR(compile_failed, "is a keyword", with_f64s("int f64;"));
}

TEST(F64, ALiteralThatWouldChangeIsRefused) {
    for (const char* number : {"1e999lf", "1e999", "1e39f", "4294967296", "2147483648", "0xFFFFFFFF", "-1u",
                               "1e-400lf", "0.01e-400", "1e-60f"})
        EXPECT_ERROR(compile_failed, "out of its type's range", with_f64s(concat("to_f64(", number, ");")));
    EXPECT_ERROR(compile_failed, "write -3000000000.0", with_f64s("to_f64(-3000000000);"));
    EXPECT_NO_THROW(with_f64s("to_f64(0.0e-400);"));
    EXPECT_NO_THROW(with_f64s("", "const f64 c = to_f64(0.1lf); f64 to_f64(bool b) { return c; }"));
}

}  // namespace
}  // namespace fragpu::kernel
