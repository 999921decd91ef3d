// What the bounds of a glyph's ink say of the character that it is said to be. They are in ems from its origin.
#pragma once

#include "text/geometry.h"

namespace pincer {

bool hasInk(const Box& ink);

// A hyphen, a minus or a dash if the ink is a bar at half height, and otherwise 0.
char16_t barOf(const Box& ink);

bool isBulletShaped(const Box& ink);
bool isFullStopShaped(const Box& ink);
bool isTickBoxSized(const Box& ink);

// False for an arrow or a circled number that the ink cannot be. Some maps give a dingbat's place in its font as its
// code.
bool canBeDingbat(char16_t symbol, const Box& ink);

// False where no typeface draws that printable ASCII character so. For fonts that may not be in ASCII's order.
bool canBeAscii(char16_t code, const Box& ink);

// Publishers' fonts of signs pass a minus off as "2" or an equals sign as "¼". Gives the code itself if the ink may be
// that character, the true one if that is plain, and otherwise kUnknownCharacter.
char16_t signDrawnAs(char16_t code, const Box& ink, bool isAloneAmongText);

}  // namespace pincer
