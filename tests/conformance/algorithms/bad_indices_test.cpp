// An index that is out of range, which only the device can find.
#include "conformance/algorithms/checks.hpp"
#include "conformance/algorithms/waits.hpp"

namespace fragpu::algorithm_tests {
namespace {

class BadIndices : public testing::Test {
protected:
    /// The GPU is shared, so a failure that a test left unreported must not reach the next.
    void TearDown() override {
        try {
            gpu().finish();
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), Errc::out_of_range);
        }
    }

    GPUMemory<float> spoilt() const { return gather(values, bad); }

    /// Tries the indices in all three calls, on an array of `length`.
    template <class Index>
    static void expect_refused(const std::vector<Index>& indices, std::size_t length,
                               std::string_view fault) {
        const auto places = upload_over_garbage(indices);
        const auto moved = gpu().zeros<float>(indices.size());
        const auto expect_message = [&](std::string_view call,
                                        const std::function<GPUMemory<float>()>& run_call) {
            for (const std::string& text : {std::string(call), std::string(fault), concat(' ', length)}) {
                EXPECT_ERROR(out_of_range, text, run_call().read()) << call << " should say: " << text;
            }
        };
        expect_message("gather", [&] { return gather(gpu().zeros<float>(length), places); });
        expect_message("scatter", [&] { return scatter(moved, places, length); });
        expect_message("scatter_add", [&] { return scatter_add(moved, places, length); });
        expect_bits("the indices afterwards", places.read(), indices);
    }

    static constexpr std::string_view complaint = "indices[2] is 9";
    GPUMemory<float> values = gpu().alloc(counting(5));
    GPUMemory<std::int32_t> bad = gpu().alloc({0, 1, 9, 3, 4});
    GPUMemory<std::int32_t> good = gpu().alloc({4, 3, 2, 1, 0});
};

