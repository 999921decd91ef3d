#pragma once

#include <string>
#include <string_view>

namespace pincer {

// The words of the XHTML in which comments keep their formatting.
std::u16string richTextToPlain(std::u16string_view xhtml);

}  // namespace pincer
