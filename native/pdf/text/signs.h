// The characters of fonts that hold signs and not letters.
#pragma once

#include "pdf/text/respelling.h"
#include "text/symbol_fonts.h"

namespace pincer {

// By the font's own table. False if that has nothing to say.
bool readSymbol(Respelling& text, SymbolFont font, int index);

// For a private use code in a font whose name says nothing.
void readPrivateUse(Respelling& text, const FontUse& use, int index);

// By their shapes. Once a font without words is seen to misname a sign, none of its digits can be believed.
void readMisnamedSigns(Respelling& text, const FontUse& use);

}  // namespace pincer
