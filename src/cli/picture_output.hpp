// A result on its way to a PNG, JPEG or TIFF file.
#pragma once

#include <cstddef>
#include <string>

#include "cli/result_form.hpp"
#include "cli/style.hpp"
#include "formats/format.hpp"
#include "formats/picture.hpp"

namespace fragpu::cli {

class PictureOutput {
public:
    /// Throws if the result has no form as such a picture.
    PictureOutput(std::string path, formats::Format format, const Style& style, const ResultForm& result);

    bool is_of_scalars() const { return frame_.channels == 1; }

    /// The file's bytes. Warns on standard error of what they cannot show.
    std::string encode(HostArray result) const;

private:
    void fit_frame(const ResultForm& result);
    bool keeps_numbers() const;
    formats::Picture painted(HostArray result) const;

    std::string path_;
    formats::Format format_;
    Style style_;
    Original original_;
    ElementType type_;
    formats::Picture frame_;  ///< The size, pages and channels.
};

}  // namespace fragpu::cli
