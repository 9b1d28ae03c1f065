#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "clc/general/logs.hpp"
#include "clc/general/queue.hpp"

namespace fragpu::clc::general {

/// Runs consecutive groups of a launch to their ends, in *rounds*: each runs a pass of the items that can go
/// on, and then carries out their logs.
class Batch {
public:
    Batch(detail::Device& device, const Code& code, const Work& work, Shaders& shaders, Passes& passes,
          Pages& pages, Logs& logs);

    /// The most groups that keep to the bounds on memory, and at least one.
    std::size_t most_groups() const;

    /// Groups are numbered along the first axis first. Throws an item's fault.
    void run(std::uint64_t first_group, std::size_t groups);

private:
    struct Item {
        std::uint32_t group = 0;
        std::uint32_t place = 0;
        std::uint32_t answer = 0;
        std::uint32_t lost_at = 0;  ///< The place, if it lost in its last pass; see Queue.

        bool operator==(const Item&) const = default;
    };

    struct Group {
        std::size_t waiting = 0;
        std::uint32_t first_waiting = 0;
        bool has_ended = false;  ///< Some item has.
    };

    /// All that decides what the next rounds do, but for memory.
    struct Moment {
        std::vector<Item> items{};
        std::vector<std::uint32_t> states{}, round{};
    };

    const Compiled& shader_for_round();
    Job job_of(std::size_t at) const;
    bool run_passes(bool is_first, std::size_t published);
    void list_window(const Job& first, std::size_t window);
    void list_other_windows(const Job& first, Status status);
    bool read_last_prints();
    void read_windows();
    void move_on();
    void meet(std::uint32_t item, Stop stop);
    void compare_turns(std::uint32_t item, std::size_t word);
    void refuse_if_stuck();
    void stop_if_asked() const;

    Sizes group_of(std::uint64_t number) const;
    Sizes id_of(std::uint32_t item) const;
    [[noreturn]] void fail_item(std::uint32_t item, std::size_t offset, std::string_view what) const;
    [[noreturn]] void fail_at_site(std::uint32_t item, std::uint32_t site, std::uint32_t offset) const;

    detail::Device& device_;
    const Code& code_;
    const Work& work_;
    Shaders& shaders_;
    const Windows& whole_;
    Passes& passes_;
    Pages& pages_;
    Logs& logs_;
    std::size_t group_size_;
    std::size_t most_in_round_;

    std::uint64_t first_group_ = 0;
    Moment now_;
    std::vector<Group> groups_;
    Queue queue_;

    const Compiled* compiled_ = nullptr;  // That of the round.
    std::vector<std::uint32_t> sent_;     // What it takes of their states.
    std::vector<Job> jobs_, other_jobs_;
    Written first_windows_, other_windows_;

    std::size_t quiet_rounds_ = 0;  // In a row, in which all that could run did, and memory did not change.
    Moment earlier_;
};

}  // namespace fragpu::clc::general
