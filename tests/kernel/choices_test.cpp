#include "kernel/choices.hpp"

#include <gtest/gtest.h>

namespace fragpu::kernel {
namespace {

TEST(Choices, BecomeCallsWithTheSameGrouping) {
    EXPECT_EQ(without_branching_choices("x += a <= b && f(c, d) ? 1 : v[2] + 3;"),
              "x += fragpu_choose(a <= b && f(c, d) , 1 , v[2] + 3);");
    EXPECT_EQ(without_branching_choices("return a?b?c:d:e?f:g;"),
              "return fragpu_choose(a,fragpu_choose(b,c,d),fragpu_choose(e,f,g));");
    EXPECT_EQ(without_branching_choices("f((a?b:c)?d:e, g?h\n:i)"),
              "f(fragpu_choose((fragpu_choose(a,b,c)),d,e), fragpu_choose(g,h\n,i))");
}

TEST(Choices, StayInConstantsAndComments) {
    for (const std::string text : {"const int a = b ? 1 : 2;", "// Why? Because: so.\n"})
        EXPECT_EQ(without_branching_choices(text), text);
}

}  // namespace
}  // namespace fragpu::kernel