TEST_F(BadIndices, AreNamedWithTheCallAndTheLength) {
    expect_refused<std::int32_t>({0, 37, 36}, 37, "indices[1] is 37");
    expect_refused<std::int32_t>({0, 1, 2, 3, -1}, 37, "indices[4] is -1");
    expect_refused<std::int32_t>({INT32_MIN}, 37, "indices[0] is -2147483648");
    expect_refused<std::uint32_t>({0, 4'000'000'000}, 37, "indices[1] is 4000000000");
    expect_refused<std::int32_t>({0}, 0, "indices[0] is 0");
}

TEST_F(BadIndices, TheLargestAsUnsignedIsTheOneNamed) {
    expect_refused<std::int32_t>({40, 1, 900, 50, 2}, 37, "indices[2] is 900");
    expect_refused<std::int32_t>({INT32_MAX, -7, 0, -2, 900}, 37, "indices[3] is -2");
}

TEST_F(BadIndices, OneAmongManyIsFound) {
    Ints indices(layered_length, 3);
    indices.back() = 37;
    expect_refused(indices, 37, concat("indices[", layered_length - 1, "] is 37"));
}

TEST_F(BadIndices, SpoilEveryReadOfTheResult) {
    const GPUMemory<float> result = spoilt();
    const Readback<float> pending = result.read_async();
    EXPECT_ERROR(out_of_range, complaint, pending.get());
    EXPECT_ERROR(out_of_range, complaint, result.read());
    EXPECT_ERROR(out_of_range, complaint, result.read());
    EXPECT_ERROR(out_of_range, complaint, result.read_async().get());
    Floats first(1);
    EXPECT_ERROR(out_of_range, complaint, result.read(first));
}

TEST_F(BadIndices, SpoilWhatKernelsAndExpressionsComputeFromTheResult) {
    const GPUProgram copy = gpu().program("float a[]", "float gpu(int i) { return a(i); }");
    EXPECT_ERROR(out_of_range, complaint, copy.exec(5, {{"a", spoilt()}}).read());
    EXPECT_ERROR(out_of_range, complaint,
                 copy.exec(5, {{"a", copy.exec(5, {{"a", spoilt()}})}}).read_async().get());
    EXPECT_ERROR(out_of_range, complaint, (values + spoilt()).read());
    EXPECT_ERROR(out_of_range, complaint, (gather(values, good) + spoilt()).read());
    EXPECT_ERROR(out_of_range, complaint, (spoilt() + gather(values, good)).read());
    EXPECT_ERROR(out_of_range, complaint, spoilt().clone().read());
    auto target = values.clone();
    EXPECT_ERROR(out_of_range, complaint, (target += spoilt()).read());
}

TEST_F(BadIndices, SpoilWhatAlgorithmsComputeFromTheResult) {
    EXPECT_ERROR(out_of_range, complaint, sum(spoilt()));
    EXPECT_ERROR(out_of_range, complaint, sum(spoilt(), 0).read());
    EXPECT_ERROR(out_of_range, complaint, argmin(spoilt()));
    EXPECT_ERROR(out_of_range, complaint, reduce(spoilt(), "a + b", 0));
    EXPECT_ERROR(out_of_range, complaint, inclusive_scan(spoilt()).read());
    EXPECT_ERROR(out_of_range, complaint, sort(spoilt()).read());
    EXPECT_ERROR(out_of_range, complaint, sort_by_key(good, spoilt()).second.read());
    EXPECT_ERROR(out_of_range, complaint, sort_by_key(gather(good, bad), values).second.read());
    EXPECT_ERROR(out_of_range, complaint, copy_if(spoilt(), gpu().alloc(Masks(5, 1))).read());
    EXPECT_ERROR(out_of_range, complaint, gather(spoilt(), good).read());
    EXPECT_ERROR(out_of_range, complaint, scatter(spoilt(), good, 5).read());
    EXPECT_ERROR(out_of_range, complaint, scatter(values, gather(good, bad), 5).read());
    EXPECT_ERROR(out_of_range, complaint, scatter_add(spoilt(), good, 5).read());
    EXPECT_ERROR(out_of_range, complaint, histogram(spoilt(), 3, 0, 9).read());
    EXPECT_ERROR(out_of_range, complaint, matmul(values, spoilt()).read());
    EXPECT_ERROR(out_of_range, complaint, transpose(spoilt()).read());
}

TEST_F(BadIndices, AreReportedByFinish) {
    const GPUMemory<float> result = spoilt();
    EXPECT_ERROR(out_of_range, complaint, gpu().finish());
    EXPECT_NO_THROW(gpu().finish());
    EXPECT_ERROR(out_of_range, complaint, result.read());

    static_cast<void>(scatter(values, bad, 5));
    EXPECT_ERROR(out_of_range, complaint, gpu().finish());
}

TEST_F(BadIndices, AreNotLostAmongManyLaterCalls) {
    const GPUMemory<float> result = spoilt();
    GPUMemory<float> later = values.clone();
    for (int round = 0; round < 200; ++round) later = gather(later, good);
    EXPECT_EQ(later.read(), counting(5));
    EXPECT_ERROR(out_of_range, complaint, result.read());
}

TEST_F(BadIndices, DoNotMakeTheCallWait) {
    const WaitCounter waits(gpu());
    const GPUMemory<float> gathered = spoilt();
    const GPUMemory<float> scattered = scatter(values, bad, 5);
    const GPUMemory<float> added = scatter_add(values, bad, 5);
    const GPUMemory<float> fine = gather(values, good) + values;
    EXPECT_EQ(waits.calls(), 0);
    EXPECT_EQ(fine.read(), Floats(5, 6));
    EXPECT_ERROR(out_of_range, complaint, gathered.read());
    EXPECT_GT(waits.calls(), 0);
}

TEST_F(BadIndices, LeaveInputsAndOtherWorkUnharmed) {
    const GPUMemory<float> earlier = gather(values, good);
    GPUMemory<float> result = spoilt();
    EXPECT_EQ(values.read(), counting(5));
    EXPECT_EQ(bad.read(), (Ints{0, 1, 9, 3, 4}));
    EXPECT_EQ(earlier.read(), (Floats{5, 4, 3, 2, 1}));
    EXPECT_ERROR(out_of_range, complaint, result.read());

    // The result's texture goes back to the pool, and its failure must not go with it.
    result.free();
    bad.write({2}, 2);
    for (int round = 0; round < 3; ++round) EXPECT_EQ(gather(values, bad).read(), counting(5));
    EXPECT_NO_THROW(gpu().finish());
}

TEST_F(BadIndices, AreThoseThatTheCallWasGiven) {
    const GPUMemory<float> result = spoilt();
    const GPUMemory<float> fine = gather(values, good);
    bad.write({2}, 2);
    good.write({77});
    EXPECT_EQ(fine.read(), (Floats{5, 4, 3, 2, 1}));
    EXPECT_ERROR(out_of_range, complaint, result.read());
}

TEST_F(BadIndices, AreForgottenOnlyWhenTheWholeResultIsOverwritten) {
    GPUMemory<float> written = spoilt();
    EXPECT_ERROR(out_of_range, complaint, (written.write({7}, 2), written.read()));
    written.write(counting(5));
    EXPECT_EQ(written.read(), counting(5));

    GPUMemory<float> target = spoilt();
    const Expression<float> before = target;
    gpu().program("", "float gpu(int i) { return 9.0; }").exec_into(target);
    EXPECT_EQ(target.read(), Floats(5, 9));
    EXPECT_ERROR(out_of_range, complaint, before.read());
}

}  // namespace
}  // namespace fragpu::algorithm_tests
