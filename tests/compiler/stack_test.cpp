// The deepest nests that the limits allow fit the stack that macOS gives a thread.
#include <gtest/gtest.h>
#include <pthread.h>

#include "compile.hpp"
#include "compiler/kernel/limits.hpp"

namespace fragpu::compiler {
namespace {

#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
constexpr std::size_t stack_bytes = 8 << 20;  // The sanitizer pads every variable.
#else
constexpr std::size_t stack_bytes = 512 << 10;
#endif

/// Replaces the kernel's text with "compiled", or with the kind of its error. The library is a new one, so
/// that its functions are compiled at the bottom of the nest.
void* compile_in_place(void* source) {
    std::string& text = *static_cast<std::string*>(source);
    try {
        Libraries libraries(es30);
        const Kernel kernel = read_kernel("int a[]", text, {}, es30);
        const std::unique_ptr<Module> module = parse(kernel, libraries);
        const Plan plan = prepare(*module, es30);
        lower(plan, likely_variant(plan, {}, 1), es30);
        text = "compiled";
    } catch (const Error& error) {
        text = error.code() == Errc::limit_exceeded ? "past a limit" : error.what();
    }
    return nullptr;
}

std::string on_small_stack(std::string source) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, compile_in_place, &source) == 0) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return source;
}

TEST(Stack, HoldsTheDeepestNests) {
    struct Nest {
        const char *open, *close;
        std::size_t levels;  // That each pair takes.
    };
    for (const auto& [open, close, levels] : {Nest{"(", ")", 1},
                                              {"i | i ^ i & i << i + i * (", ")", 1},
                                              {"i = ", "", 1},
                                              {"(0, ", ")", 1},
                                              {"(int)", "", 1},
                                              {"abs(", ")", 2},
                                              {"int(", ")", 2},
                                              {"a(", ")", 2},
                                              {"ivec2(i)[", "]", 2},
                                              {"i > 0 ? ", " : i", 2},
                                              {"int(i > 0 && 0 < ", ")", 3}}) {
        const auto kernel = [open = open, close = close](std::size_t depth) {
            return kernel_with(concat("x = ", repeated(open, depth), "int(pow(double(i), 0.3))",
                                      repeated(close, depth), ';'));
        };
        EXPECT_EQ(on_small_stack(kernel((limits::nesting - 10) / levels)), "compiled") << open;
        EXPECT_EQ(on_small_stack(kernel(limits::nesting + 1)), "past a limit") << open;
    }
}

TEST(Stack, HoldsTheDeepestStatementsAndCalls) {
    constexpr std::size_t depth = limits::nesting - 10;
    EXPECT_EQ(on_small_stack(
                  kernel_with(repeated("switch (a(i)) { case 1: ", depth) + "x++;" + repeated("}", depth))),
              "compiled");
    EXPECT_EQ(on_small_stack(kernel_with(repeated("for (; x < 9.0;) ", depth) + "x++;")), "past a limit");

    constexpr std::size_t calls = limits::inlined_nesting / 2 - 5;
    std::string chain = "float g0(float x) { return x; }";
    for (std::size_t at = 0; at < calls; ++at)
        append(chain, "float g", at + 1, "(float x) { return g", at, "(x); }");
    EXPECT_EQ(on_small_stack(kernel_with(concat("x = g", calls, "(i);"), chain)), "compiled");
}

}  // namespace
}  // namespace fragpu::compiler
