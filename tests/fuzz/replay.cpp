// Stands in for libFuzzer in the ordinary build: checks each file named, and every prefix of it.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

#include "fuzz/entry.hpp"
#include "fuzz/target.hpp"

int main(int count, char** arguments) {
    fragpu::fuzz::require(count > 1, "there are files to replay");
    for (int at = 1; at < count; ++at) {
        std::fprintf(stderr, "%s\n", arguments[at]);
        std::ifstream file(arguments[at], std::ios::binary);
        fragpu::fuzz::require(file.is_open(), "the file opens");
        const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
        for (std::size_t size = 0; size <= bytes.size(); ++size) LLVMFuzzerTestOneInput(bytes.data(), size);
    }
}
