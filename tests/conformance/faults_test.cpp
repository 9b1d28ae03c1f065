// Faults injected at the GL function table.
#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

using gl::Functions;

/// Makes glGetError() report an error once it has been raised.
class ErrorFlag {
public:
    explicit ErrorFlag(const GPU& on)
        : spy_(on, [this] {
              return raised != GL_NO_ERROR ? std::exchange(raised, GL_NO_ERROR) : GetError::real();
          }) {}

    GLenum raised = GL_NO_ERROR;

private:
    using GetError = Spy<&Functions::GetError>;
    GetError spy_;
};

/// The next `failures` textures get no storage. A quiet driver records no error for that.
class FullDevice {
public:
    FullDevice(const GPU& on, int count, bool quiet)
        : failures(count),
          quiet_(quiet),
          flag_(on),
          image_(on,
                 [this](auto... arguments) {
                     if (!fails()) Image::real(arguments...);
                 }),
          storage_(on, [this](auto... arguments) {
              if (!fails()) Storage::real(arguments...);
          }) {}

    int failures;

private:
    using Image = Spy<&Functions::TexImage2D>;
    using Storage = Spy<&Functions::TexStorage2D>;

    bool fails() {
        if (failures == 0) return false;
        --failures;
        if (!quiet_) flag_.raised = GL_OUT_OF_MEMORY;
        return true;
    }

    bool quiet_;
    ErrorFlag flag_;
    Image image_;
    Storage storage_;
};

class Faults : public testing::Test {
protected:
    void expect_still_usable() {
        EXPECT_EQ(array.read(), counting(5));
        EXPECT_EQ(negate.exec(2, {{"a", array}}).read(), (Floats{-1, -2}));
    }

    void expect_lost_for_good() {
        EXPECT_ERROR(context_lost, "reset", array.read());
        EXPECT_ERROR(context_lost, "reset", negate.exec(5, {{"a", array}}));
        EXPECT_ERROR(context_lost, "reset", own.finish());
        EXPECT_EQ(GPU().alloc(counting(5)).read(), counting(5));
    }

    GPU own;
    GPUProgram negate = own.program("float a[]", "float gpu(int i) { return -a(i); }");
    GPUMemory<float> array = own.alloc(counting(5));
};

TEST_F(Faults, AFullDeviceEmptiesThePoolAndTriesOnceMore) {
    const std::size_t before = own.memory_in_use();
    own.zeros<float>(4096).free();
    const FullDevice full(own, 1, false);
    const auto made = own.alloc(counting(64));
    EXPECT_EQ(made.read(), counting(64));
    EXPECT_EQ(own.memory_in_use(), before + 256);
}

TEST_F(Faults, ASecondFailureIsAnErrorThatChangesNothing) {
    for (const bool quiet : {false, true}) {
        const std::size_t before = own.memory_in_use();
        FullDevice full(own, 5, quiet);
        EXPECT_ERROR(out_of_memory, "256 bytes", own.zeros<float>(64));
        EXPECT_ERROR(out_of_memory, "64 bytes", negate.exec_into(array, {{"a", array}}));
        EXPECT_EQ(full.failures, 1);
        EXPECT_EQ(own.memory_in_use(), before);
    }
    expect_still_usable();
}

TEST_F(Faults, RunningOutWhileLaunchingIsAnError) {
    if (detail::Access::device(own)->driver().defers_errors()) {
        ErrorFlag flag(own);
        const Spy<&Functions::DrawArrays> draw(own, [&](auto...) { flag.raised = GL_OUT_OF_MEMORY; });
        negate.exec_into(array, {{"a", array}});
        return expect_lost_for_good();
    }
    {
        ErrorFlag flag(own);
        const Spy<&Functions::DrawArrays> draw(own, [&](auto...) { flag.raised = GL_OUT_OF_MEMORY; });
        const Spy<&Functions::DispatchCompute> dispatch(own,
                                                        [&](auto...) { flag.raised = GL_OUT_OF_MEMORY; });
        EXPECT_ERROR(out_of_memory, "running a kernel", negate.exec_into(array, {{"a", array}}));
    }
    expect_still_usable();
}

TEST_F(Faults, AFailedLinkGivesTheDriversReason) {
    const std::string source = "float gpu(int i) { return 3.0; }";
    {
        using Status = Spy<&Functions::GetProgramiv>;
        const Status status(own, [](GLuint program, GLenum name, GLint* value) {
            Status::real(program, name,
                         value);  // Waits for the link, which a browser runs in the background.
            *value = GL_FALSE;
        });
        const Spy<&Functions::GetProgramInfoLog> log(own, [](GLuint, GLsizei, GLsizei* length, GLchar* text) {
            *length = static_cast<GLsizei>(std::string_view("too many registers").copy(text, 99));
        });
        EXPECT_ERROR(compile_failed, "too many registers", own.program("", source).exec(1));
        EXPECT_ERROR(compile_failed, "too many registers", negate.exec(4, {{"a", array}}));
    }
    EXPECT_EQ(own.program("", source).exec(1).read(), Floats{3});
    expect_still_usable();
}

TEST_F(Faults, AContextLostWithAnErrorNeverGivesZeros) {
    const auto result = negate.exec(5, {{"a", array}});
    ErrorFlag flag(own);
    const Spy<&Functions::ReadPixels> read(own, [&](auto...) { flag.raised = GL_CONTEXT_LOST; });
    EXPECT_ERROR(context_lost, "reset", result.read());
    expect_lost_for_good();
}

TEST_F(Faults, AContextLostInSilenceNeverGivesZeros) {
    const Readback<float> pending = negate.exec(5, {{"a", array}}).read_async();
    const gl::Capabilities& capabilities = detail::Access::device(own)->driver().capabilities;
    if (capabilities.reports_resets)
        functions_of(own).GetGraphicsResetStatus = []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET; };
    const Spy<&Functions::ReadPixels> read(own, [](auto...) {});
    EXPECT_ERROR(context_lost, "reset", pending.get());
    expect_lost_for_good();
}

}  // namespace
}  // namespace fragpu
