// Where memory barriers stand. No driver that CI has would show a missing one, so these look at the calls.
#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

/// Writes down a letter for each call that touches a texture: c for a compute shader, and r, w and z for a
/// read, a write and a clear. A barrier is `|` if only stores wait at it, and `#` if all do.
class CallLog {
public:
    explicit CallLog(const GPU& on)
        : dispatches_(on, noting<&gl::Functions::DispatchCompute>('c')),
          reads_(on, noting<&gl::Functions::ReadPixels>('r')),
          writes_(on, noting<&gl::Functions::TexSubImage2D>('w')),
          clears_(on, noting<&gl::Functions::ClearBufferfv>('z')),
          barriers_(on, [this](GLbitfield bits) {
              constexpr GLbitfield stores = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
              constexpr GLbitfield all = stores | GL_TEXTURE_FETCH_BARRIER_BIT |
                                         GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT;
              text_ += bits == all ? '#' : bits == stores ? '|' : '?';
              Spy<&gl::Functions::MemoryBarrier>::real(bits);
          }) {}

    std::string take() { return std::exchange(text_, {}); }

private:
    template <auto Member>
    typename Spy<Member>::Replacement noting(char letter) {
        return [this, letter](auto... arguments) {
            text_ += letter;
            Spy<Member>::real(arguments...);
        };
    }

    std::string text_;
    Spy<&gl::Functions::DispatchCompute> dispatches_;
    Spy<&gl::Functions::ReadPixels> reads_;
    Spy<&gl::Functions::TexSubImage2D> writes_;
    Spy<&gl::Functions::ClearBufferfv> clears_;
    Spy<&gl::Functions::MemoryBarrier> barriers_;
};

bool has_barriers() {
    EXPECT_TRUE(has_compute() || gpu().info().engine == Engine::fragment);
    return has_compute();
}

TEST(Barriers, FollowEachDispatchAtOnceAndStandBeforeOneAfterOtherUses) {
    if (!has_barriers()) return;
    const GPU own({.engine = Engine::compute});
    auto x = own.alloc(Floats(16, 1));
    CallLog log(own);
    const auto calls_of_a_copy = [&] {
        log.take();
        x = x.clone();
        return log.take();
    };
    EXPECT_EQ(calls_of_a_copy(), "|c#") << "after an upload";
    EXPECT_EQ(calls_of_a_copy(), "c#");
    EXPECT_EQ(x.read(), Floats(16, 1));
    EXPECT_EQ(calls_of_a_copy(), "|c#") << "after a read";
    EXPECT_EQ(own.zeros(16).size(), 16U);
    EXPECT_EQ(calls_of_a_copy(), "|c#") << "after a clear";
}

}  // namespace
}  // namespace fragpu
