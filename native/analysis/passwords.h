// What was typed into a password field never leaves the worker.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace pincer {

// Of one length, so that it says nothing of the password's.
inline constexpr std::u16string_view kMaskedValue = u"********";

// In UTF-8, and without any namespace.
using ElementNames = std::set<std::string, std::less<>>;

// The elements of an XFA form's data that the password fields of its template are bound to.
ElementNames findPasswordElements(std::string_view xfaTemplate);

// The element that a field of that full name fills: "pin" for "form[0].page[0].pin[0]".
std::string elementOf(std::string_view fieldName);

// The XML with the content of each such element masked.
std::string maskElements(std::string_view xml, const ElementNames& names);

}  // namespace pincer
