#include "clc/general/pages.hpp"

#include <algorithm>
#include <cstring>
#include <exception>
#include <utility>

#include "gl/transfer.hpp"

namespace fragpu::clc::general {
namespace {

using compiler::clc::Atomic;

std::size_t bytes_of(Tag tag) { return tag == Tag::store_1 ? 1 : tag == Tag::store_2 ? 2 : 4; }

/// What the update makes of the word that has its bytes.
std::uint32_t updated(std::uint32_t word, const Update& update) {
    const std::uint32_t value = update.value;
    if (update.tag < Tag::first_atomic) {
        const unsigned shift = 8 * (update.offset & 3U);
        const std::uint32_t mask = UINT32_MAX >> (32 - 8 * bytes_of(update.tag)) << shift;
        return (word & ~mask) | (value << shift & mask);
    }
    const bool is_less = static_cast<std::int32_t>(value) < static_cast<std::int32_t>(word);
    switch (static_cast<Atomic>(static_cast<int>(update.tag) - static_cast<int>(Tag::first_atomic))) {
        case Atomic::add: return word + value;
        case Atomic::exchange: return value;
        case Atomic::bit_and: return word & value;
        case Atomic::bit_or: return word | value;
        case Atomic::bit_xor: return word ^ value;
        case Atomic::signed_min: return is_less ? value : word;
        case Atomic::signed_max: return is_less ? word : value;
        case Atomic::unsigned_min: return std::min(word, value);
        case Atomic::unsigned_max: return std::max(word, value);
        default: return word == update.expected ? value : word;
    }
}

}  // namespace

Pages::Pages(detail::Device& device, const Arrays& arrays)
    : device_(device), arrays_(arrays), first_pages_{0}, is_spoilt_(arrays.all().size()) {
    for (const Arrays::Array& array : arrays.all())
        first_pages_.push_back(first_pages_.back() + divide_up(array.data->bytes(), page_bytes));
    table_.resize(first_pages_.back());
    has_original_.resize(first_pages_.back());
}

Update Pages::update_for(Tag tag, std::uint32_t address, std::uint32_t value, std::size_t group) const {
    const auto [array, byte] = arrays_.locate(address, group);
    return {.page = static_cast<std::uint32_t>(first_pages_[array] + byte / page_bytes),
            .offset = static_cast<std::uint16_t>(byte % page_bytes),
            .tag = tag,
            .value = value};
}

bool Pages::apply(std::span<Update> updates) {
    bool has_changed = false;
    for (Update& update : updates) {
        if (!try_apply(update)) {
            put_off_.push_back(update);
            has_put_off_sampled_ = has_put_off_sampled_ || arrays_.all()[array_of(update.page)].is_sampled;
            has_changed = true;
        }
        has_changed = has_changed || update.has_changed;
    }
    return has_changed;
}

bool Pages::answer(std::span<Update> updates) {
    std::vector<Update*> left;
    for (Update& update : updates) {
        if (!try_apply(update)) left.push_back(&update);
    }
    if (!left.empty()) catch_up();
    while (!left.empty()) {
        empty_cache();
        for (Update* update : std::exchange(left, {})) {
            if (!try_apply(*update)) left.push_back(update);
        }
    }
    return std::ranges::any_of(updates, &Update::has_changed);
}

void Pages::catch_up() {
    while (!put_off_.empty()) {
        empty_cache();
        auto left = put_off_.begin();
        for (Update& update : put_off_) {
            if (!try_apply(update)) *left++ = update;
        }
        put_off_.erase(left, put_off_.end());
    }
    has_put_off_sampled_ = false;
}

bool Pages::try_apply(Update& update) {
    if (table_[update.page] == nullptr) {
        if (cached_.size() == most_cached) return false;
        table_[update.page] = cached_.emplace_back(std::make_unique<Page>(downloaded(update.page))).get();
    }
    Page& page = *table_[update.page];
    const std::size_t start = update.offset & ~3U;
    std::uint32_t before = 0;
    std::memcpy(&before, page.bytes.data() + start, sizeof before);
    const std::uint32_t after = updated(before, update);
    update.value = before;
    update.has_changed = after != before;
    if (!update.has_changed) return true;

    if (page.end_changed == 0 && arrays_.all()[page.array].is_sampled) changed_.push_back(&page);
    std::memcpy(page.bytes.data() + start, &after, sizeof after);
    page.first_changed = std::min(page.first_changed, start);
    page.end_changed = std::max(page.end_changed, start + sizeof after);
    return true;
}

std::size_t Pages::array_of(std::uint32_t page) const {
    const auto after = std::upper_bound(first_pages_.begin(), first_pages_.end(), page);
    return static_cast<std::size_t>(after - first_pages_.begin()) - 1;
}

Pages::Page Pages::downloaded(std::uint32_t number) const {
    Page page{number, array_of(number)};
    const detail::ArrayData& data = *arrays_.all()[page.array].data;
    page.start = (number - first_pages_[page.array]) * page_bytes;
    page.size = std::min(page_bytes, data.bytes() - page.start);
    page.bytes.resize(round_up(page.size, 16));
    gl::download(device_.driver(), *data.texture, page.start, std::span(page.bytes).first(page.size));
    return page;
}

void Pages::upload(const Page& page, std::size_t first, std::size_t end) const {
    const detail::ArrayData& data = *arrays_.all()[page.array].data;
    first -= first % 16;
    end = std::min(round_up(end, 16), page.size);
    gl::upload(device_.driver(), *data.texture, page.start + first,
               std::span(page.bytes).subspan(first, end - first), data.bytes());
}

void Pages::write_back(Page& page, bool keeps_original) {
    if (page.end_changed == 0) return;
    if (!arrays_.is_local(page.array) && !has_original_[page.number]) {
        if (keeps_original && !is_spoilt_[page.array] && originals_.size() < most_originals) {
            originals_.push_back(downloaded(page.number));
            has_original_[page.number] = true;
        } else {
            is_spoilt_[page.array] = true;
        }
    }
    upload(page, std::exchange(page.first_changed, SIZE_MAX), std::exchange(page.end_changed, 0));
}

std::size_t Pages::publish() {
    if (has_put_off_sampled_ || is_backlogged()) catch_up();
    std::size_t bytes = 0;
    for (Page* page : changed_) {
        bytes += page->end_changed - page->first_changed;
        write_back(*page, true);
    }
    changed_.clear();
    return bytes;
}

void Pages::empty_cache() {
    for (const auto& page : cached_) {
        write_back(*page, true);
        table_[page->number] = nullptr;
    }
    changed_.clear();
    cached_.clear();
}

void Pages::finish() {
    catch_up();
    for (const auto& page : cached_) {
        if (!arrays_.is_local(page->array)) write_back(*page, false);
    }
}

void Pages::abandon(const Error& error) {
    const auto verdict = std::make_shared<Verdict>(Verdict{.failure = error, .was_thrown = true});
    for (const Page& page : originals_) {
        try {
            if (!is_spoilt_[page.array]) upload(page, 0, page.size);
        } catch (const std::exception&) {
            is_spoilt_[page.array] = true;
        }
    }
    for (std::size_t array = 0; array < is_spoilt_.size(); ++array) {
        if (is_spoilt_[array]) arrays_.all()[array].data->texture->verdicts.push_back(verdict);
    }
}

}  // namespace fragpu::clc::general
