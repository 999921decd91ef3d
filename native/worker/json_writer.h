#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace pincer {

// Writes the JSON of a reply, in order. The commas look after themselves.
class JsonWriter {
 public:
  template <typename Body>
  void object(Body body) {
    nest('{', body, '}');
  }

  template <typename Body>
  void list(Body body) {
    nest('[', body, ']');
  }

  template <typename Range, typename WriteItem>
  void array(const Range& items, WriteItem writeItem) {
    list([&] {
      for (const auto& item : items) writeItem(item);
    });
  }

  JsonWriter& key(std::string_view name);

  // For our own ASCII names, never for text from a document.
  void value(const char* name);
  // A lone surrogate becomes U+FFFD.
  void value(std::u16string_view text);
  void value(bool flag);
  void value(double number);
  // To one decimal place, which takes a fraction of the time.
  void tenths(float number);
  template <typename Integer>
  requires std::is_integral_v<Integer>
  void value(Integer number) {
    separate();
    json_ += std::to_string(number);
  }

  template <typename Value>
  void field(std::string_view name, const Value& content) {
    key(name).value(content);
  }

  const std::string& text() const { return json_; }

 private:
  template <typename Body>
  void nest(char open, Body body, char close) {
    separate();
    json_ += open;
    body();
    json_ += close;
  }
  void separate();

  std::string json_;
};

}  // namespace pincer
