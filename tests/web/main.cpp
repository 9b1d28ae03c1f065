// A page has no environment, so arguments such as FRAGPU_API=gles stand for one.
#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    for (int at = 1; at < argc; ++at) putenv(argv[at]);
    return RUN_ALL_TESTS();
}
