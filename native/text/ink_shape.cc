#include "text/ink_shape.h"

#include <cmath>

#include "text/characters.h"
#include "text/glyph.h"

namespace pincer {
namespace {

// In ems.
constexpr float kMinInk = 0.004f;
constexpr float kMaxBarThickness = 0.14f;
constexpr float kMaxSmallLetterHeight = 0.6f;
constexpr float kMinCapitalHeight = 0.56f;
constexpr float kMinMacronHeight = 0.45f;
constexpr float kMinDescent = 0.1f;
constexpr float kMaxPunctuationSide = 0.4f;
constexpr float kMaxDotSide = 0.2f;
constexpr float kMinSignSide = 0.5f;
// A digit in a circle is taller.
constexpr float kMaxSignHeight = 0.69f;

// Widths, in heights of a bar's middle above the baseline. These hold for a Type 3 font too, whose em is unknown.
constexpr float kMinHyphenWidth = 0.6f;
constexpr float kMinMinusWidth = 1.45f;
constexpr float kMinEmDashWidth = 3.2f;

constexpr float kMinArrowAspect = 1.25f;

bool isFlat(const Box& ink) { return ink.width() > 1.5f * ink.height(); }

bool isLarge(const Box& ink) { return std::min(ink.width(), ink.height()) > kMaxPunctuationSide; }

bool isSmallAndRound(const Box& ink, float maxSide) {
  return hasInk(ink) && ink.width() < maxSide && std::abs(ink.width() - ink.height()) < 0.2f * ink.width();
}

bool canBeDigit(const Box& ink, bool isAloneAmongText) {
  if (isFlat(ink)) return false;
  // So are the digits of a very wide typeface, but those do not come singly in a line of another.
  const bool isSquare = ink.width() > 0.9f * ink.height() && ink.height() < kMaxSignHeight;
  const bool isDegreeSign = ink.bottom > ink.height();
  return !(isSquare && isAloneAmongText && (ink.width() > kMinSignSide || isDegreeSign));
}

}  // namespace

bool hasInk(const Box& ink) { return std::min(ink.width(), ink.height()) > kMinInk; }

char16_t barOf(const Box& ink) {
  const bool isThin = ink.width() > 5 * ink.height() || (ink.height() < kMaxBarThickness && isFlat(ink));
  const float width = ink.width() / ink.center().y;
  if (!hasInk(ink) || !isThin || ink.bottom < ink.height() || width < kMinHyphenWidth) return 0;
  if (ink.bottom > kMinMacronHeight && ink.bottom < 1) return 0;
  return width < kMinMinusWidth ? u'-' : (width < kMinEmDashWidth ? u'−' : u'—');
}

bool isBulletShaped(const Box& ink) {
  return isSmallAndRound(ink, kMinSignSide) && ink.bottom > 0.05f && ink.bottom < kMinMacronHeight - 0.1f;
}

bool isFullStopShaped(const Box& ink) { return isSmallAndRound(ink, kMaxDotSide) && std::abs(ink.bottom) < 0.03f; }

bool isTickBoxSized(const Box& ink) {
  return std::min(ink.width(), ink.height()) > kMinCapitalHeight && ink.width() > 0.9f * ink.height();
}

bool canBeDingbat(char16_t symbol, const Box& ink) {
  if (isBetween(symbol, u'①', u'⓿') || isBetween(symbol, u'❶', u'➓')) return isTickBoxSized(ink);
  if (isAnyOf(symbol, u"↑↓")) return ink.height() > kMinArrowAspect * ink.width();
  return !isAnyOf(symbol, u"←→") || ink.width() > kMinArrowAspect * ink.height();
}

bool canBeAscii(char16_t code, const Box& ink) {
  if (code == ' ' || !hasInk(ink)) return (code == ' ') != hasInk(ink);
  if (isUpperCase(code)) return ink.top > kMinCapitalHeight && (ink.bottom > -kMinDescent || isAnyOf(code, u"JQ"));
  if (isAnyOf(code, u"acemnorsuvwx")) return ink.top < kMaxSmallLetterHeight;
  if (isAnyOf(code, u".,'-:;!()[]/")) return !isLarge(ink) || code == '/';
  if (isAnyOf(code, u"*+=\"")) return ink.height() < kMinCapitalHeight || ink.bottom < -0.04f;
  return !isDigit(code) || !isFlat(ink);
}

char16_t signDrawnAs(char16_t code, const Box& ink, bool isAloneAmongText) {
  if (!hasInk(ink)) return code;
  const bool descends = ink.bottom < -kMinDescent;
  if (code == u'¼' && isFlat(ink)) return '=';
  if (code == u'þ' && !descends && ink.width() > 0.9f * ink.height()) return '+';
  if (code == u'ð' && descends) return '(';
  if (code == u'Þ' && descends) return ')';
  if (isLetter(code) || isDigit(code) || isAnyOf(code, u"!#$%&?@")) {
    if (const char16_t bar = barOf(ink)) return bar;
  }
  if (isDigit(code) ? !canBeDigit(ink, isAloneAmongText) : isAnyOf(code, u",.") && isLarge(ink))
    return kUnknownCharacter;
  return code;
}

}  // namespace pincer
