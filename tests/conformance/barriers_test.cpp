// Where memory barriers stand. No driver that CI has would show a missing one, so these look at the calls.
#include "conformance/host.hpp"
#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

/// Writes down a letter for each call that touches a texture: c for a compute shader, and r, w and z for a
/// read, a write and a clear. A barrier is `|` if only shaders wait at it, and `#` if all do.
class CallLog {
public:
    explicit CallLog(const GPU& on)
        : dispatches_(on, noting<&gl::Functions::DispatchCompute>('c')),
          reads_(on, noting<&gl::Functions::ReadPixels>('r')),
          writes_(on, noting<&gl::Functions::TexSubImage2D>('w')),
          clears_(on, noting<&gl::Functions::ClearBufferfv>('z')),
          barriers_(on, [this](GLbitfield bits) {
              constexpr GLbitfield shaders =
                  GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
              constexpr GLbitfield all = shaders | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT;
              text_ += bits == all ? '#' : bits == shaders ? '|' : '?';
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

TEST(Barriers, StandOnlyBetweenRunsThatDependOnEachOther) {
    if (!has_barriers()) return;
    const GPU own({.engine = Engine::compute});
    const GPUProgram program = own.program("float a[]", "float gpu(int i) { return a(i) + 1.0; }");
    const auto x = own.alloc(Floats(16, 1));
    auto y = own.zeros(16), z = own.zeros(16), w = own.zeros(16);
    CallLog log(own);
    const auto calls_of = [&](GPUMemory<float>& to, const GPUMemory<float>& from) {
        program.exec_into(to, {{"a", from}});
        return log.take();
    };
    EXPECT_EQ(calls_of(y, x), "|c");
    EXPECT_EQ(calls_of(z, x), "c") << "two reads";
    EXPECT_EQ(calls_of(w, y), "|c") << "a read after a store that was not the last";
    EXPECT_EQ(calls_of(y, z), "|c") << "a store after a read";
    EXPECT_EQ(calls_of(y, x), "|c") << "two stores";
    EXPECT_EQ(calls_of(z, w), "c") << "earlier barriers serve";
    EXPECT_EQ(z.read(), Floats(16, 4));
}

TEST(Barriers, ComeBeforeAHostsStateIsRestored) {
    if (!has_barriers()) return;
    const Host host;
    const GPU adopted = host.adopt({.engine = Engine::compute});
    const auto x = adopted.alloc(Floats(16, 1));
    CallLog log(adopted);
    const auto y = x.clone();
    EXPECT_EQ(log.take(), "|c#");
    EXPECT_EQ(y.read(), Floats(16, 1));
}

TEST(Barriers, FollowATextureThroughThePool) {
    if (!has_barriers()) return;
    const GPU own({.engine = Engine::compute});
    const auto x = own.alloc(Floats(16, 1));
    auto y = own.alloc(Floats(16, 2));
    CallLog log(own);
    const auto first = y.clone();
    y = {};
    const auto second = x.clone();
    EXPECT_EQ(log.take(), "|c|c");
    EXPECT_EQ(first.read(), Floats(16, 2));
}

TEST(Barriers, ComeOnceBeforeAllOtherUses) {
    if (!has_barriers()) return;
    const GPU own({.engine = Engine::compute});
    auto x = own.alloc(Floats(16, 1)).clone();
    CallLog log(own);
    x.write(Floats(16, 2));
    x.write(Floats(16, 3));
    EXPECT_EQ(log.take(), "#ww");
    x = x.clone();
    x = own.zeros(16);
    EXPECT_EQ(log.take(), "|c#z");
    EXPECT_EQ(x.clone().read(), Floats(16));
    EXPECT_TRUE(log.take().starts_with("|c#r"));

    const GPUMemory<float> stored = x.clone();
    detail::Access::device(own)->driver().capabilities.info.engine = Engine::fragment;
    const Spy<&gl::Functions::DrawArrays> draws(own, [&](auto... arguments) {
        EXPECT_EQ(log.take(), "|c#");
        Spy<&gl::Functions::DrawArrays>::real(arguments...);
    });
    x = stored + 1;
    EXPECT_EQ(draws.calls(), 1);
}

TEST(Barriers, StandBetweenSlicesOnlyIfTheyOverlap) {
    if (!has_barriers()) return;
    const GPU own({.engine = Engine::compute});
    auto x = own.zeros({80, 16});
    const auto row = own.alloc(Floats(16, 1));
    CallLog log(own);
    for (const int at : {1, 2, 0}) assign_slice(x, row, at);
    assign_slice(x, row * 2, 3);
    EXPECT_EQ(log.take(), "|cccc");
    assign_slice(x, 5, 1, Range{12});
    EXPECT_EQ(log.take(), "|c");
    EXPECT_EQ(sum(x), 5 * 16 + 4 * 4);
    EXPECT_TRUE(log.take().starts_with("|c"));

    // However many rows come between, neighbours or not, two stores to one row have a barrier.
    for (const int step : {1, 2}) {
        for (int between = 0; between < 40; ++between) {
            x.write(Floats(4));
            for (int at = 0; at <= between; ++at) assign_slice(x, row, at * step);
            EXPECT_LE(std::ranges::count(log.take(), '|'), step);
            assign_slice(x, row, between * step);
            EXPECT_EQ(log.take(), "|c");
        }
    }
}

}  // namespace
}  // namespace fragpu
