#include "clc/general/logs.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace fragpu::clc::general {

using compiler::clc::general::tag_bits;

void Logs::read(const Written& written, std::size_t job, std::size_t count, std::uint32_t item,
                std::optional<std::size_t> group) {
    const std::uint32_t tags = written.word(job, 1);
    for (std::size_t at = count; at-- > 0;) {
        const auto tag = static_cast<Tag>(tags >> tag_bits * at & ((1U << tag_bits) - 1));
        const std::uint32_t value = written.word(job, Windows::header + 2 * at + 1);
        if (tag == Tag::operand) {
            operands_.push_back(value);
            continue;
        }
        if (tag == Tag::print) {
            if (value != compiler::clc::general::no_format) print(item, value);
        } else if (group) {
            updates_.push_back(
                pages_.update_for(tag, written.word(job, Windows::header + 2 * at), value, *group));
            if (!operands_.empty()) updates_.back().expected = operands_.back();
        }
        operands_.clear();
    }
}

void Logs::ask() {
    asked_.push_back(updates_.back());
    updates_.pop_back();
}

bool Logs::commit() {
    const bool has_stored = pages_.apply(updates_);
    const bool has_answered = pages_.answer(asked_);
    updates_.clear();
    answers_.swap(asked_);
    asked_.clear();
    return std::exchange(has_printed_, false) || has_stored || has_answered;
}

void Logs::print(std::uint32_t item, std::uint32_t format) {
    constexpr std::size_t most_held = std::size_t{4} << 20U;
    prints_.push_back({item, printed(code_.entry.formats.at(format), operands_)});
    has_printed_ = true;
    printed_bytes_ += sizeof(Print) + prints_.back().text.size();
    if (printed_bytes_ > most_held) flush_prints();
}

void Logs::flush_prints() {
    if (prints_.empty()) return;
    std::stable_sort(prints_.begin(), prints_.end(),
                     [](const Print& a, const Print& b) { return a.item < b.item; });
    std::string text;
    for (const Print& each : prints_) text += each.text;
    prints_.clear();
    printed_bytes_ = 0;
    if (work_.print) return work_.print(text);
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

}  // namespace fragpu::clc::general
