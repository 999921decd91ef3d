// More of PDFium's C API, which only the reading of text needs.
#pragma once

#include "pdf/pdfium.h"

extern "C" {

unsigned FPDFText_GetUnicode(FPDF_TEXTPAGE, int index);
FPDF_BOOL FPDFText_GetCharBox(FPDF_TEXTPAGE, int index, double* left, double* right, double* bottom, double* top);
FPDF_BOOL FPDFTextObj_SetFontSize(FPDF_PAGEOBJECT, float size);
int FPDFPageObjMark_GetParamValueType(FPDF_PAGEOBJECTMARK, const char* key);
FPDF_BOOL FPDFPageObjMark_GetParamBlobValue(FPDF_PAGEOBJECTMARK, const char* key, void* buffer, unsigned long size,
                                            unsigned long* needed);
FPDF_BOOL FPDFPageObjMark_SetBlobParam(FPDF_DOCUMENT, FPDF_PAGEOBJECT, FPDF_PAGEOBJECTMARK, const char* key,
                                       const void* value, unsigned long size);

}  // extern "C"
