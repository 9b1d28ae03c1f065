#include <sstream>

#include "cli/helpers.hpp"
#include "cli/progress.hpp"

namespace fragpu::cli {
namespace {

using namespace std::chrono_literals;

/// What a Progress shows of 100 steps that each take `step`.
std::string progress_of(std::chrono::milliseconds step, bool terminal) {
    std::ostringstream out;
    {
        const Progress::Clock::time_point start;
        Progress progress("work", 100, out, terminal, start);
        for (int done = 1; done <= 100; ++done)
            progress.update(static_cast<std::size_t>(done), start + done * step);
    }
    return out.str();
}

TEST(Progress, ShortWorkIsSilent) {
    EXPECT_EQ(progress_of(4ms, true), "");
    EXPECT_EQ(progress_of(40ms, false), "");
}

TEST(Progress, ALogGetsAFewPlainLines) {
    EXPECT_EQ(progress_of(200ms, false),
              "work: 25 of 100 (25%), 15 s left\nwork: 75 of 100 (75%), 5 s left\n");
}

TEST(Progress, ATerminalGetsOneLineThatIsErased) {
    const std::string line = "work: 84 of 100 (84%), 1 s left";
    EXPECT_EQ(progress_of(6ms, true), '\r' + line + '\r' + std::string(line.size(), ' ') + '\r');
}

TEST(Progress, OneLongStepShowsItsTime) {
    std::ostringstream out;
    const Progress::Clock::time_point start;
    Progress("work", 1, out, false, start).update(0, start + 7s);
    EXPECT_EQ(out.str(), "work: 0 of 1 (0%), 7 s so far\n");
}

}  // namespace
}  // namespace fragpu::cli
