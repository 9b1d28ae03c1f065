#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "clc/general/pages.hpp"
#include "clc/general/passes.hpp"

namespace fragpu::clc::general {

/// Carries out the logs of a round.
class Logs {
public:
    Logs(const Code& code, const Work& work, Pages& pages) : code_(code), work_(work), pages_(pages) {}

    /// Takes the newest `count` entries of a window. An item's windows come together, the oldest first.
    /// Without the item's group, it takes only the prints.
    void read(const Written& written, std::size_t job, std::size_t count, std::uint32_t item,
              std::optional<std::size_t> group);

    /// Says that the item wants the result of the last entry that was read.
    void ask();

    /// Returns whether memory has changed, or anything was printed. What was asked comes after all else, so
    /// an item that frees a lock and asks for it again cannot keep it from the others.
    bool commit();

    /// After that, until the next read(): what was asked, in order.
    const std::vector<Update>& answers() const { return answers_; }

    /// Passes on what has been printed, in the order of the items.
    void flush_prints();

private:
    struct Print {
        std::uint32_t item = 0;
        std::string text{};
    };

    void print(std::uint32_t item, std::uint32_t format);

    const Code& code_;
    const Work& work_;
    Pages& pages_;
    std::vector<std::uint32_t> operands_;
    std::vector<Update> updates_, asked_, answers_;
    std::vector<Print> prints_;
    std::size_t printed_bytes_ = 0;
    bool has_printed_ = false;  // In this round.
};

}  // namespace fragpu::clc::general
