// Files that NumPy would not write. cli/program/npy_test.py has the ones that it does.
#include "formats/npy.hpp"

#include <random>
#include <sstream>

#include "formats/npy_header.hpp"
#include "formats/refuses.hpp"
#include "support/text.hpp"

namespace fragpu::formats {
namespace {

std::string npy(std::string_view header, std::string_view values = "") {
    return concat("\x93NUMPY\1", '\0', static_cast<char>(header.size()), '\0', header, values);
}

std::string bytes_shaped(std::string_view shape, std::string_view values = "") {
    return npy(concat("{'descr': '|u1', 'fortran_order': False, 'shape': ", shape, "}"), values);
}

HostArray parse(const std::string& bytes) {
    std::istringstream in(bytes);
    return read_npy(in);
}

TEST(Npy, ReadsOtherWritersHeaders) {
    const HostArray array =
        parse(npy(R"({"shape":(2L,3L),"fortran_order":True,"descr":"u1"})", "\1\4\2\5\3\6"));
    EXPECT_EQ(array.extents, (Extents{2, 3}));
    EXPECT_EQ(array.values, Values(std::vector<std::uint8_t>{1, 2, 3, 4, 5, 6}));
}

TEST(Npy, WrittenValuesAreAligned) {
    for (const Extents& extents :
         {Extents{}, Extents{5}, Extents{1'000'000'000, 0, 1'000'000'000, 1'000'000'000}}) {
        const std::string header = npy_header_for({extents, std::vector<double>()});
        EXPECT_EQ(header.size() % 64, 0U);
        std::istringstream in(header);
        EXPECT_EQ(read_npy_header(in).extents, extents);
    }
}

TEST(Npy, EveryTruncationIsReported) {
    const std::string whole = bytes_shaped("(2, 2)", "abcd");
    for (std::size_t size = 1; size < whole.size(); ++size) {
        EXPECT_TRUE(refuses([&] { parse(whole.substr(0, size)); }, "truncated")) << size;
    }
}

TEST(Npy, DamageIsNamed) {
    const std::pair<std::string, const char*> cases[] = {
        {"", "empty"},
        {"1.0,2.0\n", "not a .npy file"},
        {"\x93NUMPY\4\1", "version 4.1"},
        {concat("\x93NUMPY\2", '\0', "\xff\xff\xff\xff"), "claims to be 4294967295 bytes"},
        {npy("{'descr': '<f4'}"), "it needs 'descr', 'fortran_order' and 'shape'"},
        {npy("{'descr': '<f4', 'descr': '<f4'}"), "repeated"},
        {npy("{'colour': 1}"), "unknown key 'colour'"},
        {npy("{'descr': '<f16'}"), "the type '<f16'"},
        {npy("{'descr"), "a string does not end"},
        {bytes_shaped("(-1,)"), "not a count"},
        {bytes_shaped("(99999999999999999999999,)"), "too large"},
        {bytes_shaped("(4294967296, 4294967296)"), "too large"},
        {bytes_shaped("(0, 4294967296)"), "too large"},
        {bytes_shaped("(2000000000,)", "ab"), "needs 2000000000 values, but it ends after 2"},
        {bytes_shaped("(1,)", "ab"), "goes on after"},
    };
    for (const auto& damage : cases) EXPECT_TRUE(refuses([&] { parse(damage.first); }, damage.second));
}

TEST(Npy, RandomDamageGivesAnErrorOrAWholeArray) {
    const std::string whole =
        npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 1, 3), }", "abcdefghijkl");
    const std::string_view likely = "0123456789(),'<>|iufb: ";
    std::mt19937 random(1);
    int read = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        std::string bytes = whole;
        bytes[random() % bytes.size()] = likely[random() % likely.size()];
        if (trial % 2 == 0) bytes[random() % bytes.size()] = static_cast<char>(random());
        try {
            const HostArray array = parse(bytes);
            ASSERT_EQ(std::visit([](const auto& values) { return values.size(); }, array.values),
                      shape_of(array.extents).size());
            ++read;
        } catch (const Error& error) {
            ASSERT_STRNE(error.what(), "");
        }
    }
    EXPECT_GT(read, 0);
}

}  // namespace
}  // namespace fragpu::formats
