#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "clc/general/arrays.hpp"

namespace fragpu::clc::general {

/// A store or an atomic.
struct Update {
    std::uint32_t page = 0;
    std::uint16_t offset = 0;
    Tag tag = Tag::store_4;
    bool has_changed = false;    ///< Says afterwards whether memory is different.
    std::uint32_t value = 0;     ///< Afterwards, an atomic's result.
    std::uint32_t expected = 0;  ///< By a compare_exchange.
};

/// Changes the arrays of a launch, through a bounded cache of their pages on the host. The updates of one
/// address take effect in their order. Those that find the cache full are put off for as long as they can be,
/// so that many share the transfers of each page.
class Pages {
public:
    Pages(detail::Device& device, const Arrays& arrays);

    /// For an entry in the log of an item of that group of the batch.
    Update update_for(Tag tag, std::uint32_t address, std::uint32_t value, std::size_t group) const;

    /// Returns whether memory may have changed.
    bool apply(std::span<Update> updates);

    /// The same, but none is put off, so each has its result. A publish() must follow.
    bool answer(std::span<Update> updates);

    /// Brings the textures that the shader reads up to date. Without it they stay as they are. Returns about
    /// how many bytes that took.
    std::size_t publish();

    /// Whether so much has been put off that it is time to publish().
    bool is_backlogged() const { return put_off_.size() >= most_put_off; }

    /// Brings all the caller's arrays up to date, for good.
    void finish();

    /// Gives the caller's arrays their first values back. One of which too much has been overwritten fails
    /// with the error instead.
    void abandon(const Error& error);

private:
    static constexpr std::size_t page_bytes = std::size_t{32} << 10U;
    static constexpr std::size_t most_cached = (std::size_t{32} << 20U) / page_bytes;
    static constexpr std::size_t most_originals = most_cached;
    static constexpr std::size_t most_put_off = 1U << 20U;

    struct Page {
        std::uint32_t number = 0;
        std::size_t array = 0, start = 0, size = 0;  ///< Which bytes it has.
        std::vector<std::byte> bytes{};              ///< Padded to whole texels.
        std::size_t first_changed = SIZE_MAX, end_changed = 0;
    };

    std::size_t array_of(std::uint32_t page) const;
    Page downloaded(std::uint32_t number) const;
    void upload(const Page& page, std::size_t first, std::size_t end) const;
    void write_back(Page& page, bool keeps_original);
    void empty_cache();
    void catch_up();
    /// Returns false if there is no room for its page.
    bool try_apply(Update& update);

    detail::Device& device_;
    const Arrays& arrays_;
    std::vector<std::size_t> first_pages_;  // Of each array, and past the last.
    std::vector<std::unique_ptr<Page>> cached_;
    std::vector<Page*> table_;    // By number.
    std::vector<Page*> changed_;  // Those that publish() has to write.
    std::vector<Update> put_off_;
    bool has_put_off_sampled_ = false;
    std::vector<Page> originals_;
    std::vector<bool> has_original_;  // By number.
    std::vector<bool> is_spoilt_;     // By array: some page was overwritten that has no original.
};

}  // namespace fragpu::clc::general
