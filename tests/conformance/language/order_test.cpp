// Operands and arguments are evaluated from left to right, each once.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(Evaluation, GoesFromLeftToRight) {
    expect_cases(As::integer,
                 {{"int j = H(0); ivec2 v = ivec2(j, ++j); return v.x * 10 + v.y;", 1},
                  {"int j = H(1); return j + (j = 5) * j;", 26},
                  {"int j = H(1); return j++ * 10 + j++;", 12},
                  {"int j = H(1); return digits(j, j += 2, j--);", 133},
                  {"int j = H(1); int a[3] = {j, ++j, j * 2}; return digits(a[0], a[1], a[2]);", 124},
                  {"int j = H(1); j += (j = 5); return j;", 6},
                  {"int j = H(1); j = j++; return j;", 1},
                  {"int j = H(0), a[3]; a[j++] = j++ + 5; return digits(a[0], a[1], j);", 602},
                  {"int j = H(0), a[3]; a[j] = ++j; return digits(a[0], a[1], j);", 101},
                  {"int j = H(0), a[3]; a[j++] += 4; return digits(a[0], a[1], j);", 401},
                  {"ivec2 v = ivec2(H(1), 2); v.x = (v.y = 7) + 1; return v.x * 10 + v.y;", 87},
                  {"ivec2 v = ivec2(H(1), 2); v.yx = v; return v.x * 10 + v.y;", 21},
                  {"seen = H(1); return seen + note(2) * 100 + seen * 1000;", 12201},
                  {"seen = H(0); max(note(1), note(2)) / note(3) << note(4); return seen;", 1234},
                  {"seen = 0; note(1) > H(5) && note(2) > 0 || note(3) > 0 || note(4) > 0; return seen;", 13},
                  {"seen = 0; H(false) ? note(1) : note(2); return seen;", 2},
                  {"seen = 0; note(1) * 0 + 0 * note(2); return seen;", 12},
                  {"seen = 0; ivec3(note(1)) + ivec2(note(2), note(3)).xxx; return seen;", 123},
                  {"int j = H(3); both(j, j); return j;", 23},
                  {"int j = H(0), a[2]; both(j, a[j]); return digits(a[0], a[1], j);", 2010},
                  {"seen = H(3); peek(seen); return seen;", 8}},
                 R"(int seen;
                    int note(int digit) { seen = seen * 10 + digit; return digit; }
                    int digits(int a, int b, int c) { return a * 100 + b * 10 + c; }
                    void both(inout int a, inout int b) { b += 20; a += 10; }
                    void peek(inout int a) { a = 5; a += seen; })");
}

}  // namespace
}  // namespace fragpu::language
