#include "analysis/passwords.h"

namespace pincer {
namespace {

struct Tag {
  std::string_view whole;  // With its angle brackets.
  std::string_view name;   // Without its namespace.
  bool closes;

  bool isEmptyElement() const { return whole.ends_with("/>"); }

  std::string_view attribute(std::string_view key) const {
    for (size_t at = whole.find(key); at != whole.npos; at = whole.find(key, at + 1)) {
      const size_t quote = whole.find_first_not_of(" \t\r\n=", at + key.size());
      if (whole[at - 1] > ' ' || quote == whole.npos || (whole[quote] != '"' && whole[quote] != '\'')) continue;
      return whole.substr(quote + 1, whole.find(whole[quote], quote + 1) - quote - 1);
    }
    return {};
  }
};

void forEachTag(std::string_view xml, auto visit) {
  for (size_t start = xml.find('<'); start != xml.npos; start = xml.find('<', start)) {
    const bool isData = xml.substr(start).starts_with("<![CDATA[");
    const size_t end = xml.find(isData ? "]]>" : ">", start);
    if (end == xml.npos) return;
    const std::string_view whole = xml.substr(start, end + 1 - start);
    const bool closes = whole[1] == '/';
    std::string_view name = whole.substr(1 + closes);
    name = name.substr(0, name.find_first_of(" \t\r\n/>"));
    if (!isData) visit(Tag{whole, name.substr(name.find(':') + 1), closes});
    start = end;
  }
}

}  // namespace

std::string elementOf(std::string_view fieldName) {
  fieldName.remove_prefix(fieldName.rfind('.') + 1);
  return std::string(fieldName.substr(0, fieldName.find('[')));
}

ElementNames findPasswordElements(std::string_view xfaTemplate) {
  ElementNames names;
  if (xfaTemplate.find("passwordEdit") == xfaTemplate.npos) return names;
  std::string_view field;
  std::string_view binding;
  bool isPassword = false;
  forEachTag(xfaTemplate, [&](const Tag& tag) {
    if (tag.name == "field" && !tag.closes) {
      field = tag.attribute("name");
      binding = {};
      isPassword = false;
    } else if (tag.name == "bind" && !tag.closes) {
      binding = tag.attribute("ref");
    } else if (tag.name == "passwordEdit") {
      isPassword = true;
    } else if (tag.name == "field" && isPassword) {
      names.insert({elementOf(field), elementOf(binding)});
    }
  });
  return names;
}

std::string maskElements(std::string_view xml, const ElementNames& names) {
  std::string masked;
  size_t copied = 0;
  std::string_view open;  // The element whose content is being left out.
  forEachTag(xml, [&](const Tag& tag) {
    const size_t start = tag.whole.data() - xml.data();
    if (open.empty() && !tag.closes && !tag.isEmptyElement() && !tag.name.empty() && names.contains(tag.name)) {
      open = tag.name;
      masked += xml.substr(copied, start + tag.whole.size() - copied);
      copied = start + tag.whole.size();
    } else if (tag.closes && !open.empty() && tag.name == open) {
      if (start > copied) masked.append(kMaskedValue.begin(), kMaskedValue.end());
      copied = start;
      open = {};
    }
  });
  if (open.empty()) masked += xml.substr(copied);
  return masked;
}

}  // namespace pincer
