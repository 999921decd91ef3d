// More of PDFium's C API, which only the reading of text needs.
#pragma once

#include "pdf/pdfium.h"

extern "C" {

unsigned FPDFText_GetUnicode(FPDF_TEXTPAGE, int index);
FPDF_BOOL FPDFText_GetCharBox(FPDF_TEXTPAGE, int index, double* left, double* right, double* bottom, double* top);
FPDF_BOOL FPDFTextObj_SetFontSize(FPDF_PAGEOBJECT, float size);
int FPDFPageObjMark_GetParamValueType(FPDF_PAGEOBJECTMARK, const char* key);

}  // extern "C"
