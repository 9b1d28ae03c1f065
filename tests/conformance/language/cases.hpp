// Runs a table of small cases as one program, because compiling takes far longer than running.
#pragma once

#include <limits>

#include "conformance/suite.hpp"

namespace fragpu::language {

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// The type that each case's result is converted to.
enum class As { integer, unsigned_integer, single, wide };

struct Case {
    /// An expression, or statements with a `return`. `H(x)` is the scalar x, which the compiler knows in one
    /// run of the case and cannot know in another.
    std::string code;
    double expected;  ///< Any NaN equals any other, and so do the two zeros.
    double ulps = 0;  ///< How far off a float or a double may be.
};

/// `definitions` come before the cases, which can also read the uniform `int zero`.
void expect_cases(As type, const std::vector<Case>& cases, std::string_view definitions = "",
                  const ProgramOptions& options = {});

/// Whether the kernel is refused with a message that has each of the texts.
testing::AssertionResult is_refused(std::string_view parameters, std::string_view source,
                                    std::initializer_list<std::string_view> texts,
                                    const ProgramOptions& options = {});

/// `pattern` once for each number below `count`, which stands for each `#` in it.
std::string repeated(std::size_t count, std::string_view pattern);

}  // namespace fragpu::language
