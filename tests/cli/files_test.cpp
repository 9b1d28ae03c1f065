#include "cli/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "cli/helpers.hpp"

namespace fragpu::cli {
namespace {

namespace fs = std::filesystem;
using Files = InFolder;

TEST_F(Files, ReplacingKeepsPermissionsAndLeavesNothingElse) {
    replace_file(at("a"), {"a longer text"});
    const fs::perms permissions = fs::perms::owner_all | fs::perms::group_write;
    fs::permissions(at("a"), permissions);
    replace_file(at("a"), {"one", "", "two"});
    EXPECT_EQ(read_file(at("a")), "onetwo");
    EXPECT_EQ(fs::status(at("a")).permissions(), permissions);
    EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AFailedWriteKeepsTheEarlierFile) {
    replace_file(at("a"), {"earlier"});
    rlimit usual{};
    ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit small{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &small), 0);
    const auto refused = refuses([&] { replace_file(at("a"), {std::string(1000, 'x')}); }, "File too large");
    ::setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_TRUE(refused);
    EXPECT_EQ(read_file(at("a")), "earlier");
    EXPECT_EQ(entries(), 1);
}

TEST_F(Files, LinksAreFollowedEvenToNoFile) {
    fs::create_symlink("target", at("link"));
    for (const char* text : {"first", "second"}) {
        replace_file(at("link"), {text});
        EXPECT_TRUE(fs::is_symlink(at("link")));
        EXPECT_EQ(read_file(at("target")), text);
    }
}

TEST_F(Files, APipeIsWrittenToNotReplaced) {
    ASSERT_EQ(::mkfifo(at("pipe").c_str(), 0600), 0);
    check_writable(at("pipe"));
    const int reader = ::open(at("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    replace_file(at("pipe"), {"text"});
    std::string received(4, ' ');
    EXPECT_EQ(::read(reader, received.data(), received.size()), 4);
    ::close(reader);
    EXPECT_EQ(received, "text");
    EXPECT_TRUE(fs::is_fifo(at("pipe")));
}

TEST_F(Files, ASignalLeavesNothingBehind) {
    replace_file(at("a"), {"earlier"});
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        const auto interrupted = [&] {
            NewFiles files;
            files.add(at("a"), {"later"});
            files.add(at("b"), {"new"});
            if (entries() == 3) std::raise(signal);
        };
        EXPECT_EXIT(interrupted(), testing::KilledBySignal(signal), "");
        EXPECT_EQ(read_file(at("a")), "earlier");
        EXPECT_EQ(entries(), 1);
    }
}

TEST_F(Files, TwoNamesOfOneFileAreFoundBeforeItExists) {
    fs::create_directory(at("folder"));
    fs::create_directory_symlink("folder", at("alias"));
    fs::create_symlink("alias/a", at("link"));
    fs::create_symlink("link", at("chain"));
    for (const char* name : {"folder/./a", "alias/a", "link", "chain"}) {
        EXPECT_TRUE(lead_to_one_file(at("folder/a"), at(name))) << name;
    }
    for (const char* name : {"a", "folder/b"}) EXPECT_FALSE(lead_to_one_file(at("chain"), at(name))) << name;
    EXPECT_TRUE(fs::is_empty(at("folder")));

    const bool capitals_are_the_same = lead_to_one_file(at("b"), at("B"));
    replace_file(at("b"), {});
    EXPECT_EQ(capitals_are_the_same, fs::exists(at("B")));
}

TEST_F(Files, CheckingChangesNothing) {
    replace_file(at("old"), {"earlier"});
    check_writable(at("old"));
    check_writable(at("new"));
    EXPECT_EQ(read_file(at("old")), "earlier");
    EXPECT_EQ(entries(), 1);
}

TEST_F(Files, BadPathsAreNamed) {
    fs::create_symlink("loop", at("loop"));
    EXPECT_TRUE(refuses([&] { check_writable(at("no/a")); }, "no/a': No such file"));
    EXPECT_TRUE(refuses([&] { check_writable(at(".")); }, "Is a directory"));
    EXPECT_TRUE(refuses([&] { check_writable(at("loop")); }, "symbolic links"));
    EXPECT_TRUE(refuses([&] { check_writable(at(std::string(300, 'a'))); }, "too long"));
    EXPECT_TRUE(refuses([&] { check_writable(""); }, "cannot write ''"));
    EXPECT_TRUE(refuses([&] { read_file(at("none")); }, "none': No such file"));
    EXPECT_TRUE(refuses([&] { read_file(at(".")); }, "Is a directory"));
}

}  // namespace
}  // namespace fragpu::cli
