#include <algorithm>
#include <array>
#include <utility>

#include "formats/open_choice.hpp"
#include "formats/text.hpp"
#include "formats/tiff.hpp"
#include "formats/tiff_file.hpp"
#include "formats/tiff_page.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

/// Where each page's tags are in the file.
std::vector<toff_t> find_pages(const TiffFile& file) {
    std::vector<toff_t> pages;
    for (std::size_t seen = 1;; ++seen) {
        const bool is_page =
            (file.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0;
        if (is_page) pages.push_back(TIFFCurrentDirOffset(file.get()));
        if (TIFFLastDirectory(file.get()) != 0) break;
        if (seen == max_tiff_pages)
            fail(Errc::limit_exceeded, "the TIFF has more than ", max_tiff_pages, " pages");
        file.require([&] { return TIFFReadDirectory(file.get()) != 0; });
    }
    if (pages.empty())
        fail(Errc::unsupported,
             "the TIFF holds only a preview, as a camera's raw file does; convert it first");
    return pages;
}

/// ImageJ can save a stack with the tags of its first page only, and the number of pages in its description.
void refuse_hidden_pages(const TiffFile& file, std::size_t pages) {
    const std::string_view description = file.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
    constexpr std::string_view key = "\nimages=";
    const std::size_t at = description.find(key);
    if (pages > 1 || !description.starts_with("ImageJ=") || at == std::string_view::npos) return;
    const std::string_view value = description.substr(at + key.size());
    if (count_in(value.substr(0, value.find('\n'))) <= 1U) return;
    fail(Errc::unsupported,
         "the TIFF is an ImageJ stack with tags for its first page only; save it in smaller parts");
}

std::string describe_page(const Picture& page) {
    constexpr std::array kinds{"bits", "bits unsigned", "bits signed", "bits real"};
    return concat(
        page.width, " x ", page.height, " pixels with ",
        count_of(page.channels, page.has_bands ? "band" : "channel", page.has_bands ? "bands" : "channels"),
        " of ", page.depth, ' ', kinds[static_cast<std::size_t>(page.kind)]);
}

}  // namespace

Picture read_tiff(std::istream& in, const PictureOptions& options, std::optional<std::size_t> page) {
    RandomAccess bytes(in);
    const TiffFile file(bytes);
    std::vector<toff_t> pages = find_pages(file);
    refuse_hidden_pages(file, pages.size());
    if (page) {
        if (*page == 0 || *page > pages.size())
            fail(Errc::bad_argument, "it has no page ", *page, "; its pages are 1 to ", pages.size());
        pages = {pages[*page - 1]};
    }
    const auto turn_to = [&](toff_t offset) {
        file.require([&] { return TIFFSetSubDirectory(file.get(), offset) != 0; });
        return TiffPage(file, options.max_pixels);
    };

    std::uint64_t cost = 0;
    for (const toff_t offset : pages) {
        cost += turn_to(offset).cost();
        if (cost <= options.max_pixels) continue;
        const std::string message = concat("the picture is too large: the limit is ", options.max_pixels,
                                           " pixels of four floats, in all of its pages and tiles");
        if (pages.size() > 1) throw OpenChoice(OpenChoice::Topic::part, message + "; choose a page", "1");
        fail(Errc::limit_exceeded, message);
    }

    Picture stack;
    for (std::size_t k = 0; k < pages.size(); ++k) {
        constexpr std::size_t parts = 100;
        Picture next = turn_to(pages[k]).decode([&](double fraction) {
            options.on_progress(k * parts + static_cast<std::size_t>(fraction * parts), pages.size() * parts);
        });
        if (k == 0) {
            stack = std::move(next);
            stack.bytes.reserve(stack.bytes.size() * pages.size());
        } else if (describe_page(next) == describe_page(stack)) {
            stack.bytes.insert(stack.bytes.end(), next.bytes.begin(), next.bytes.end());
            ++stack.pages;
        } else {
            throw OpenChoice(OpenChoice::Topic::part,
                             concat("page 1 has ", describe_page(stack), ", but page ", k + 1, " has ",
                                    describe_page(next), "; choose a page"),
                             "1");
        }
    }
    return stack;
}

}  // namespace fragpu::formats
